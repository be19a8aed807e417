//! Why a seat does not play on. Each message follows an engine's name.

use hensoku_core::words::quoted;
use std::io;
use std::process::ExitStatus;

/// The game was stopped from outside, and has no result.
#[derive(Debug)]
pub struct Interrupted;

#[derive(Debug, thiserror::Error)]
pub enum SeatError {
    #[error("cannot be started: {0}")]
    CannotStart(io::Error),
    #[error("crashed or exited ({0})")]
    Exited(ExitStatus),
    #[error("crashed or exited (it closed its output)")]
    Disconnected,
    #[error("does not answer")]
    Unresponsive,
    #[error("ran out of time")]
    OutOfTime,
    #[error("floods its output")]
    Flood,
    #[error("played the illegal move {}: {reason}", quoted(text))]
    IllegalMove { text: String, reason: IllegalMove },
    #[error(transparent)]
    Protocol(#[from] ProtocolError),
    #[error("resigns")]
    Resigned,
    #[error("was interrupted")]
    Interrupted,
}

/// What is wrong with an answer.
#[derive(Debug, thiserror::Error)]
pub enum IllegalMove {
    #[error("{}", .0.reason)]
    Step(hensoku_core::ruleset::StepError),
    #[error("the turn has too many steps")]
    TooManySteps,
    #[error("the turn has too few steps")]
    TooFewSteps,
    #[error("its men have no such step")]
    ImpossibleTry,
    #[error("the umpire has already turned it down")]
    RepeatedTry,
}

/// An engine is running, but cannot or will not do what its protocol asks.
#[derive(Debug, thiserror::Error)]
pub enum ProtocolError {
    #[error("does not answer {commands}")]
    NoHandshake { commands: &'static str },
    #[error("speaks neither UCI nor XBoard")]
    UnknownProtocol,
    #[error("does not speak the extended protocol")]
    NotExtended,
    #[error("does not play {0}")]
    UnsupportedVariant(String),
    #[error("cannot play {0}: secrets need the extended protocol")]
    UnsupportedSecrets(String),
    #[error("cannot be limited by nodes, which XBoard's protocol lacks")]
    UnsupportedNodeLimit,
    #[error("cannot be given a time for each turn that is not whole seconds, as XBoard's protocol has it; use --tc")]
    FractionalTimePerTurn,
    #[error("takes no clock readings, so its time control has to begin with whole seconds")]
    FractionalClock,
    #[error("cannot follow the command {command}: it says {}", quoted(reply))]
    RejectedCommand { command: &'static str, reply: String },
    #[error("cannot be told all of the opening '{fen}' by XBoard's {command} command")]
    UnsupportedOpening { fen: String, command: &'static str },
    #[error("has no option {}{suggestion}", quoted(name))]
    UnknownOption { name: String, suggestion: String },
    #[error("plays only one game")]
    NotReusable,
    #[error("says {}", quoted(.0))]
    Complaint(String),
    #[error("makes the false claim {}", quoted(.0))]
    FalseClaim(String),
    #[error("rejects a legal move with {}", quoted(.0))]
    RejectedMove(String),
}
