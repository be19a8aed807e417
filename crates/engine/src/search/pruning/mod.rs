//! Forward pruning, of whole nodes and of single steps. Each kind is used only where the game's rules keep it sound.

mod duck;
mod probcut;
mod promotions;
mod urgent;

use super::alpha_beta::Node;
use super::move_loop::Candidate;
use super::move_picker::MovePicker;
use super::params;
use super::score::{FORCED, Score, is_forced};
use super::see;
use super::tt::better_estimate;
use super::worker::Worker;
use hensoku_core::piece::Flag;
use hensoku_core::position::{MoveClass, Position, Step};
use hensoku_core::ruleset::{Hooks, Shortcuts};

pub use promotions::outgrown_kinds;

impl<const W: usize> Worker<'_, W> {
    /// The score of a node whose steps need not be searched.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node<W>) -> Option<Score> {
        if node.is_pv || is_forced(node.window.beta) {
            return None;
        }
        if let Some(score) = self.tt_probcut(node) {
            return Some(score);
        }
        let eval = node.eval?;
        let estimate = better_estimate(eval, node.tt_entry);

        if self.may_use(Shortcuts::FUTILITY) {
            if let Some(score) = self.reverse_futility_pruning(node, estimate) {
                return Some(score);
            }
            if let Some(score) = self.razoring(node, estimate) {
                return Some(score);
            }
        }
        self.null_move_pruning(node, estimate).or_else(|| self.probcut(node, eval))
    }

    /// Reverse futility pruning (RFP): the evaluation is too far above beta to fall to it in the depth that is left.
    #[inline]
    fn reverse_futility_pruning(&self, node: &Node<W>, estimate: Score) -> Option<Score> {
        let beta = node.window.beta;
        let depth = if node.is_improving { node.depth - 1 } else { node.depth };
        let margin = self.tunables.rfp_margin * depth + self.tunables.rfp_base;
        if node.depth <= params::RFP_MAX_DEPTH && estimate - margin >= beta {
            return Some((estimate + beta) / 2);
        }
        None
    }

    /// Razoring: the evaluation is so far below alpha that only a capture could help, so quiescence decides.
    #[inline]
    fn razoring(&mut self, node: &Node<W>, estimate: Score) -> Option<Score> {
        let alpha = node.window.alpha;
        let is_hopeless = node.depth <= params::RAZORING_MAX_DEPTH
            && estimate + self.tunables.razoring_margin * node.depth < alpha
            && alpha < params::RAZORING_ALPHA_LIMIT;
        if !is_hopeless {
            return None;
        }

        let score = self.quiescence(node.pos, node.window, 0);
        // Quiescence has used this node's frame.
        self.frame_mut().eval = node.eval;
        (score <= alpha).then_some(score)
    }

    /// Null-move pruning (NMP): if even a null move holds beta, some step will.
    fn null_move_pruning(&mut self, node: &Node<W>, estimate: Score) -> Option<Score> {
        let pos = node.pos;
        let beta = node.window.beta;
        let follows_null_move = self.frame_before(1).step == Step::NONE;
        let is_ahead = estimate >= beta + self.tunables.nmp_margin;
        if node.depth < params::NMP_MIN_DEPTH || !is_ahead || follows_null_move || !self.may_pass(pos) {
            return None;
        }

        let reduction = self.tunables.nmp_reduction
            + node.depth / params::NMP_DEPTH_DIVISOR
            + ((estimate - beta) / params::NMP_EVAL_DIVISOR).min(params::NMP_MAX_EVAL_REDUCTION);
        let after = self.rules.pass(pos);
        self.tt.prefetch(self.tt_key(&after));
        let score = self.descend(pos, Step::NONE, &after, node.window, |worker, window| {
            worker.search(&after, window, node.depth - reduction, !node.is_cut_node)
        });

        if score < beta {
            return None;
        }
        // A win after a null move is no proof.
        Some(if is_forced(score) { beta } else { score })
    }

    /// Whether a null move says anything. With only pawns and the king, zugzwang is too likely.
    #[inline]
    fn may_pass(&self, pos: &Position<W>) -> bool {
        let pieces = !pos.of_class(MoveClass::Pawn) & !pos.flagged(Flag::Royal);
        self.may_use(Shortcuts::NULL_MOVE)
            && self.rules.is_between_turns(pos)
            && self.rules.men_of(pos, pos.turn.seat).intersects(pieces)
    }

    /// Whether idle steps are left out. They are many, and near the leaves the late quiet steps are pruned anyway.
    #[inline]
    pub(super) fn prunes_idle_steps(&self, node: &Node<W>) -> bool {
        self.rules.has_hook(Hooks::MOVES)
            && self.may_use(Shortcuts::LATE_PRUNING)
            && node.depth <= params::IDLE_PRUNING_MAX_DEPTH
            && !node.is_pv
    }

    /// No step is pruned at the root, before one has avoided a loss, or with a win in hand.
    #[inline]
    fn may_prune_steps(&self, node: &Node<W>, best_score: Score) -> bool {
        best_score > -FORCED && self.ply > 0 && node.window.alpha < FORCED
    }

    /// Ends the quiet steps, if possible before they are generated, once those after `move_count` are late or futile.
    #[inline(always)]
    pub(super) fn prune_quiets(&self, node: &Node<W>, move_count: i32, best_score: Score, picker: &mut MovePicker<W>) {
        if !self.is_late(node, move_count) && !self.is_futile(node, move_count) {
            return;
        }
        let is_compelled_to_move = node.scope.compelled && node.scope.movers.any();
        if self.may_prune_steps(node, best_score) && !is_compelled_to_move {
            picker.restrict_quiets(self.urgent_targets(node.pos));
        }
    }

    /// Late-move pruning (LMP): so many steps have failed that the rest are unlikely to do better.
    #[inline(always)]
    fn is_late(&self, node: &Node<W>, move_count: i32) -> bool {
        let moves_left = i32::from(node.pos.turn.left());
        let sixteenths = self.tunables.lmp_base + self.tunables.lmp_growth * node.depth * node.depth;
        let usual = (sixteenths / 16).saturating_mul(moves_left.pow(2));
        let limit = if node.is_improving { usual } else { usual >> 1 };
        // At a PV node, the one defence that is missed becomes the score that is shown.
        self.may_use(Shortcuts::LATE_PRUNING) && move_count >= limit && !node.is_pv
    }

    /// Futility pruning: the evaluation is too far below alpha for a quiet step to reach it.
    #[inline(always)]
    fn is_futile(&self, node: &Node<W>, move_count: i32) -> bool {
        self.falls_short(node, move_count, 0)
    }

    /// The same for a capture, with what it wins.
    #[inline(always)]
    fn is_futile_capture(&self, node: &Node<W>, candidate: &Candidate) -> bool {
        if !self.is_predictable {
            return false;
        }
        let gain = see::gain(self.evaluator, node.pos, candidate.step) + self.tunables.noisy_futility_margin;
        self.falls_short(node, candidate.move_count, gain + candidate.history / params::SEE_HISTORY_DIVISOR)
            && !self.aims_at_king(node.pos, candidate.step)
    }

    /// Whether the evaluation, a step's likely `gain` and the futility margin together do not reach alpha.
    #[inline(always)]
    fn falls_short(&self, node: &Node<W>, move_count: i32, gain: Score) -> bool {
        let depth = self.lmr_depth(node.depth, move_count);
        let margin = self.tunables.futility_base + self.tunables.futility_margin * depth;
        self.may_use(Shortcuts::FUTILITY)
            && depth <= params::FUTILITY_MAX_DEPTH
            && node.eval.is_some_and(|eval| eval + gain + margin <= node.window.alpha)
    }

    /// Whether one step may be skipped.
    #[inline(always)]
    pub(super) fn prunes_step(&self, node: &Node<W>, candidate: &Candidate, best_score: Score) -> bool {
        let step = candidate.step;
        if !self.may_prune_steps(node, best_score) || (node.scope.compelled && step.is_move()) {
            return false;
        }
        if self.declines_free_promotion(node.pos, step) {
            return true;
        }

        if candidate.is_noisy {
            let margin = self.tunables.see_noisy_margin * node.depth + candidate.history / params::SEE_HISTORY_DIVISOR;
            return self.is_spiteful(node.pos, step)
                || self.is_futile_capture(node, candidate)
                || self.fails_see(node, step, margin);
        }

        if self.is_hanger_on(node.pos, step)
            && (self.is_late(node, candidate.move_count) || self.is_futile(node, candidate.move_count))
        {
            return true;
        }

        // History pruning: the step has nearly always failed elsewhere.
        if self.may_use(Shortcuts::LATE_PRUNING)
            && node.depth <= params::HISTORY_PRUNING_MAX_DEPTH
            && candidate.history < -self.tunables.history_pruning_margin * node.depth
            && !self.is_duck_due(node.pos)
        {
            return true;
        }
        if candidate.history < 0
            && self.is_predictable
            && self.falls_short(node, candidate.move_count, candidate.history * self.tunables.futility_history / 1024)
            && !self.aims_at_king(node.pos, step)
        {
            return true;
        }

        let margin = self.tunables.see_quiet_margin * self.lmr_depth(node.depth, candidate.move_count);
        !self.rules.spec.profile.checks_matter && self.fails_see(node, step, margin)
    }

    /// SEE pruning: by static exchange evaluation, the step loses more than `margin`.
    #[inline(always)]
    fn fails_see(&self, node: &Node<W>, step: Step, margin: Score) -> bool {
        self.may_use(Shortcuts::EXCHANGES)
            && node.depth <= params::SEE_PRUNING_MAX_DEPTH
            && self.loses_over(node.pos, step, margin)
    }
}
