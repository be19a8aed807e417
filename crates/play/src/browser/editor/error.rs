//! Why the position editor does not get what it asks for.

use crate::browser::SetupError;
use hensoku_core::ruleset::StepError;
use hensoku_core::ruleset::fen::FenError;
use hensoku_core::words::quoted;
use hensoku_engine::search::OutOfMemory;
use hensoku_engine::solve::problem::{PieceError, StipulationError, Unsolvable};

#[derive(Debug, thiserror::Error)]
pub enum EditorError {
    #[error("this game has no {what} {}", quoted(name))]
    Unknown { what: &'static str, name: String },
    #[error("the turn cannot go by in this position")]
    NoPass,
    #[error("the game is over in this position: {0}")]
    GameOver(String),
    #[error("with more than two sides, or turns of several steps, only a direct mate such as #2 can be solved")]
    OnlyDirectMates,
    #[error("a direct mate in this game has at most {0} turns")]
    TooManyTurns(u8),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Piece(#[from] PieceError),
    #[error(transparent)]
    Stipulation(#[from] StipulationError),
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}
