//! Extensions: for a forced reply, and singular extensions with multi-cut.

use super::alpha_beta::Node;
use super::params;
use super::score::{Score, Window, is_forced};
use super::tt::{Bound, TtEntry};
use super::worker::Worker;
use hensoku_core::position::Step;

pub enum Extension {
    /// The step is searched so much deeper, or if negative, shallower.
    By(i32),
    /// Several steps hold beta, so the node is cut off with this score.
    MultiCut(Score),
}

impl<const W: usize> Worker<'_, W> {
    /// Whether a check or a compulsion leaves so few steps that they use up no depth.
    #[inline(always)]
    pub(super) fn has_few_replies(&self, node: &Node<W>) -> bool {
        (node.scope.compelled || node.scope.in_check())
            && self.rules.count_steps_in(node.pos, &node.scope) <= self.tunables.few_replies as u32
    }

    #[inline(always)]
    pub(super) fn extension(&mut self, node: &Node<W>, step: Step, has_few_replies: bool) -> Extension {
        let is_too_deep = self.ply as i32 >= params::EXTENSION_PLY_FACTOR * self.root_depth;
        if self.is_exact || self.rules.spec.has_chance || self.ply == 0 || is_too_deep {
            return Extension::By(0);
        }

        // One-reply extension.
        if has_few_replies {
            return Extension::By(1);
        }

        match node.tt_entry {
            Some(entry) if entry.step == step && self.may_be_singular(node, &entry) => {
                self.singular_extension(node, step, entry.score)
            }
            Some(entry) if entry.step == step && self.seems_singular(node, &entry) => Extension::By(1),
            _ => Extension::By(0),
        }
    }

    /// Whether the TT move has a score that is worth testing the other steps against.
    #[inline(always)]
    fn may_be_singular(&self, node: &Node<W>, entry: &TtEntry) -> bool {
        node.depth >= self.tunables.singular_min_depth
            && self.frame().height > 0
            && entry.depth >= node.depth - params::SINGULAR_TT_DEPTH_MARGIN
            && entry.bound != Bound::Upper
            && !is_forced(entry.score)
            && !self.rules.is_provisional(node.pos)
            && !self.is_wall_due(node.pos)
    }

    /// Near the leaves no search is spent on that test. A step that has failed high from a poor position is rare enough.
    #[inline(always)]
    fn seems_singular(&self, node: &Node<W>, entry: &TtEntry) -> bool {
        node.depth < self.tunables.singular_min_depth
            && node.is_cut_node
            && entry.bound == Bound::Lower
            && node.eval.is_some_and(|eval| eval + self.tunables.shallow_extension_margin <= node.window.alpha)
            && !self.is_noisy(node.pos, entry.step)
    }

    /// Singular extensions (SE): the TT move is extended if every other step falls well short of its score.
    #[inline]
    fn singular_extension(&mut self, node: &Node<W>, tt_move: Step, tt_score: Score) -> Extension {
        let singular_beta = tt_score - self.tunables.singular_margin * node.depth / 16;
        let depth = (node.depth - 1) / params::SINGULAR_DEPTH_DIVISOR;

        self.frame_mut().excluded = tt_move;
        let score = self.search(node.pos, Window::null_above(singular_beta - 1), depth, node.is_cut_node);
        self.frame_mut().excluded = Step::NONE;

        if score < singular_beta {
            // Double and triple extensions.
            let lead = singular_beta - score;
            if lead > self.tunables.double_extension_margin && !node.is_pv && (self.ply as i32) < self.root_depth {
                let is_triple = lead > self.tunables.triple_extension_margin && !self.is_noisy(node.pos, tt_move);
                return Extension::By(if is_triple { 3 } else { 2 });
            }
            return Extension::By(1);
        }

        // Multi-cut: another step holds beta too.
        if score >= node.window.beta && !is_forced(score) {
            return Extension::MultiCut(score);
        }

        // Negative extension: the node is likely to fail high, and has other steps to do it with.
        if tt_score >= node.window.beta || node.is_cut_node {
            return Extension::By(-self.tunables.negative_extension);
        }
        Extension::By(0)
    }
}
