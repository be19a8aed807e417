//! A tournament: all that decides its games, and the threads that play them. A match is a tournament of two engines.

use super::engine_files::{FileContents, files_at};
use super::engines::Environment;
use super::worker::{Halt, Worker};
use super::{EngineConfig, Openings, Pairing, Participant, Schedule, StartError};
use crate::referee::{Adjudication, Streak};
use crate::repeats::digest;
use hensoku_core::game::Game;
use hensoku_core::pgn::Scoresheet;
use hensoku_engine::search::STACK_SIZE;
use hensoku_play::files::FileError;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::time::Duration;
use std::{io, thread};

pub struct Tournament {
    pub start: Game,
    /// The user's own games, for the engines that can read them.
    pub variant_files: Vec<PathBuf>,
    pub engines: Vec<EngineConfig>,
    pub schedule: Schedule,
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub seed: u64,
    /// How far an engine may overstep its time.
    pub margin: Duration,
    /// How long a turn may take where there is no limit on time.
    pub timeout: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum TournamentError {
    #[error(transparent)]
    Thread(#[from] io::Error),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("{} has changed during the match, so further games would be of another", .0.display())]
    Changed(PathBuf),
}

/// The engines of a tournament, as they were when it began.
pub struct Field {
    pub participants: Vec<Participant>,
    /// Tells tournaments apart by all that bears on their results, but for the seed and the number of games.
    pub fingerprint: String,
    pub(super) contents: FileContents,
}

impl Tournament {
    /// Starts each engine once, to learn its protocol and its name, and that it has the game and can follow its limits.
    pub fn check_engines(&self, stop: &AtomicBool) -> Result<Field, TournamentError> {
        let engine_files = self.engines.iter().flat_map(EngineConfig::files);
        let variant_files = self.variant_files.iter().flat_map(|path| files_at(path));
        let mut contents = FileContents::read(engine_files.chain(variant_files))?;

        let mut participants = Vec::new();
        for config in &self.engines {
            let mut participant = Participant::check(config, &self.environment(stop), &self.openings)?;
            participant.name = unique_name(&participant.name, &participants);
            participants.push(participant);
        }

        // What an engine writes, such as a log of its own, does not make it another engine.
        contents.forget_written();
        Ok(Field { fingerprint: self.fingerprint(&participants, &contents), participants, contents })
    }

    /// It is stored with each game, so it and each `identity` in it must never change for the same settings.
    fn fingerprint(&self, participants: &[Participant], contents: &FileContents) -> String {
        let mut parts = vec![
            self.start.variant.name(),
            serde_json::Value::Object(self.start.variant.rule_settings()).to_string(),
            self.openings.identity(),
            adjudication_identity(&self.adjudication),
            self.schedule.identity(),
        ];
        parts.extend(participants.iter().map(|participant| participant.identity(contents)));
        format!("{:016x}", digest(&parts.join("\n")))
    }

    /// Plays so many games at once, and hands each to `on_game` as it ends.
    ///
    /// Once that breaks no game begins, and those in progress are played out. `stop` drops them too.
    pub fn play(
        &self,
        field: &Field,
        pairings: impl Iterator<Item = Pairing> + Send,
        concurrency: usize,
        stop: &AtomicBool,
        mut on_game: impl FnMut(Scoresheet) -> Result<ControlFlow<()>, FileError>,
    ) -> Result<(), TournamentError> {
        let queue = PairingQueue(Mutex::new(Some(pairings)));
        thread::scope(|scope| {
            let result = self.spawn_workers(scope, field, &queue, concurrency, stop).and_then(|games| {
                let mut result = Ok(());
                for game in games {
                    let flow = match game {
                        Ok(game) => on_game(game)?,
                        Err(error) => {
                            result = Err(error);
                            ControlFlow::Break(())
                        }
                    };
                    if flow.is_break() {
                        queue.close();
                    }
                }
                result
            });
            if result.is_err() {
                stop.store(true, Relaxed);
            }
            result
        })
    }

    /// Returns the games as they end. The channel closes when the last worker has finished.
    fn spawn_workers<'scope>(
        &'scope self,
        scope: &'scope thread::Scope<'scope, '_>,
        field: &'scope Field,
        queue: &'scope PairingQueue<impl Iterator<Item = Pairing> + Send>,
        count: usize,
        stop: &'scope AtomicBool,
    ) -> Result<mpsc::Receiver<Result<Scoresheet, TournamentError>>, TournamentError> {
        let (sender, games) = mpsc::channel();
        for _ in 0..count {
            let sender = sender.clone();
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                let mut worker = Worker::new(self, field, self.environment(stop));
                while let Some(pairing) = queue.next() {
                    let game = match worker.play(&pairing) {
                        Ok(game) => Ok(game),
                        Err(Halt::Changed(path)) => Err(TournamentError::Changed(path)),
                        Err(Halt::Interrupted) => break,
                    };
                    let is_last = game.is_err();
                    if sender.send(game).is_err() || is_last {
                        break;
                    }
                }
            })?;
        }
        Ok(games)
    }

    fn environment<'a>(&'a self, stop: &'a AtomicBool) -> Environment<'a> {
        Environment { start: &self.start, variant_files: &self.variant_files, stop }
    }
}

/// The games that no worker has begun.
struct PairingQueue<I>(Mutex<Option<I>>);

impl<I: Iterator<Item = Pairing>> PairingQueue<I> {
    fn next(&self) -> Option<Pairing> {
        self.0.lock().ok()?.as_mut()?.next()
    }

    fn close(&self) {
        if let Ok(mut pairings) = self.0.lock() {
            *pairings = None;
        }
    }
}

/// Adds a number to a name that is taken.
fn unique_name(name: &str, others: &[Participant]) -> String {
    let mut unique = name.to_string();
    let mut number = 1;
    while others.iter().any(|other| other.name == unique) {
        number += 1;
        unique = format!("{name} ({number})");
    }
    unique
}

fn adjudication_identity(adjudication: &Adjudication) -> String {
    let text = |streak: Option<Streak>| match streak {
        Some(streak) => format!("{} {} {}", streak.from_move, streak.turns, streak.centipawns),
        None => String::new(),
    };
    format!("{},{},{}", text(adjudication.win), text(adjudication.draw), adjudication.max_moves)
}
