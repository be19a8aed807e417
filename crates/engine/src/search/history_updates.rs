//! When the histories and the killer move are updated, and by how much.

use super::alpha_beta::{Best, Node};
use super::params;
use super::score::{Score, is_forced};
use super::tt::Bound;
use super::worker::Worker;
use hensoku_core::position::Step;

#[inline]
fn history_bonus(depth: i32) -> i32 {
    (params::HISTORY_BONUS_PER_DEPTH * depth - params::HISTORY_BONUS_OFFSET).min(params::HISTORY_BONUS_MAX)
}

impl<const W: usize> Worker<'_, W> {
    /// Gives the step that caused a beta cutoff a bonus, and those that `failed` before it a malus.
    pub(super) fn update_histories_on_cutoff(&mut self, node: &Node<W>, best_step: Step, failed: &[Step]) {
        let pos = node.pos;
        let continuations = self.continuations();
        let bonus = history_bonus(node.depth);
        let is_quiet_cutoff = !self.is_noisy(pos, best_step);
        self.frame_mut().cutoff_count = self.frame().cutoff_count.saturating_add(1);

        for &step in failed {
            if self.is_noisy(pos, step) {
                self.history.update_capture(pos, step, -bonus);
            } else if is_quiet_cutoff {
                self.history.update_quiet(pos, continuations, step, -bonus);
            }
        }

        if is_quiet_cutoff {
            self.frame_mut().killer = best_step;
            self.history.update_quiet(pos, continuations, best_step, bonus);
        } else {
            self.history.update_capture(pos, best_step, bonus);
        }
    }

    /// Gives a bonus to the opponent's quiet step, to which this node has found no answer.
    pub(super) fn update_histories_on_fail_low(&mut self, node: &Node<W>) {
        let parent = self.frame_before(1);
        let Some(seat) = parent.quiet_mover else { return };
        let step = parent.step;
        let piece_to = parent.piece_to;
        let continuations = [self.frame_before(2).piece_to, self.frame_before(3).piece_to];

        let bonus = history_bonus(node.depth) / params::FAIL_LOW_BONUS_DIVISOR;
        self.history.update_butterfly::<W>(seat, step, bonus);
        self.history.update_continuation(continuations, piece_to, bonus);
    }

    /// Rates the opponent's quiet step by the `loss` of static evaluation that it cost its maker.
    #[inline(always)]
    pub(super) fn update_history_by_eval(&mut self, loss: Score) {
        let parent = self.frame_before(1);
        let Some(seat) = parent.quiet_mover else { return };
        let step = parent.step;

        let bonus = (params::EVAL_BONUS_BASE - params::EVAL_BONUS_WEIGHT * loss)
            .clamp(-params::EVAL_BONUS_MAX, params::EVAL_BONUS_MAX);
        self.history.update_butterfly::<W>(seat, step, bonus);
    }

    /// Correction history learns how far the search came out from the evaluation, unless a capture explains that.
    pub(super) fn update_correction_history(&mut self, node: &Node<W>, best: Best, bound: Bound) {
        let Some(eval) = node.eval else { return };
        if is_forced(best.score) || self.rules.spec.has_chance {
            return;
        }

        let bound_allows_eval = if best.score > eval { bound == Bound::Upper } else { bound == Bound::Lower };
        if bound_allows_eval || (best.step != Step::NONE && self.is_noisy(node.pos, best.step)) {
            return;
        }
        self.history.update_correction(node.pos, best.score - eval, node.depth);
    }
}
