//! Tuning the search to a game by SPSA (simultaneous perturbation stochastic approximation).
//!
//! A trial moves every tunable a step up or down at random, and plays a round against the opposite choice. Each then
//! moves a little towards the winner's value.

mod shard;
mod spsa;

use crate::train::{Contender, Control, Match, TrainError, random_for, run_in_order};
use hensoku_core::game::Game;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::{GameMismatch, Weights};
use hensoku_engine::search::{TUNABLES, Tunable, Tunables, TunedValues};
use hensoku_play::files::{FileError, write_weights};
use rand::RngExt;
use shard::Folder;
use spsa::Trial;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

pub use spsa::{Progress, Row};

/// How often the files are written, and those of other shards read.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum TuneError {
    #[error(transparent)]
    Train(#[from] TrainError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot use {}: {cause}", path.display())]
    Shard { path: PathBuf, cause: ShardError },
}

/// Why a file of trials cannot be used, in words that follow its name.
#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error("it is damaged, or is not a file of Hensoku's tuning: {0}")]
    Foreign(#[from] serde_json::Error),
    #[error("it has format {0}, from another version of Hensoku")]
    OtherFormat(u32),
    #[error(transparent)]
    GameMismatch(#[from] GameMismatch),
    #[error("its trials began from other values than those of the other files")]
    OtherStart,
}

pub struct Settings {
    /// The tunables that may move.
    pub chosen: Vec<&'static Tunable>,
    /// For each turn.
    pub nodes: u64,
    /// It decides the trials, and names this shard's file.
    pub seed: u64,
    /// This shard plays no more once it has had so many.
    pub max_trials: u64,
}

pub struct Tuner<'a> {
    start: &'a Game,
    weights: Weights,
    /// Those that the game has without tuning.
    untuned: Tunables,
    out: &'a Path,
    settings: Settings,
    folder: Mutex<Folder>,
}

impl<'a> Tuner<'a> {
    /// Takes up the trials in `folder`. The tuned weights will go to `out`.
    pub fn open(
        start: &'a Game,
        weights: Weights,
        out: &'a Path,
        folder: &Path,
        settings: Settings,
    ) -> Result<Self, TuneError> {
        let tunables_with = |weights: Option<&Weights>| {
            let evaluator = AnyEvaluator::with_weights(&start.variant, weights);
            evaluator
                .map(|evaluator| evaluator.tunables())
                .map_err(|cause| TrainError::Weights { path: out.into(), cause })
        };
        let untuned = tunables_with(None)?;
        let folder = Folder::open(folder, &start.variant, tunables_with(Some(&weights))?, settings.seed)?;
        Ok(Self { start, weights, untuned, out, settings, folder: Mutex::new(folder) })
    }

    /// Of all shards.
    pub fn progress(&self) -> Progress {
        self.folder().progress()
    }

    /// Plays trials on the current rayon pool until the `deadline`.
    pub fn run(&self, control: Control, deadline: Duration, on_trial: impl Fn() + Sync) -> Result<(), TuneError> {
        self.save()?;
        while !control.is_past(deadline) && self.folder().own_trials() < self.settings.max_trials {
            let played = self.play_trials(control, deadline, &on_trial);
            self.save()?;
            played?;
        }
        Ok(())
    }

    /// Until it is time to save.
    fn play_trials(
        &self,
        control: Control,
        deadline: Duration,
        on_trial: &(impl Fn() + Sync),
    ) -> Result<(), TrainError> {
        let first = self.folder().own_trials();
        let saves_at = control.now() + SAVE_INTERVAL;
        let play = |index: u64, stop: &(dyn Fn() -> bool + Sync)| {
            let mut random = random_for(self.settings.seed, first + index);
            let trial = Trial::draw(&self.progress(), &self.settings.chosen, &mut random);
            let [challenger, holder] = trial.players.map(|tunables| self.contender(tunables));
            let game =
                Match { challenger: &challenger, holder: &holder, nodes: self.settings.nodes, seed: random.random() };
            Ok(game.lead_in_round(stop)?.map(|lead| (trial, lead)))
        };
        let take = |(trial, lead): (Trial, f64)| {
            let mut folder = self.folder();
            folder.add(&trial, lead);
            on_trial();
            let is_enough = control.now() >= saves_at || folder.own_trials() >= self.settings.max_trials;
            Ok(if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        run_in_order(&|| control.is_past(deadline), play, take)
    }

    fn save(&self) -> Result<(), TuneError> {
        let mut folder = self.folder();
        folder.exchange()?;
        Ok(write_weights(&self.weights_with(folder.progress().tunables()), self.out)?)
    }

    fn folder(&self) -> std::sync::MutexGuard<'_, Folder> {
        self.folder.lock().expect("no thread panics")
    }

    fn contender(&self, tunables: Tunables) -> Contender {
        Contender::new(self.start, self.weights_with(tunables)).expect("the weights were tried at the start")
    }

    /// They carry only the values that differ from the family's, so the rest follow later versions of the search.
    fn weights_with(&self, tunables: Tunables) -> Weights {
        let moved = TUNABLES.iter().filter(|tunable| tunable.of(tunables) != tunable.of(self.untuned));
        let mut weights = self.weights.clone();
        weights.header.search =
            moved.map(|tunable| (tunable.name.into(), tunable.of(tunables))).collect::<TunedValues>();
        weights
    }
}
