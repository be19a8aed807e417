//! When the histories and the killer move are updated, and by how much.

use super::alpha_beta::{Best, Node};
use super::history::{PieceTo, QuietContext};
use super::params;
use super::score::{Score, is_forced};
use super::tt::Bound;
use super::worker::Worker;
use hensoku_core::cpu::{rarely, tuned};
use hensoku_core::position::{Position, Step};

/// A bonus or a malus.
#[inline]
fn history_change(per_depth: i32, depth: i32) -> i32 {
    (per_depth * depth - params::HISTORY_BONUS_OFFSET).min(params::HISTORY_BONUS_MAX)
}

impl<const W: usize> Worker<'_, W> {
    #[inline(always)]
    pub(super) fn quiet_context(&self, pos: &Position<W>) -> QuietContext<W> {
        let enemy = self.rules.next_seat(pos);
        let attacked = tuned(
            #[inline(always)]
            || self.rules.tables.regular_attacks(pos, enemy, pos.army(enemy)),
        );
        QuietContext { continuations: self.continuations(0), attacked }
    }

    /// Gives the step that caused a beta cutoff a bonus, and those that `failed` before it a malus.
    pub(super) fn update_histories_on_cutoff(
        &mut self,
        node: &Node<W>,
        context: QuietContext<W>,
        best: Best,
        failed: &[Step],
    ) {
        let pos = node.pos;
        let best_step = best.step;
        // A cutoff says more if the evaluation did not foresee it, or if it is by far.
        let is_unforeseen = node.eval.is_some_and(|eval| eval <= node.window.alpha);
        let is_by_far = best.score > node.window.beta + params::HISTORY_SURPRISE_MARGIN;
        let depth = node.depth + i32::from(is_unforeseen) + i32::from(is_by_far);
        let bonus = history_change(self.tunables.history_bonus, depth);
        let malus = history_change(self.tunables.history_malus, depth);
        let is_quiet_cutoff = !self.is_noisy(pos, best_step);
        self.frame_mut().cutoff_count = self.frame().cutoff_count.saturating_add(1);
        if rarely(self.must_capture(&node.scope)) {
            return self.update_compulsory_captures(node, best_step, failed, [bonus, malus]);
        }

        for &step in failed {
            if self.is_noisy(pos, step) {
                self.history.update_capture(pos, step, -malus);
            } else if is_quiet_cutoff {
                self.history.update_quiet(pos, context, step, -malus);
            }
        }

        if is_quiet_cutoff {
            self.frame_mut().killer = best_step;
            self.history.update_quiet(pos, context, best_step, bonus);
        } else {
            self.history.update_capture(pos, best_step, bonus);
        }
    }

    /// Such a choice is about what follows more than about what it wins, so continuation history learns it too.
    fn update_compulsory_captures(&mut self, node: &Node<W>, best: Step, failed: &[Step], [bonus, malus]: [i32; 2]) {
        let pos = node.pos;
        let had_choice = !failed.is_empty() || self.rules.count_steps_in(pos, &node.scope) > 1;
        if !had_choice {
            return;
        }
        let continuations = self.continuations(0);
        for (step, change) in failed.iter().map(|&step| (step, -malus)).chain([(best, bonus)]) {
            self.history.update_capture(pos, step, change);
            self.history.update_continuation(continuations, PieceTo::of(pos, step), change);
        }
    }

    /// Gives a bonus to the opponent's quiet step, to which this node has found no answer.
    pub(super) fn update_histories_on_fail_low(&mut self, node: &Node<W>) {
        let parent = self.frame_before(1);
        let Some(butterfly) = parent.quiet_step else { return };
        let piece_to = parent.piece_to;

        let bonus = history_change(self.tunables.history_bonus, node.depth) / params::FAIL_LOW_BONUS_DIVISOR;
        self.history.update_butterfly(butterfly, bonus);
        self.history.update_continuation(self.continuations(1), piece_to, bonus);
    }

    /// Rates the quiet step that led here by whether it held up when its reduction was taken back.
    pub(super) fn update_history_after_re_search(&mut self, depth: i32, has_held: bool) {
        let parent = self.frame_before(1);
        if parent.quiet_step.is_none() {
            return;
        }
        let piece_to = parent.piece_to;
        let per_depth = if has_held { self.tunables.history_bonus } else { self.tunables.history_malus };
        let change = history_change(per_depth, depth);
        self.history.update_continuation(self.continuations(1), piece_to, if has_held { change } else { -change });
    }

    /// Rates the opponent's quiet step by the `loss` of static evaluation that it cost its maker.
    #[inline(always)]
    pub(super) fn update_history_by_eval(&mut self, loss: Score) {
        let Some(butterfly) = self.frame_before(1).quiet_step else { return };
        let bonus = (params::EVAL_BONUS_BASE - self.tunables.history_eval_weight * loss)
            .clamp(-params::EVAL_BONUS_MAX, params::EVAL_BONUS_MAX);
        self.history.update_butterfly(butterfly, bonus);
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
        self.history.update_correction(node.pos, self.last_two_steps(), best.score - eval, node.depth);
    }
}
