//! What can be wrong with a game in a PGN file.

use super::movetext::MAX_VARIATION_DEPTH;
use super::scanner::MAX_GAME_MEGABYTES;
use crate::game::GameTooLong;
use crate::ruleset::StepError;
use crate::ruleset::fen::FenError;
use crate::variant::VariantError;
use crate::words::quoted;

/// What is wrong with one game of a file, and where.
#[derive(Debug, thiserror::Error)]
#[error("game {number}, line {line}: {cause}")]
pub struct BadGame {
    /// The game's place in the file, from 1.
    pub number: u64,
    pub line: u64,
    pub cause: Box<PgnError>,
}

/// Why a game cannot be read or replayed.
#[derive(Debug, thiserror::Error)]
pub enum PgnError {
    #[error("a game has at most {MAX_GAME_MEGABYTES} MB")]
    TooLarge,
    #[error("{} is no tag; one looks like [Name \"value\"]", quoted(.text))]
    BadTag { text: String },
    #[error("{} is no move", quoted(.text))]
    BadWord { text: String },
    #[error("a comment is never closed")]
    UnclosedComment,
    #[error("a variation is never closed")]
    UnclosedVariation,
    #[error("a ) closes no variation")]
    UnopenedVariation,
    #[error("a variation comes before any move")]
    VariationBeforeMove,
    #[error("variations nest at most {MAX_VARIATION_DEPTH} deep")]
    VariationTooDeep,
    #[error("its sealed moves are damaged")]
    DamagedSeal,
    #[error("its moves were sealed by a later version of Hensoku")]
    LaterSeal,
    #[error("a null move cannot be made here")]
    IllegalNullMove,
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error("the FEN tag does not fit {variant}: {cause}")]
    Fen { variant: String, cause: FenError },
    #[error("{cause}; is the FEN tag from another game than {variant}?")]
    SuspectFen { variant: String, cause: Box<PgnError> },
    #[error("{cause}; the game has no Variant tag, so it was read as {variant}")]
    NoVariantTag { variant: String, cause: Box<PgnError> },
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    TooLong(#[from] GameTooLong),
    /// A warning, or a caller's own objection to the game.
    #[error("{0}")]
    Other(String),
}
