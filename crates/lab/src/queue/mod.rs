//! The training queue: many games in turn, unattended, with all their files in one folder.
//!
//! Every file is appended to or replaced in one step, so a kill at any moment loses only the work in hand. A game whose
//! files are gone starts again from its built-in network.

mod plan;
mod scheduler;
mod slice;
mod standing;

use crate::train::{Control, Files, News, TrainError, built_in};
use hensoku_core::variant::{Catalogue, VariantError};
use hensoku_play::files::FileError;
use standing::{Standing, Verdict};
use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

pub use plan::{Plan, PlanError};

#[derive(Debug, thiserror::Error)]
pub enum QueueError {
    #[error("cannot use {}: {cause}", path.display())]
    Plan { path: PathBuf, cause: PlanError },
    #[error("cannot use {}: it is damaged: {cause}", path.display())]
    Standing { path: PathBuf, cause: serde_json::Error },
    #[error("another queue is using {}", .0.display())]
    Locked(PathBuf),
    #[error("no game of the plan can be trained")]
    NothingLeft,
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Train(#[from] TrainError),
}

pub enum Event<'a> {
    Began {
        game: &'a str,
        seconds: f64,
    },
    News {
        game: &'a str,
        news: News,
    },
    Judged {
        game: &'a str,
        verdict: &'a Verdict,
    },
    /// The other games go on without it.
    Failed {
        game: &'a str,
        error: QueueError,
    },
}

pub struct Queue<'a> {
    pub plan: Plan,
    pub catalogue: Catalogue,
    pub folder: PathBuf,
    /// Its clock counts processor time for each thread, so a busy machine delays the queue and does not starve a game.
    pub control: Control<'a>,
    pub report: &'a (dyn Fn(Event) + Sync),
}

impl Queue<'_> {
    /// Trains until it is interrupted, or until its clock has reached `end`. Returns how many games have failed.
    pub fn run(&mut self, end: Duration) -> Result<usize, QueueError> {
        let _lock = self.lock()?;
        let threads = rayon::current_num_threads() as f64;
        let mut failures = 0;
        while !self.control.is_past(end) {
            let standings = self.standings();
            let game = &scheduler::next_game(&self.plan, |game| standings[game].clone()).to_string();
            let slice = Duration::from_secs_f64(scheduler::slice(&self.plan, &standings[game]) / threads);
            let time_left = end.saturating_sub(self.control.now());
            let time = slice.min(time_left);
            (self.report)(Event::Began { game, seconds: time.as_secs_f64() * threads });
            if let Err(error) = self.run_slice(game, time) {
                (self.report)(Event::Failed { game, error });
                failures += 1;
                self.plan.drop_game(game);
                if self.plan.groups.is_empty() {
                    return Err(QueueError::NothingLeft);
                }
            } else if time_left <= slice {
                break;
            }
        }
        Ok(failures)
    }

    /// A row for each game, and one for their sums.
    pub fn table(&self) -> Result<String, QueueError> {
        let standings = self.standings();
        let row = |game: &str, hours: &str, positions: &str, result: &str| {
            format!("{game:<20} {hours:>10} {positions:>11}  {result}").trim_end().to_string()
        };
        let hours = |seconds: f64| format!("{:.2}", seconds / 3600.0);
        let mut rows = vec![row("Game", "Core-hours", "Positions", "Against the built-in network")];
        for game in self.plan.games() {
            let standing = &standings[game];
            rows.push(row(
                game,
                &hours(standing.seconds),
                &standing.positions.to_string(),
                &self.result(game, standing)?,
            ));
        }
        let seconds = standings.values().map(|standing| standing.seconds).sum();
        let positions: u64 = standings.values().map(|standing| standing.positions).sum();
        rows.push(row("In all", &hours(seconds), &positions.to_string(), ""));
        Ok(rows.join("\n"))
    }

    fn result(&self, game: &str, standing: &Standing) -> Result<String, QueueError> {
        if let Err(error) = Standing::read(&self.standing_path(game)) {
            return Ok(error.to_string());
        }
        let Some(verdict) = &standing.verdict else { return Ok(String::new()) };
        let built_in = built_in(&self.catalogue.load(game, false)?).checksum();
        Ok(match verdict.networks {
            [own, _] if own == built_in => "it is built in".into(),
            [_, other] if other != built_in => "not played yet".into(),
            _ if verdict.is_clear_gain() => format!("{}, ready", verdict.result),
            _ => verdict.result.to_string(),
        })
    }

    /// A game whose standing cannot be read counts as not begun, so that it has its turn and fails alone.
    fn standings(&self) -> HashMap<String, Standing> {
        let standing = |game: &str| Standing::read(&self.standing_path(game)).unwrap_or_default();
        self.plan.games().map(|game| (game.into(), standing(game))).collect()
    }

    /// It is held for as long as the file is open.
    fn lock(&self) -> Result<File, QueueError> {
        let unwritable = FileError::to("write", &self.folder);
        std::fs::create_dir_all(&self.folder).map_err(&unwritable)?;
        let file =
            File::options().append(true).create(true).open(self.folder.join("queue.lock")).map_err(&unwritable)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(QueueError::Locked(self.folder.clone())),
            _ => Ok(file),
        }
    }

    fn files(&self, game: &str) -> Files {
        Files::of(&self.folder.join(format!("{game}.net")))
    }

    fn standing_path(&self, game: &str) -> PathBuf {
        self.folder.join(format!("{game}.json"))
    }

    fn ready_folder(&self) -> PathBuf {
        self.folder.join("ready")
    }

    fn ready_path(&self, game: &str) -> PathBuf {
        self.ready_folder().join(format!("{game}.net"))
    }

    /// The games that other machines have played.
    fn shards(&self, game: &str) -> Result<Vec<PathBuf>, FileError> {
        let folder = self.folder.join("shards").join(game);
        let entries = match std::fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(FileError::to("read", &folder))?,
        };
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "games"));
        paths.sort();
        Ok(paths)
    }
}
