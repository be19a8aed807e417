//! When a search has to end.

use hensoku_core::position::Step;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// What a search is asked for. With no limit it runs until it is stopped.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// In whole turns.
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No new iteration is begun after so many nodes.
    pub soft_nodes: Option<u64>,
    pub time: Option<Duration>,
    pub clock: Option<Clock>,
    /// Looks for a forced win within so many turns, and cuts no corner that could miss it.
    pub mate: Option<u32>,

    /// If there are any, the turn must begin with one of these.
    pub search_moves: Vec<Step>,
}

impl Limits {
    pub fn is_bounded(&self) -> bool {
        self.depth.is_some()
            || self.nodes.is_some()
            || self.soft_nodes.is_some()
            || self.time.is_some()
            || self.clock.is_some()
            || self.mate.is_some()
    }

    /// How long a turn may take if it does not watch the clock.
    pub fn usual_time(&self, overhead: Duration) -> Option<Duration> {
        let timer = Timer::start(self, overhead);
        [timer.aim, timer.most].into_iter().flatten().min()
    }
}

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

/// The time that one search may take.
pub struct Timer {
    start: Instant,
    /// When the clock began to run.
    running_since: Instant,
    /// No new depth is begun after this, give or take how settled the choice is.
    aim: Option<Duration>,
    most: Option<Duration>,
}

impl Timer {
    /// `overhead` is what each turn loses on its way to the clock.
    pub fn start(limits: &Limits, overhead: Duration) -> Self {
        let budget = limits.clock.map(|clock| {
            let left = clock.left.saturating_sub(overhead);
            let turns = clock.turns_to_go.unwrap_or(u32::MAX).clamp(1, 28);
            let most = left.mul_f64(if turns == 1 { 0.85 } else { 0.55 });
            let aim = (left / turns + clock.increment.mul_f64(0.8)).saturating_sub(overhead / 2).max(left / 100);
            (aim.mul_f64(0.7).min(most), (aim * 4).min(most))
        });
        let most = [budget.map(|(_, most)| most), limits.time].into_iter().flatten().min();
        let start = Instant::now();
        Self { start, running_since: start, aim: budget.map(|(aim, _)| aim), most }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn has_run_out(&mut self, signals: &Signals) -> bool {
        if signals.pondering.load(Relaxed) {
            self.running_since = Instant::now();
            return false;
        }
        self.most.is_some_and(|most| self.running_since.elapsed() >= most)
    }

    /// Whether the search has had its share of the clock, which `need` scales. Pondering counts towards it.
    pub fn has_had_its_share(&self, signals: &Signals, need: f64) -> bool {
        !signals.pondering.load(Relaxed) && self.aim.is_some_and(|aim| self.elapsed() >= aim.mul_f64(need))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_ever_overdrawn() {
        for (left, increment, turns_to_go) in
            [(0, 0, None), (0, 5000, None), (40, 1000, None), (900, 0, Some(1)), (60_000, 0, Some(0))]
        {
            let [left, increment] = [left, increment].map(Duration::from_millis);
            let limits = Limits { clock: Some(Clock { left, increment, turns_to_go }), ..Limits::default() };
            let timer = Timer::start(&limits, Duration::from_millis(10));
            assert!(timer.aim <= timer.most && timer.most.unwrap() <= left.saturating_sub(Duration::from_millis(10)));
        }
    }
}
