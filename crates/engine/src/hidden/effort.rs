//! How many nodes a turn with secrets may have. Time and depth are turned into nodes at fixed rates, so that a choice
//! depends on the seed and not on the machine's load, unless the deadline comes first.

use crate::search::{Engine, Limits};
use hensoku_core::ruleset::Spec;

const NODES_PER_SECOND: f64 = 750_000.0;
const NODES_PER_PLY: u64 = 2000;
const NODES_WITHOUT_LIMIT: u64 = 150_000;

/// The least that any limit allows. The time counts so many `times`, such as once for each thread.
pub fn nodes_allowed(limits: &Limits, engine: &Engine, spec: &Spec, times: u64) -> u64 {
    let by_time = nodes_in_time(limits, engine, spec).map(|nodes| nodes.saturating_mul(times));
    let by_depth = limits.depth.map(|depth| NODES_PER_PLY * u64::from(depth));
    let budgets = [limits.nodes, limits.soft_nodes, by_time, by_depth, engine.max_nodes()];
    budgets.into_iter().flatten().min().unwrap_or(NODES_WITHOUT_LIMIT)
}

/// What one thread gets through in the turn's usual time, if it has one.
pub fn nodes_in_time(limits: &Limits, engine: &Engine, spec: &Spec) -> Option<u64> {
    limits.usual_time(engine.overhead, spec).map(|time| (time.as_secs_f64() * NODES_PER_SECOND) as u64)
}
