//! How one game of the queue stands, and the small file that keeps that.

use super::QueueError;
use crate::train::MatchResult;
use hensoku_play::files::{FileError, replace_file};
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::Path;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// Of processor time.
    pub seconds: f64,
    /// The self-play on disk.
    pub positions: u64,
    /// How many slices in a row have brought no gain.
    pub stalls: u32,
    /// What the parent's network had learnt from when the game last started from it.
    pub parent_positions: u64,
    /// The checksum of the built-in network, as it was at the last slice.
    pub built_in: Option<u32>,
    pub verdict: Option<Verdict>,
}

/// The match of the queue's best network against the built-in one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Verdict {
    /// The checksums of the two.
    pub networks: [u32; 2],
    pub result: MatchResult,
}

impl Standing {
    /// A game that has no file has not begun.
    pub fn read(path: &Path) -> Result<Self, QueueError> {
        match std::fs::read(path) {
            Ok(bytes) => {
                serde_json::from_slice(&bytes).map_err(|cause| QueueError::Standing { path: path.into(), cause })
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(FileError::to("read", path)(error).into()),
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        replace_file(path, &serde_json::to_vec(self).expect("it is plain data"))
    }
}
