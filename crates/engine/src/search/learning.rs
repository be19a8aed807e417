//! What a node teaches the histories.

use super::node::Node;
use super::score::{Score, is_forced};
use super::table::Bound;
use super::worker::Worker;
use hensoku_core::position::Step;

fn bonus(depth: i32) -> i32 {
    (220 * depth - 120).min(1900)
}

impl<const W: usize> Worker<'_, W> {
    /// Rewards the step that caused a cut, and marks down those that were tried in vain.
    pub(super) fn learn_from_cut(&mut self, node: &Node<W>, cut: Step, failures: &[Step]) {
        let (pos, context, bonus) = (node.pos, self.context(), bonus(node.depth));
        let cut_is_quiet = !self.is_noisy(pos, cut);
        self.frame_mut().cuts = self.frame().cuts.saturating_add(1);
        if cut_is_quiet {
            self.frame_mut().killer = cut;
        }
        for (step, bonus) in failures.iter().map(|&step| (step, -bonus)).chain([(cut, bonus)]) {
            if self.is_noisy(pos, step) {
                self.history.reward_capture(pos, step, bonus);
            } else if cut_is_quiet {
                self.history.reward_quiet(pos, context, step, bonus);
            }
        }
    }

    /// Rewards the opponent's quiet step, to which this node has found no answer.
    pub(super) fn learn_from_defeat(&mut self, node: &Node<W>) {
        let last = self.frame_before(1);
        let Some(seat) = last.quiet_mover else { return };
        let (step, piece_to, bonus) = (last.step, last.piece_to, bonus(node.depth) / 2);
        let context = [self.frame_before(2).piece_to, self.frame_before(3).piece_to];
        self.history.reward_route::<W>(seat, step, bonus);
        self.history.reward_sequel(context, piece_to, bonus);
    }

    /// Rates the opponent's quiet step by the `swing` that it gave the evaluation.
    #[inline(always)]
    pub(super) fn learn_from_swing(&mut self, swing: Score) {
        let last = self.frame_before(1);
        if let (Some(seat), step) = (last.quiet_mover, last.step) {
            self.history.reward_route::<W>(seat, step, (300 - 12 * swing).clamp(-1000, 1000));
        }
    }

    pub(super) fn learn_correction(&mut self, node: &Node<W>, score: Score, step: Step, bound: Bound) {
        let Some(eval) = node.eval.filter(|_| !is_forced(score) && !self.rules.spec.has_chance) else { return };
        let says_nothing = if score > eval { bound == Bound::Upper } else { bound == Bound::Lower };
        if !says_nothing && (step == Step::NONE || !self.is_noisy(node.pos, step)) {
            self.history.correct(node.pos, score - eval, node.depth);
        }
    }
}
