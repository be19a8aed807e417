//! Matches between engines that run as child processes. The runner is referee, clock, dice and umpire.

mod adjudication;
mod clock;
mod engines;
mod entrant;
mod journal;
mod openings;
mod referee;
mod schedule;
mod settings;
mod standings;
mod statistics;
mod table;

pub use adjudication::{Adjudication, Streak};
pub use clock::TimeControl;
use engines::{Contestant, Interrupted, Venue};
pub use entrant::{Entrant, Pace};
use hensoku_core::game::Game;
use hensoku_core::pgn::Scoresheet;
use hensoku_core::position::splitmix;
use hensoku_engine::search::STACK_SIZE;
pub use journal::{Entry, Journal};
pub use openings::Openings;
use schedule::Fixture;
pub use schedule::{Schedule, Shard};
pub use settings::{Settings, read_seconds};
pub use standings::Standings;
pub use statistics::{Score, Sprt};
use std::error::Error;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

pub struct Match {
    pub start: Game,
    /// The user's own games, for the engines that can read them.
    pub variant_files: Vec<PathBuf>,
    pub entrants: Vec<Entrant>,
    pub schedule: Schedule,
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub seed: u64,
    /// How far an engine may overstep its time.
    pub margin: Duration,
    /// How long an engine without a clock may take.
    pub patience: Duration,
}

impl Match {
    /// Tells matches apart by all that bears on their results, but for the seed and the number of games.
    pub fn fingerprint(&self) -> String {
        let entrants = self.entrants.iter().map(Entrant::identity).collect();
        let parts = [
            self.start.variant.name(),
            entrants,
            self.openings.identity(),
            self.adjudication.identity(),
            self.schedule.identity(),
        ];
        format!("{:016x}", parts.join("\n").bytes().fold(0, |hash, byte| splitmix(hash ^ u64::from(byte))))
    }

    /// Starts each engine once, to learn its protocol and its name, and that it has the game.
    pub fn admit(&self, stop: &AtomicBool) -> Result<Vec<Contestant>, String> {
        let mut contestants: Vec<Contestant> = Vec::new();
        for entrant in &self.entrants {
            let mut contestant = Contestant::admit(entrant, &self.venue(stop))?;
            let name = contestant.name.clone();
            for number in 2.. {
                if contestants.iter().all(|other| other.name != contestant.name) {
                    break;
                }
                contestant.name = format!("{name} ({number})");
            }
            contestants.push(contestant);
        }
        Ok(contestants)
    }

    /// Plays so many games at once, and hands each to `keep` as it ends. No game begins after that has returned false.
    pub fn play(
        &self,
        contestants: &[Contestant],
        fixtures: impl Iterator<Item = Fixture> + Send,
        (concurrency, stop): (usize, &AtomicBool),
        keep: &mut dyn FnMut(Scoresheet) -> Result<bool, Box<dyn Error>>,
    ) -> Result<(), Box<dyn Error>> {
        let (fixtures, is_decided, (sender, games)) = (&Mutex::new(fixtures), &AtomicBool::new(false), mpsc::channel());
        let next = move || fixtures.lock().ok()?.next().filter(|_| !is_decided.load(Relaxed));
        std::thread::scope(|scope| {
            let referee_all = move || {
                for sender in std::iter::repeat_n(sender, concurrency) {
                    let work = move || -> Result<(), Interrupted> {
                        let mut table = table::Table::new(self, contestants, self.venue(stop));
                        std::iter::from_fn(next)
                            .try_for_each(|fixture| sender.send(table.play(&fixture)?).map_err(|_| Interrupted))
                    };
                    std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work)?;
                }
                games.iter().try_for_each(|game| {
                    keep(game).map(|goes_on| is_decided.store(!goes_on || is_decided.load(Relaxed), Relaxed))
                })
            };
            referee_all().inspect_err(|_| stop.store(true, Relaxed))
        })
    }

    fn venue<'a>(&'a self, stop: &'a AtomicBool) -> Venue<'a> {
        Venue { start: &self.start, variant_files: &self.variant_files, stop }
    }
}
