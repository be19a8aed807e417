//! Why a section cannot be played.

use crate::words::quoted;

/// Where something is set.
#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    /// As it is written. The heading has none.
    pub key: String,
    /// What comes from a built-in game or from another file has none.
    pub line: Option<usize>,
}

impl Place {
    pub fn refuse(&self, cause: Cause) -> Refusal {
        Refusal { place: self.clone(), cause }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub place: Place,
    pub cause: Cause,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("no section and no game of Fairy-Stockfish is called {}", quoted(.0))]
    UnknownParent(String),
    #[error("it inherits from itself, or through too many generations")]
    EndlessInheritance,
    #[error("{} is not {expected}", quoted(.found))]
    BadValue { found: String, expected: String },
    #[error("no piece has the letter {0:?}")]
    UnknownLetter(char),
    #[error("the piece {0} has no promoted form")]
    NoPromotedForm(char),
    #[error("the game has no pieces")]
    NoPieces,
    #[error("Hensoku cannot play {0}")]
    Unsupported(&'static str),
}

impl Cause {
    pub fn bad_value(found: &str, expected: impl Into<String>) -> Self {
        Self::BadValue { found: found.into(), expected: expected.into() }
    }
}
