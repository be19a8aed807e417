//! What a run is handed by whoever starts it: a clock, a way to be interrupted, and someone to tell.

use super::gate::MatchResult;
use hensoku_engine::net::{Architecture, Form};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Control<'a> {
    /// The time since some fixed moment.
    pub clock: &'a (dyn Fn() -> Duration + Sync),
    pub is_interrupted: &'a AtomicBool,
    pub tell: &'a (dyn Fn(News) + Sync),
}

impl Control<'_> {
    pub fn now(&self) -> Duration {
        (self.clock)()
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Relaxed)
    }

    pub fn is_past(&self, deadline: Duration) -> bool {
        self.is_interrupted() || self.now() >= deadline
    }
}

pub enum News {
    /// A game has been played.
    Game,
    Trained(Training),
    Gated {
        challenger: Challenger,
        result: MatchResult,
        is_kept: bool,
    },
}

pub enum Challenger {
    /// A generation's network has played the best one.
    New,
    /// So has that of the game with this name.
    Parent(String),
    /// A standalone network has played the correction that was trained beside it.
    Standalone,
}

pub struct Training {
    pub architecture: Architecture,
    pub positions: u64,
    pub samples_per_second: f64,
    /// On the held-out games, before and after.
    pub losses: Option<[f64; 2]>,
}

impl std::fmt::Display for News {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Game => write!(out, "played a game"),
            Self::Trained(Training { architecture, positions, samples_per_second, losses }) => {
                match architecture.form {
                    Form::Correction => write!(out, "trained a correction of width {}", architecture.width)?,
                    Form::Standalone => write!(out, "trained a standalone network of width {}", architecture.width)?,
                    Form::Terms => write!(out, "tuned the terms")?,
                }
                write!(out, " on {positions} positions, {samples_per_second:.0} samples/s")?;
                losses.map_or(Ok(()), |[before, after]| write!(out, ", held-out loss {before:.5} to {after:.5}"))
            }
            Self::Gated { challenger, result, is_kept } => {
                match challenger {
                    Challenger::New => write!(out, "the new network: {result} against the best")?,
                    Challenger::Parent(game) => write!(out, "the network of {game}: {result} against the best")?,
                    Challenger::Standalone => write!(out, "the standalone network: {result} against the correction")?,
                }
                write!(out, ", {}", if *is_kept { "kept" } else { "not kept" })
            }
        }
    }
}
