//! Why a command of either protocol is not carried out.

use super::MAX_PERFT_DEPTH;
use super::input::LineTooLong;
use super::null_move::NullMoveError;
use super::numbers::NumberError;
use crate::files::{EvalFileError, FileError, TableFolderError};
use hensoku_core::ruleset::StepError;
use hensoku_core::ruleset::fen::FenError;
use hensoku_core::umpire::UmpireError;
use hensoku_core::variant::VariantError;
use hensoku_core::words::{list, quoted};
use hensoku_engine::net::WeightsError;
use hensoku_engine::search::OutOfMemory;

/// An engine that cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// An option that cannot be set. A `suggestion` is the end of the message, and may be empty.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("unknown option {}{suggestion}", quoted(name))]
    Unknown { name: String, suggestion: String },
    #[error("{name} must be a whole number from {min} to {max}, not {}", quoted(value))]
    OutOfRange { name: &'static str, min: usize, max: usize, value: String },
    #[error("{name} must be true or false, not {}", quoted(value))]
    NotBoolean { name: &'static str, value: String },
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(transparent)]
    EvalFile(#[from] EvalFileError),
    #[error("{0}; it will be used if its game is chosen")]
    EvalFileForAnotherGame(EvalFileError),
    #[error(transparent)]
    TablePath(#[from] FileError),
    #[error(transparent)]
    Tables(#[from] TableFolderError),
}

#[derive(Debug, thiserror::Error)]
pub enum UciError {
    #[error("unknown command {}{suggestion}", quoted(command))]
    UnknownCommand { command: String, suggestion: String },
    #[error("go has no argument {}{suggestion}", quoted(word))]
    UnknownGoArgument { word: String, suggestion: String },
    #[error("{command} has no argument {}", quoted(text))]
    UnknownArgument { command: &'static str, text: String },
    #[error("perft needs a depth from 0 to {MAX_PERFT_DEPTH}, not {}", quoted(text))]
    BadPerftDepth { text: String },
    #[error("write setoption name NAME value VALUE")]
    BadSetOption,
    #[error("position needs startpos or fen, and then moves, not {}", quoted(start))]
    BadPosition { start: String },
    #[error("there is no position, since the last one was refused")]
    NoPosition,
    #[error(transparent)]
    LineTooLong(#[from] LineTooLong),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    NullMove(#[from] NullMoveError),
    #[error(transparent)]
    ThreadPool(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Thread(#[from] std::io::Error),
}

#[derive(Debug, thiserror::Error)]
pub enum XBoardError {
    #[error("unknown command")]
    UnknownCommand,
    #[error("there is no legal position")]
    NoPosition,
    #[error("no move to take back")]
    NothingToTakeBack,
    #[error("use setboard")]
    NoEdit,
    #[error("level needs moves, minutes and an increment")]
    BadLevel,
    #[error("it is not this seat's step")]
    NotThisSeatsStep,
    #[error("{} is not {}", quoted(name), list(seats, "or"))]
    UnknownSeat { name: String, seats: Vec<String> },
    #[error("an umpire speaks only after seat")]
    UmpireBeforeSeat,
    #[error("in this game an umpire does not say {}", quoted(event))]
    UnknownUmpireEvent { event: String },
    #[error(transparent)]
    Umpire(#[from] UmpireError),
    #[error(transparent)]
    LineTooLong(#[from] LineTooLong),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Variant(#[from] VariantError),
}
