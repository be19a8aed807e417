//! What the commands that work through files share.

mod guard;
mod output;
mod progress;

pub use guard::{create, keep_apart, non_empty};
pub use output::Output;
pub use progress::Progress;
