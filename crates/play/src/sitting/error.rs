//! Why a sitting does not do what it is asked. The messages are for the person to read.

use super::ArrangementError;
use hensoku_core::ruleset::{Outcome, StepError};
use hensoku_core::umpire::UmpireError;
use hensoku_core::words::quoted;

#[derive(Debug, thiserror::Error)]
pub enum SittingError {
    #[error("the game is over, {0}")]
    GameOver(Outcome),
    #[error(transparent)]
    IllegalStep(#[from] StepError),
    #[error("that is more than your turn")]
    BeyondOwnTurn,
    /// The person's own men are enough to rule the step out.
    #[error("{} is no try: {reason}", quoted(text))]
    ImpossibleTry { text: String, reason: String },
    #[error("the umpire says that {step} is illegal")]
    FailedTry { step: String },
    #[error(transparent)]
    Arrangement(#[from] ArrangementError),
    #[error("there is no turn of yours to take back")]
    NothingToTakeBack,
    #[error("the hidden men have been shown, so the game cannot go back to when they were secret")]
    AlreadyRevealed,
    #[error("the PGN would show hidden men, so it has to wait until they are revealed")]
    SavingWhileHidden,
    #[error("no person has a seat")]
    NoPerson,
    #[error("you are out already, and the others play on")]
    OutAlready,
    #[error("nobody can change seats while men are hidden")]
    ReseatingWhileHidden,
    #[error("the other side's choices cannot be analysed while its men are hidden")]
    AnalysingHiddenSide,
    #[error(transparent)]
    View(#[from] UmpireError),
}
