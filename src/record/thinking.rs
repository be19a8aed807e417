//! Counting, solving and searching from the present position.

use super::{AnyCourse, Record};
use crate::search::{Engine, Limits, Report, Signals};
use crate::solve::{self, Mates, Proof};

impl Record {
    /// For each legal step, its text and the leaves below it, in the order of the texts. `depth` is at least 1.
    pub fn divide(&self, depth: u32) -> Vec<(String, u64)> {
        let counts = with!(&self.course, course => course.game().divide(&course.now, depth));
        let mut counts: Vec<_> = counts.into_iter().map(|(step, leaves)| (self.step_text(step), leaves)).collect();
        counts.sort();
        counts
    }

    pub fn perft(&self, depth: u32) -> u64 {
        with!(&self.course, course => course.game().perft(&course.now, depth))
    }

    /// The keys of a direct mate within so many turns, found on the current rayon pool.
    pub fn mates(&self, turns: u8, with_play: bool, budget: &solve::Budget) -> Mates {
        with!(&self.course, course => solve::mates(course.game(), &course.now, turns, with_play, budget))
    }

    pub fn prove(&self, budget: &solve::Budget) -> Proof {
        with!(&self.course, course => solve::prove(course.game(), &course.now, budget))
    }

    pub fn think(
        &self,
        engine: &mut Engine,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Report),
    ) -> Report {
        with!(&self.course, course => course.think(engine, limits, signals, report))
    }

    /// The same, where nobody watches or stops the search.
    pub fn think_alone(&self, engine: &mut Engine, limits: &Limits) -> Report {
        self.think(engine, limits, &Signals::default(), &mut |_| {})
    }
}
