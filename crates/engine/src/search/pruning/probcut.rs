//! ProbCut: a capture that beats beta by a margin in a shallow search would very probably beat it in a full one.

use crate::search::alpha_beta::Node;
use crate::search::move_picker::MovePicker;
use crate::search::params;
use crate::search::score::{Score, Window, is_forced};
use crate::search::see;
use crate::search::tt::{Bound, TtEntry};
use crate::search::worker::Worker;
use hensoku_core::board::Cells;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Shortcuts;

impl<const W: usize> Worker<'_, W> {
    /// The TT may have the result of such a search already.
    #[inline(always)]
    pub(super) fn tt_probcut(&self, node: &Node<W>) -> Option<Score> {
        let entry = node.tt_entry?;
        let raised_beta = node.window.beta + self.tunables.tt_probcut_margin;
        let is_enough = entry.score >= raised_beta
            && entry.depth >= (node.depth - params::PROBCUT_REDUCTION).max(1)
            && entry.bound != Bound::Upper
            && !is_forced(entry.score);
        (is_enough && self.is_capture_final(node.pos)).then_some(raised_beta)
    }

    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &Node<W>, eval: Score) -> Option<Score> {
        let raised_beta = node.window.beta + self.tunables.probcut_margin;
        let is_promising = node.depth >= params::PROBCUT_MIN_DEPTH
            && !is_forced(raised_beta)
            && node.tt_entry.is_none_or(|entry| entry.bound == Bound::None || entry.score >= raised_beta);
        if !is_promising || !self.is_capture_final(node.pos) {
            return None;
        }
        self.try_captures(node, raised_beta, raised_beta - eval)
    }

    /// Whether a capture is a whole turn against one opponent, and SEE tells what it wins.
    fn is_capture_final(&self, pos: &Position<W>) -> bool {
        let spec = &self.rules.spec;
        self.may_use(Shortcuts::EXCHANGES | Shortcuts::FUTILITY)
            && !self.rules.is_multiplayer()
            && !spec.has_split_moves
            && spec.answers.is_none()
            && pos.turn.left() == 1
    }

    /// Tries those that win `needed` by SEE.
    #[inline(never)]
    fn try_captures(&mut self, node: &Node<W>, raised_beta: Score, needed: Score) -> Option<Score> {
        let pos = node.pos;
        let depth = node.depth - params::PROBCUT_REDUCTION;
        let mut picker = MovePicker::new(self, node.tt_move());
        picker.restrict_quiets(Cells::NONE);
        picker.skip_bad_noisy();

        let mut cutoff = None;
        while cutoff.is_none()
            && !self.is_stopped()
            && let Some(step) = picker.next(self, pos, &node.scope)
        {
            if see::at_least(self.evaluator, pos, step, needed) && !self.overlooks(pos, step) {
                let score = self.shallow_score(node, step, Window::null_above(raised_beta - 1), depth);
                cutoff = score.filter(|&score| score >= raised_beta).map(|score| (step, score));
            }
        }
        picker.finish(self);

        let (step, score) = cutoff.filter(|_| !self.is_stopped())?;
        let eval = node.raw_eval?;
        let entry = TtEntry { step, score, eval, depth: depth + 1, bound: Bound::Lower, was_pv: node.tt_pv };
        self.tt_store(self.tt_key(pos), entry);
        Some(if is_forced(score) { score } else { score - self.tunables.probcut_margin })
    }

    /// The score of a legal capture. Quiescence goes first, since it refutes most of them cheaply.
    fn shallow_score(&mut self, node: &Node<W>, step: Step, window: Window, depth: i32) -> Option<Score> {
        let pos = node.pos;
        let mut after = self.rules.make_step(pos, step);
        if !self.rules.allows(pos, &node.scope, step, &after) {
            self.meter.pay();
            return None;
        }
        self.rules.hand_over(&mut after, pos.turn.seat);

        let score = self.descend(pos, step, &after, window, |worker, window| worker.search(&after, window, 0, false));
        if score < window.beta {
            return Some(score);
        }
        Some(self.descend(pos, step, &after, window, |worker, window| {
            worker.search(&after, window, depth, !node.is_cut_node)
        }))
    }
}
