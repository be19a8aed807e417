//! The folder of a tuning. Each seed has a file there, which it alone writes, and the values follow from all of them.

use super::spsa::{Progress, Sums, Trial};
use super::{ShardError, TuneError};
use crate::train::TrainError;
use hensoku_core::variant::Variant;
use hensoku_engine::net::Identity;
use hensoku_engine::search::{TUNABLES, Tunables, TunedValues};
use hensoku_play::files::{FileError, replace_file};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const FORMAT: u32 = 1;
const EXTENSION: &str = "json";

/// One seed's file.
#[derive(Serialize, Deserialize)]
struct Shard {
    hensoku_tuning: u32,
    game: Identity,
    /// Of every tunable, before the first trial of any shard.
    start: TunedValues,
    #[serde(flatten)]
    sums: Sums,
}

impl Shard {
    fn read(path: &Path, variant: &Variant) -> Result<Self, TuneError> {
        let file = File::open(path).map_err(FileError::to("read", path))?;
        let parse = || {
            let shard: Self = serde_json::from_reader(BufReader::new(file))?;
            if shard.hensoku_tuning != FORMAT {
                return Err(ShardError::OtherFormat(shard.hensoku_tuning));
            }
            shard.game.admit(variant)?;
            Ok(shard)
        };
        parse().map_err(|cause| TuneError::Shard { path: path.into(), cause })
    }
}

pub struct Folder {
    path: PathBuf,
    variant: Arc<Variant>,
    start: Tunables,
    own_path: PathBuf,
    own: Shard,
    /// Those of the other shards, as they were last read.
    others: Sums,
    /// Keeps a second run with this seed out.
    _lock: File,
}

impl Folder {
    /// Tuning begins from `tunables`, unless the folder has trials already.
    pub fn open(path: &Path, variant: &Arc<Variant>, tunables: Tunables, seed: u64) -> Result<Self, TuneError> {
        std::fs::create_dir_all(path).map_err(FileError::to("write", path))?;
        let own_path = path.join(format!("{seed}.{EXTENSION}"));
        let lock_path = own_path.with_extension("lock");
        let lock = File::options().append(true).create(true).open(&lock_path);
        let lock = lock.map_err(FileError::to("write", &lock_path))?;
        lock.try_lock().map_err(|_| TrainError::Locked(own_path.clone()))?;

        let values = match shard_paths(path)?.first() {
            Some(earlier) => Shard::read(earlier, variant)?.start,
            None => TUNABLES.iter().map(|tunable| (tunable.name.into(), tunable.of(tunables))).collect(),
        };
        let start = tunables.with(&values);
        let own = if own_path.exists() {
            Shard::read(&own_path, variant)?
        } else {
            Shard { hensoku_tuning: FORMAT, game: Identity::of(variant), start: values, sums: Sums::default() }
        };

        let variant = variant.clone();
        let mut folder =
            Self { path: path.into(), variant, start, own_path, own, others: Sums::default(), _lock: lock };
        folder.read_others()?;
        Ok(folder)
    }

    pub fn own_trials(&self) -> u64 {
        self.own.sums.trials
    }

    pub fn progress(&self) -> Progress {
        let mut sums = self.others.clone();
        sums.add(&self.own.sums);
        Progress { start: self.start, sums }
    }

    /// Counts a trial whose first player has led by so many games.
    pub fn add(&mut self, trial: &Trial, lead: f64) {
        let sums = self.progress().sums_of(trial, lead);
        self.own.sums.add(&sums);
    }

    /// Writes this shard's trials, and reads those of the others.
    pub fn exchange(&mut self) -> Result<(), TuneError> {
        replace_file(&self.own_path, &serde_json::to_vec(&self.own).expect("it is plain data"))?;
        self.read_others()
    }

    fn read_others(&mut self) -> Result<(), TuneError> {
        let mut others = Sums::default();
        for path in shard_paths(&self.path)?.into_iter().filter(|path| *path != self.own_path) {
            let shard = Shard::read(&path, &self.variant)?;
            if shard.start != self.own.start {
                return Err(TuneError::Shard { path, cause: ShardError::OtherStart });
            }
            others.add(&shard.sums);
        }
        self.others = others;
        Ok(())
    }
}

/// Only the name that a seed gives counts, so a copy of a file is not added twice.
fn shard_paths(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let unreadable = FileError::to("read", folder);
    let mut paths = Vec::new();
    for entry in folder.read_dir().map_err(&unreadable)? {
        let path = entry.map_err(&unreadable)?.path();
        let is_seed = path.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| stem.parse::<u64>().is_ok());
        if is_seed && path.extension().is_some_and(|extension| extension == EXTENSION) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
