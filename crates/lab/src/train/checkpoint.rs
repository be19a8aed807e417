//! All that a run knows besides its best network and its games, and the file that lets it go on after a kill.

use super::TrainError;
use super::data::Amount;
use super::optimiser::TileState;
use super::trainer::Schedule;
use hensoku_engine::net::Header;
use hensoku_play::files::{FileError, replace_file};
use serde::{Deserialize, Serialize};
use std::io::{ErrorKind, Read};
use std::path::Path;

const SIGNATURE: &[u8] = b"hensoku-checkpoint ";
/// A checkpoint of any other format is passed over, since a run can do without it.
const FORMAT: &[u8] = b"2\n";
const MAX_FILE: u64 = 2 << 30;

/// The network in training: where it comes from, and how far it has got.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lineage {
    /// For the next network that it gives.
    pub header: Header,
    /// The checksum of the other game's network that it began from.
    pub parent: Option<u32>,
    /// The checksums of the best network and of the latest. With any other in the weights file, it is out of date.
    pub networks: [u32; 2],
    /// The self-play that its first weights had learnt from, and that is no longer at hand.
    pub inherited: Amount,
    /// The best network is one of its own.
    pub has_won: bool,
    /// The positions that there were at its last training, and at the last trial of other architectures.
    pub trained_on: u64,
    pub last_trial: u64,
    /// The training that is under way, or whose network has yet to play its match.
    pub schedule: Option<Schedule>,
    /// What a position took in an epoch of the last training, on one thread.
    pub seconds_per_position: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    pub lineage: Lineage,
    pub tiles: Vec<TileState>,
}

impl Checkpoint {
    /// Returns `None` if there is none that this version can use.
    pub fn read(path: &Path) -> Result<Option<Self>, TrainError> {
        let mut bytes = Vec::new();
        match std::fs::File::open(path).and_then(|file| file.take(MAX_FILE).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(FileError::to("read", path))?,
        };
        let refusal = |cause| TrainError::Checkpoint { path: path.into(), cause };
        let rest = bytes.strip_prefix(SIGNATURE).ok_or_else(|| refusal("it is not a Hensoku checkpoint"))?;
        let Some(rest) = rest.strip_prefix(FORMAT) else { return Ok(None) };
        let body = match rest.split_last_chunk() {
            Some((body, checksum)) if crc32fast::hash(body).to_le_bytes() == *checksum => body,
            _ => return Err(refusal("it is damaged")),
        };
        match postcard::from_bytes::<Self>(body) {
            Ok(checkpoint) if checkpoint.lineage.header.architecture.is_sound() => Ok(Some(checkpoint)),
            _ => Err(refusal("it is damaged")),
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        let body = postcard::to_stdvec(self).expect("it is plain data");
        replace_file(path, &[SIGNATURE, FORMAT, &body, &crc32fast::hash(&body).to_le_bytes()].concat())
    }
}
