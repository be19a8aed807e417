//! One exact look for a mate in two, which pruning can hide for many iterations if its key is a quiet sacrifice.

use super::params;
use super::score::{FORCED, INFINITE, Score, Window, win_in};
use super::worker::Worker;

impl<const W: usize> Worker<'_, W> {
    /// Looks, if that is due, given the best score of this iteration. A mate is left in `short_mate`.
    pub(super) fn seek_short_mate(&mut self, best_score: Score) {
        let root = self.task.root;
        let spec = &self.rules.spec;
        // Each seat has a turn, and then the root's seat has its second.
        let turns = self.rules.seat_count(root) + 1;

        let is_possible = !spec.has_chance && !spec.profile.has_long_turns;
        let is_wanted = self.is_at_full_skill() && self.taken_turns.is_empty() && best_score < win_in(turns.into());
        if self.has_sought_short_mate || self.is_exact || self.is_stopped() || !is_possible || !is_wanted {
            return;
        }

        // The look costs about twice the square of the number of steps, and waits until that is a small part of the
        // search. With two moves a turn it costs the square of that again, so it waits for a longer win to shorten.
        let depth = self.depth_of_turns(turns.into());
        let is_cheap = depth == i32::from(turns)
            && self.nodes >= params::SHORT_MATE_NODES_FACTOR * u64::from(self.rules.count_steps(root)).pow(2);
        let is_due = self.root_depth >= depth && (best_score >= FORCED || is_cheap);
        if !is_due {
            return;
        }

        self.has_sought_short_mate = true;
        self.set_exact(true);
        let score = self.search(root, Window { alpha: FORCED, beta: INFINITE }, depth, false);
        if score > FORCED && !self.is_stopped() {
            self.short_mate = Some(self.root_line(score, &self.frame().pv));
        }
        self.set_exact(false);
    }

    pub(super) fn is_at_full_skill(&self) -> bool {
        self.shared.handicap.noise == 0
    }
}
