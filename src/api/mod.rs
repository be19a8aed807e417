//! The library's public API. It deals in text, so that the engine's own types stay free to change.
//!
//! Each example that runs costs a link, so most are marked `ignore`. `tests/product/library.rs` checks what they show.

mod analysis;
mod board;
mod chance;
mod game;
mod pgn;
mod sample;
mod saving;
mod search;
mod secrets;
mod solve;
mod steps;
mod svg;
mod threads;
mod variant;

pub use analysis::{Analysis, Line, Score};
pub use board::{Man, Token};
pub use game::{Game, Outcome};
pub use sample::Sample;
pub use search::Search;
pub use secrets::News;
pub use solve::{Budget, Proof, Solution};
pub use steps::Step;
pub use threads::Stop;
pub use variant::{Piece, Variant, VariantFile};

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Bad input, with its cause in words.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A setting, unless it is out of its range.
fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T, Error> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Error(format!("{name} must be from {} to {}, and not {value}", range.start(), range.end())))
}
