//! Why training cannot go on.

use hensoku_core::game::GameTooLong;
use hensoku_core::ruleset::StepError;
use hensoku_engine::net::{GameMismatch, WeightsError};
use hensoku_engine::search::OutOfMemory;
use hensoku_play::files::FileError;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot use {}: {cause}", path.display())]
    Data { path: PathBuf, cause: DataError },
    #[error("cannot use {}: {cause}", path.display())]
    Weights { path: PathBuf, cause: WeightsError },
    #[error("cannot start from the network of {parent}: {cause}")]
    Parent { parent: String, cause: WeightsError },
    #[error("cannot use {}: {cause}. Without it, training goes on from the network and its games", path.display())]
    Checkpoint { path: PathBuf, cause: &'static str },
    #[error("another run is writing to {}", .0.display())]
    Locked(PathBuf),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

/// Why a file of self-play cannot be used, in words that follow its name.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a file of Hensoku's self-play")]
    Foreign,
    #[error("it has format {found}, from a later version of Hensoku; this one reads {newest}")]
    TooNew { found: u32, newest: u32 },
    #[error(transparent)]
    GameMismatch(#[from] GameMismatch),
    #[error("its games were played under other rules: the setting '{0}' differs")]
    OtherRules(String),
    #[error("it is damaged in the block at byte {0}")]
    DamagedBlock(u64),
    #[error("a game in the block at byte {0} does not fit the rules")]
    IllegalGame(u64),
    #[error("line {number}: {cause}")]
    Line { number: usize, cause: LineError },
}

/// What is wrong with one game in self-play of format 1.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("it is damaged")]
    Damaged,
    #[error("its result does not fit the game")]
    Result,
    #[error(transparent)]
    TooLong(#[from] GameTooLong),
    #[error(transparent)]
    Step(#[from] StepError),
}

impl DataError {
    pub fn of(self, path: &Path) -> TrainError {
        TrainError::Data { path: path.into(), cause: self }
    }
}
