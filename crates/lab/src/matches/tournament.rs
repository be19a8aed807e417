//! A tournament: all that decides its games, and the threads that play them. A match is a tournament of two engines.

use super::engines::Environment;
use super::worker::Worker;
use super::{EngineConfig, Openings, Pairing, Participant, Schedule, StartError};
use crate::referee::{Adjudication, Streak};
use hensoku_core::game::Game;
use hensoku_core::pgn::Scoresheet;
use hensoku_core::position::mix64;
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
}

impl Tournament {
    /// Tells tournaments apart by all that bears on their results, but for the seed and the number of games.
    ///
    /// It is stored with each game, so it and each `identity` in it must never change for the same settings.
    pub fn fingerprint(&self) -> String {
        let parts = [
            self.start.variant.name(),
            self.engines.iter().map(EngineConfig::identity).collect(),
            self.openings.identity(),
            adjudication_identity(&self.adjudication),
            self.schedule.identity(),
        ];
        let hash = parts.join("\n").bytes().fold(0, |hash, byte| mix64(hash ^ u64::from(byte)));
        format!("{hash:016x}")
    }

    /// Starts each engine once, to learn its protocol and its name, and that it has the game.
    pub fn check_engines(&self, stop: &AtomicBool) -> Result<Vec<Participant>, StartError> {
        let mut participants = Vec::new();
        for config in &self.engines {
            let mut participant = Participant::check(config, &self.environment(stop))?;
            participant.name = unique_name(&participant.name, &participants);
            participants.push(participant);
        }
        Ok(participants)
    }

    /// Plays so many games at once, and hands each to `on_game` as it ends.
    ///
    /// Once that breaks no game begins, and those in progress are played out. `stop` drops them too.
    pub fn play(
        &self,
        participants: &[Participant],
        pairings: impl Iterator<Item = Pairing> + Send,
        concurrency: usize,
        stop: &AtomicBool,
        mut on_game: impl FnMut(Scoresheet) -> Result<ControlFlow<()>, FileError>,
    ) -> Result<(), TournamentError> {
        let queue = PairingQueue(Mutex::new(Some(pairings)));
        thread::scope(|scope| {
            let result = self.spawn_workers(scope, participants, &queue, concurrency, stop).and_then(|games| {
                for game in games {
                    if on_game(game)?.is_break() {
                        queue.close();
                    }
                }
                Ok(())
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
        participants: &'scope [Participant],
        queue: &'scope PairingQueue<impl Iterator<Item = Pairing> + Send>,
        count: usize,
        stop: &'scope AtomicBool,
    ) -> Result<mpsc::Receiver<Scoresheet>, TournamentError> {
        let (sender, games) = mpsc::channel();
        for _ in 0..count {
            let sender = sender.clone();
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                let mut worker = Worker::new(self, participants, self.environment(stop));
                while let Some(pairing) = queue.next() {
                    let Ok(game) = worker.play(&pairing) else { break };
                    if sender.send(game).is_err() {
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
