//! The runner's side of the three protocols.

mod extended;
mod greeting;
mod process;
mod uci;
mod xboard;

use super::clock::Clock;
use super::entrant::{Entrant, Protocol};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::{Outcome, Secrets};
use hensoku_core::words::{one_line, quoted};
use process::Process;
use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

/// What every engine of a match is started for.
pub struct Venue<'a> {
    pub start: &'a Game,
    pub variant_files: &'a [PathBuf],
    pub stop: &'a AtomicBool,
}

/// A running engine.
pub trait Player {
    /// Readies it to play one side of a game that has no steps yet.
    fn begin(&mut self, start: &Game, side: Army) -> Result<(), Fault>;

    /// Tells it what it may know of the game so far, and waits for its turn.
    fn answer(&mut self, request: &Request) -> Result<Answer, Fault>;

    fn end(&mut self, _: &Outcome) {}

    /// Whether it may answer with a part of its turn, and be asked again.
    fn answers_by_step(&self) -> bool {
        false
    }
}

pub struct Request<'a> {
    pub game: &'a Game,
    /// By seat.
    pub clocks: &'a [Option<Clock>],
    /// Each illegal try, with the steps before it.
    pub failed_tries: &'a [(usize, String)],
    pub deadline: Instant,
}

impl Request<'_> {
    fn own_clock(&self) -> Option<Clock> {
        self.clocks[self.game.seat_to_act().index()]
    }
}

pub struct Answer {
    pub text: String,
    pub thought: Option<Thought>,
}

/// What an engine last said of the position.
#[derive(Clone, Copy)]
pub struct Thought {
    depth: u32,
    /// Centipawns, or turns to mate.
    score: i16,
    is_mate: bool,
}

impl Thought {
    fn new(depth: u32, score: i64, is_mate: bool) -> Self {
        Self { depth, score: score.clamp(-32_000, 32_000) as i16, is_mate }
    }

    pub fn centipawns(self) -> i32 {
        if self.is_mate { i32::from(self.score.signum()) * 100_000 } else { self.score.into() }
    }
}

impl fmt::Display for Thought {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.is_mate {
            true => write!(f, "{}M{}/{}", if self.score > 0 { '+' } else { '-' }, self.score.abs(), self.depth),
            false => write!(f, "{:+.2}/{}", f64::from(self.score) / 100.0, self.depth),
        }
    }
}

/// The runner has been told to stop.
pub struct Interrupted;

/// Why an engine does not play on. Each message follows the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot be started: {0}")]
    Unstartable(std::io::Error),
    #[error("crashed or exited ({0})")]
    Crash(String),
    #[error("does not answer")]
    Silent,
    #[error("ran out of time")]
    Late,
    #[error("floods its output")]
    Flood,
    #[error("played the illegal move {text}: {reason}")]
    IllegalMove { text: String, reason: String },
    #[error("{0}")]
    Objects(String),
    #[error("resigns")]
    Resigns,
    #[error("was interrupted")]
    Interrupted,
}

impl Fault {
    /// For PGN's `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self {
            Self::Late => "time forfeit",
            Self::IllegalMove { .. } | Self::Objects(_) | Self::Flood => "rules infraction",
            _ => "abandoned",
        }
    }
}

/// An engine that has shown that it can play.
pub struct Contestant {
    pub name: String,
    pub entrant: Entrant,
    pub protocol: Protocol,
}

impl Contestant {
    pub fn admit(entrant: &Entrant, venue: &Venue) -> Result<Self, String> {
        let refusal = |fault: Fault| {
            format!("the engine {} {fault}", quoted(entrant.name.as_ref().unwrap_or(&entrant.command.join(" "))))
        };
        let (spoken, own_name) = greeting::survey(entrant, venue).map_err(refusal)?;
        let names = [entrant.name.as_deref(), own_name.as_deref()].into_iter().flatten().map(one_line);
        let name = names.chain([one_line(&entrant.command[0])]).find(|name| !name.is_empty()).unwrap_or_default();
        let mut faults = Vec::new();
        for protocol in spoken {
            let contestant = Self { name: name.clone(), entrant: entrant.clone(), protocol };
            match contestant.launch(venue).and_then(|mut player| player.begin(venue.start, Army::WHITE)) {
                Ok(()) => return Ok(contestant),
                Err(fault) => faults.push(fault),
            }
        }
        Err(refusal(faults.into_iter().next().unwrap_or(Fault::Objects("speaks neither UCI nor XBoard".into()))))
    }

    pub fn launch<'a>(&'a self, venue: &Venue<'a>) -> Result<Box<dyn Player + 'a>, Fault> {
        let (entrant, process) = (&self.entrant, Process::start(&self.entrant, venue.stop)?);
        let player: Box<dyn Player> = match self.protocol {
            Protocol::Extended => return Ok(Box::new(extended::Extended::greet(process, entrant, venue)?)),
            Protocol::Uci => Box::new(uci::Uci::greet(process, entrant, venue)?),
            Protocol::XBoard => Box::new(xboard::XBoard::greet(process, entrant, venue)?),
        };
        match venue.start.variant.spec().secrets {
            Secrets::None => Ok(player),
            _ => Err(Fault::Objects(format!(
                "cannot play {}: secrets need the extended protocol",
                venue.start.variant.name()
            ))),
        }
    }
}

impl Venue<'_> {
    /// The name under which an engine offers the game.
    fn name_among(&self, entrant: &Entrant, offered: &[String]) -> Option<String> {
        let (variant, mut offered) = (&self.start.variant, offered.iter().cloned());
        let own_name = entrant.variant.clone().unwrap_or(variant.name());
        let is_alias =
            |name: &String| entrant.variant.is_none() && matches!(&variant.parts[..], [part] if part.is_called(name));
        offered.clone().find(|name| name.eq_ignore_ascii_case(&own_name)).or_else(|| offered.find(is_alias))
    }

    /// UCI has an option of its own for this game.
    fn is_shuffled_chess(&self) -> bool {
        matches!(&self.start.variant.parts[..], [part] if part.built_in && self.start.variant.spec().is_shuffled())
    }

    fn lacks_game(&self) -> Fault {
        Fault::Objects(format!("does not play {}", self.start.variant.name()))
    }

    /// The value of Hensoku's option `VariantPath`, if the match has variant files.
    fn variant_path(&self) -> Option<(String, String)> {
        let paths = self.variant_files.iter().filter_map(|path| std::path::absolute(path).ok());
        let joined = std::env::join_paths(paths).ok().filter(|joined| !joined.is_empty())?;
        Some(("VariantPath".into(), joined.to_string_lossy().into()))
    }
}
