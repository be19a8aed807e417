//! Aspiration windows: the root is searched in a narrow window around its last score, which is widened on failure.

use super::params;
use super::pv::RootLine;
use super::score::{INFINITE, Score, Window, is_forced, win_in};
use super::worker::Worker;

impl<const W: usize> Worker<'_, W> {
    /// The best line of this iteration. There is none if the search is stopped early, or all turns are left out.
    pub(super) fn aspiration_search(&mut self, previous_score: Option<Score>) -> Option<RootLine> {
        let mut delta = self.tunables.aspiration_delta;
        let mut window = match previous_score {
            Some(score) if self.may_aspire_to(score) => Window { alpha: score - delta, beta: score + delta },
            _ => Window::FULL,
        };
        let mut reduction = 0;
        let mut line = None;

        loop {
            let score = self.search_root(self.task.root, window, self.root_depth - reduction);
            if !self.frame().pv.is_empty() {
                let is_unfinished = self.is_stopped() || self.root_score >= window.beta;
                let is_lower_bound = is_unfinished && self.root_score < win_in(1);
                line = Some(RootLine { is_lower_bound, ..self.root_line(self.root_score, &self.frame().pv) });
            }

            self.seek_short_mate(score);
            if self.short_mate.is_some() && self.taken_turns.is_empty() {
                return self.short_mate.clone();
            }
            if self.is_stopped() || score == -INFINITE {
                return line;
            }

            // A step that is better than expected needs less proof each time it says so.
            let is_better = score >= window.beta && !is_forced(score) && !self.is_exact;
            reduction = if is_better { (reduction + 1).min(params::ASPIRATION_MAX_REDUCTION) } else { 0 };

            delta = widened(delta);
            if score <= window.alpha {
                // This refutes a step that has failed high.
                line = None;
                window.beta = window.beta.min(window.alpha.midpoint(window.beta) + 1);
                window.alpha = (score - delta).max(-INFINITE);
            } else if score >= window.beta {
                window.beta = (score + delta).min(INFINITE);
            } else {
                return line;
            }
        }
    }

    /// Whether this iteration's score is likely to lie near the last one's.
    fn may_aspire_to(&self, score: Score) -> bool {
        self.root_depth >= params::ASPIRATION_MIN_DEPTH
            && !is_forced(score)
            && !self.rules.spec.has_chance
            && !self.uses_beams()
    }
}

fn widened(delta: Score) -> Score {
    if delta > params::ASPIRATION_MAX_DELTA {
        return delta + INFINITE;
    }
    delta + delta * params::ASPIRATION_GROWTH_THIRDS / 3
}
