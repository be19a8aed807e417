//! What the commands that work through files share.

mod guard;
mod kind;
mod output;
mod progress;

pub use guard::{ensure_distinct, non_empty};
pub use kind::Kind;
pub use output::Output;
pub use progress::Progress;
