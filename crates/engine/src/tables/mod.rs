//! Endgame tables (tablebases): the exact result of every position with few men, worked out by the rules that play.
//!
//! A *state* is all of a position but where its men stand. A *layer* numbers the placements of one state, and a *table*
//! holds the layers that can follow each other, such as White to move and Black to move. An *entry* is one placement.
//!
//! | Part | Files |
//! |---|---|
//! | What can have a table | `suitability`, `ending`, `state` |
//! | The index | `symmetry`, `layer` |
//! | Planning | `survey`, `plan` |
//! | Generation | `workshop`, `graph`, `expansion`, `walks`, `retrograde`, `expectimax` |
//! | Storage | `value`, `table`, `summary`, `file` |
//! | Probing | `tablebase`, `verdict`, `perfect_play` |
//! | Endings that need no files | `basic`, `background` or `foreground`, `series` |

#[cfg_attr(target_family = "wasm", path = "foreground.rs")]
mod background;
mod basic;
mod ending;
mod error;
mod expansion;
mod expectimax;
mod file;
mod graph;
mod layer;
mod perfect_play;
mod plan;
mod retrograde;
mod series;
mod state;
mod suitability;
mod summary;
mod survey;
mod symmetry;
mod table;
mod tablebase;
mod value;
mod verdict;
mod walks;
mod workshop;

pub(crate) use basic::{Allowance, BasicEnding};
pub use ending::Ending;
pub use error::{TableError, TableFileError, Unsuitable};
pub(crate) use perfect_play::{PerfectLine, PerfectPlay};
pub(crate) use state::is_between_turns;
pub use summary::Summary;
pub use table::Table;
pub use tablebase::Tablebase;
pub use verdict::Verdict;
pub use workshop::{Watch, Workshop};
