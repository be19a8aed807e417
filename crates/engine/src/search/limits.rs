//! What a caller asks of a search, and how it steers one that runs.

use super::time::{Horizon, TimeManager};
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// What a search is asked for. With no limit it runs until it is stopped.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// In whole turns.
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No new iteration is begun after so many nodes.
    pub soft_nodes: Option<u64>,
    /// A fixed time for the turn.
    pub time: Option<Duration>,
    pub clock: Option<Clock>,
    /// Looks for a forced win within so many turns, and cuts no corner that could miss it.
    pub mate: Option<u32>,
    /// If there are any, the turn must begin with one of these.
    pub search_moves: Vec<Step>,
}

impl Limits {
    /// Whether the search ends by itself.
    pub fn is_bounded(&self) -> bool {
        self.depth.is_some()
            || self.nodes.is_some()
            || self.soft_nodes.is_some()
            || self.time.is_some()
            || self.clock.is_some()
            || self.mate.is_some()
    }

    /// How long the present turn may take if it does not watch the clock.
    pub fn usual_time(&self, overhead: Duration, game: &Game) -> Option<Duration> {
        TimeManager::new(self, overhead, Horizon::in_game(game)).first_limit()
    }
}

/// The clock of the seat that is to play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub left: Duration,
    pub increment: Duration,
    /// Turns until the clock is filled again.
    pub turns_to_go: Option<u32>,
}

/// How the world outside steers a running search.
#[derive(Debug, Default)]
pub struct Signals {
    pub stop: AtomicBool,
    /// The clock does not run while this is set.
    pub pondering: AtomicBool,
}
