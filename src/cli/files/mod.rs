//! What the commands that work through files share.

mod guard;
mod output;
mod progress;

pub use guard::{create, ensure_distinct, non_empty};
pub use output::Output;
pub use progress::Progress;
