//! Why the page does not get what it asks for. The messages are for the person to read.

use super::MAX_STEPS;
use super::setup::MAX_NAME_LENGTH;
use super::study::{MAX_COMMENT, MAX_DEPTH};
use crate::files::FileError;
use crate::sitting::SittingError;
use hensoku_core::pgn::BadGame;
use hensoku_core::ruleset::StepError;
use hensoku_core::ruleset::fen::FenError;
use hensoku_core::umpire::UmpireError;
use hensoku_core::variant::VariantError;
use hensoku_core::words::quoted;
use hensoku_engine::search::{FULL_SKILL, OutOfMemory};

/// A game that cannot be opened, or players that cannot be seated at it.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("the name of a game has at most {MAX_NAME_LENGTH} letters")]
    NameTooLong,
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error("give a position or a PGN, and not both")]
    FenAndPgn,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Moves(#[from] StepError),
    #[error("the PGN has no game")]
    EmptyPgn,
    #[error(transparent)]
    Pgn(#[from] BadGame),
    #[error("a game in the browser has at most {MAX_STEPS} steps")]
    GameTooLong,
    #[error("the game has {seats} seats, and not {players}")]
    WrongPlayerCount { seats: usize, players: usize },
    #[error("a skill level is from 0 to {FULL_SKILL}")]
    SkillOutOfRange,
    #[error("{what} is from {min} to {max} seconds")]
    TimeOutOfRange { what: &'static str, min: f64, max: f64 },
}

/// Something that a person may not do in a room.
#[derive(Debug, thiserror::Error)]
pub enum ActionError {
    #[error("the game has changed meanwhile")]
    Stale,
    #[error("it is the engine's turn")]
    EnginesTurn,
    /// Why some picked spots make no step.
    #[error("{0}")]
    NoStep(String),
    #[error("pick a cell or a man in hand, and then at most one cell")]
    UnknownSpots,
    #[error("that is too long for a turn")]
    TextTooLong,
    #[error("where men are hidden, no other move can be tried, and only your last turn can be taken back")]
    Secrets,
    #[error("only the last turn can be taken back; an earlier one can be deleted")]
    TakeBackFromEarlier,
    #[error("a line has at most {MAX_STEPS} steps")]
    LineTooLong,
    #[error("at most {MAX_DEPTH} variations can lie within each other")]
    TooDeep,
    #[error("this is the main line already")]
    NoVariation,
    #[error("no move has led to this position")]
    NothingToDelete,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("comments have to wait until the hidden men are shown")]
    CommentWhileHidden,
    #[error("a review has to wait until the hidden men are shown")]
    ReviewWhileHidden,
    #[error("a comment has at most {MAX_COMMENT} bytes")]
    CommentTooLong,
    #[error(transparent)]
    Players(#[from] SetupError),
    #[error(transparent)]
    Sitting(#[from] SittingError),
}

/// A picture that cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum GalleryError {
    #[error("the gallery has no game {}", quoted(name))]
    UnknownGame { name: String },
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(transparent)]
    View(#[from] UmpireError),
}

/// A game that cannot be fetched from its folder, or put there.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no such game")]
    NoSuchGame,
    #[error("{path} is damaged: {cause}")]
    Damaged { path: String, cause: serde_json::Error },
    #[error("{path} is for a later version of Hensoku")]
    LaterFormat { path: String },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Sitting(#[from] SittingError),
}
