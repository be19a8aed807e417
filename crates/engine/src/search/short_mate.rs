//! One exact look for a mate in two, which pruning can hide for many iterations if its key is a quiet sacrifice.

use super::lines::Found;
use super::score::{FORCED, INFINITE, Score, WIN, Window};
use super::worker::Worker;

/// The look costs about twice the square of the number of steps, and waits until that is a small part of the search.
const PATIENCE: u64 = 10;

impl<const W: usize> Worker<'_, W> {
    /// Looks, if that is due, given the `best` score of this iteration.
    pub(super) fn seek_short_mate(&mut self, best: Score) {
        let (root, turns) = (self.task.root, 1 + self.rules.seat_count(self.task.root));
        let is_possible = !self.rules.spec.has_chance && !self.rules.spec.profile.has_long_turns;
        let is_wanted = self.crew.lines == 1 && self.crew.handicap.blur == 0 && best < WIN - Score::from(turns);
        if self.has_sought_mate || self.is_exact || !is_possible || !is_wanted {
            return;
        }
        let depth = self.steps_in(turns.into());
        // With two moves a turn it costs the square of that again, so it waits for a longer win to shorten.
        let is_cheap =
            depth == i32::from(turns) && self.nodes >= PATIENCE * u64::from(self.rules.count_steps(root)).pow(2);
        let is_due = self.root_depth >= depth && (best >= FORCED || is_cheap);
        if !is_due {
            return;
        }
        self.has_sought_mate = true;
        self.set_exact(true);
        let score = self.search(root, Window { alpha: FORCED, beta: INFINITE }, depth, false);
        self.short_mate = (score > FORCED && !self.is_stopped).then(|| Found {
            score,
            steps: self.whole_turn(root, &self.frame().line),
            odds: 1,
        });
        self.set_exact(false);
    }
}
