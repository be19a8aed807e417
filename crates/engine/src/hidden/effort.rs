//! How many nodes a turn with secrets may have. Time and depth are turned into nodes at fixed rates, so that a choice
//! depends on the seed and not on the machine's load, unless the deadline comes first.

use crate::search::{Engine, Limits};
use std::time::Duration;

const NODES_PER_SECOND: f64 = 750_000.0;
const NODES_PER_PLY: u64 = 2000;
const NODES_WITHOUT_LIMIT: u64 = 150_000;

/// A turn's limits, in nodes.
#[derive(Clone, Copy)]
pub struct Effort {
    /// What one thread gets through in the turn's usual time, if it has one.
    pub by_time: Option<u64>,
    /// That time is a part of a clock, and is not fixed.
    pub is_on_clock: bool,
    /// The least that any other limit allows.
    by_others: Option<u64>,
}

impl Effort {
    pub fn new(limits: &Limits, usual_time: Option<Duration>, engine: &Engine) -> Self {
        let by_depth = limits.depth.map(|depth| NODES_PER_PLY * u64::from(depth));
        Self {
            by_time: usual_time.map(|time| (time.as_secs_f64() * NODES_PER_SECOND) as u64),
            is_on_clock: limits.clock.is_some(),
            by_others: [limits.nodes, limits.soft_nodes, by_depth, engine.max_nodes()].into_iter().flatten().min(),
        }
    }

    /// The least that any limit allows. The time counts so many `times`, such as once for each thread.
    pub fn nodes(self, times: u64) -> u64 {
        let by_time = self.by_time.map(|nodes| nodes.saturating_mul(times));
        by_time.into_iter().chain(self.by_others).min().unwrap_or(NODES_WITHOUT_LIMIT)
    }
}
