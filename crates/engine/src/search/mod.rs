//! The search: alpha-beta over steps, expectimax at rolls, and Lazy SMP on a shared transposition table.
//!
//! A *step* is one decision, such as a move, a drop or a roll, and a *turn* is all that a seat does before the next
//! one plays. In chess they are the same. *Ply* and *depth* count steps, while *height* and mate distances count turns.
//!
//! | Part | Files |
//! |---|---|
//! | What callers see | `engine`, `limits`, `report`, `assessment`, `memory` |
//! | Its numbers | `params`, `tunables`, `families` |
//! | Threads and their state | `lazy_smp`, `worker`, `stack`, `time`, `skill` |
//! | The root | `iterative_deepening`, `aspiration`, `multi_pv`, `kept_lines`, `pv`, `short_mate`, `proving` |
//! | A node | `alpha_beta`, `move_loop`, `quiescence`, `static_eval`, `terminal`, `repetition`, `score`, `tt` |
//! | Selectivity | `pruning`, `reductions`, `extensions` |
//! | Move ordering | `move_picker`, `ranking`, `see`, `history`, `history_updates` |
//! | Endings | `by_tables`, `lone_king_endings` |
//! | Dice | `chance`, `star` |
//! | More than two seats | `camps`, `best_reply` |
//! | Other things that chess lacks | `king_capture`, `provisional`, `long_turns` |

mod alpha_beta;
mod aspiration;
mod assessment;
mod best_reply;
mod by_tables;
mod camps;
mod chance;
mod engine;
mod extensions;
mod families;
mod helpers;
mod history;
mod history_updates;
mod iterative_deepening;
mod kept_lines;
mod king_capture;
mod lazy_smp;
mod limits;
mod lone_king_endings;
mod long_turns;
mod memory;
mod move_loop;
mod move_picker;
mod multi_pv;
mod params;
mod proving;
mod provisional;
mod pruning;
mod pv;
mod quiescence;
mod ranking;
mod reductions;
mod repetition;
mod report;
pub(crate) mod score;
pub(crate) mod see;
mod short_mate;
mod skill;
mod stack;
mod star;
mod static_eval;
mod terminal;
#[cfg(test)]
mod tests;
mod time;
mod tt;
mod tunables;
mod worker;

pub use assessment::Assessment;
pub use engine::{DEFAULT_HASH, Engine, MAX_HASH, MAX_LINES, MAX_THREADS};
pub use helpers::{STACK_SIZE, thread_pool};
pub use limits::{Clock, Limits, Signals};
pub use memory::{OutOfMemory, ensure_room, free_megabytes};
pub use report::{Line, Report};
pub use score::HALF_WON;
pub use skill::FULL_SKILL;
pub(crate) use time::{Horizon, TimeManager};
pub use tunables::{TUNABLES, Tunable, Tunables, TunedValues};
pub(crate) use worker::Task;
