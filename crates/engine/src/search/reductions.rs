//! Reductions: late-move reductions (LMR), their revision in hindsight, and internal iterative reductions (IIR).

use super::alpha_beta::Node;
use super::move_loop::Candidate;
use super::params;
use super::score::{FORCED, Score};
use super::worker::Worker;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Shortcuts;

/// A reduction by one whole step, in the units that LMR adds up.
const ONE_STEP: i32 = 1024;

/// Greater depths and move counts share the last logarithm.
const LOG_TABLE_SIZE: usize = 64;

/// By depth or move count: `scaled_log`.
static LOGS: [u8; LOG_TABLE_SIZE] = {
    let mut logs = [0; LOG_TABLE_SIZE];
    let mut n = 0;
    while n < LOG_TABLE_SIZE {
        logs[n] = scaled_log(n) as u8;
        n += 1;
    }
    logs
};

/// About 32 times the natural logarithm, in integers so that every machine has the same table.
const fn scaled_log(n: usize) -> u32 {
    /// The binary logarithm of this power has so many times the precision.
    const POWER: u32 = 20;
    /// Takes that to the scale that is wanted.
    const PER_MILLE: u32 = 1115;

    if n == 0 { 0 } else { (n as u128).pow(POWER).ilog2() * PER_MILLE / 1000 }
}

#[inline]
fn log(n: i32) -> i32 {
    LOGS[(n as usize).min(LOG_TABLE_SIZE - 1)].into()
}

impl<const W: usize> Node<'_, W> {
    /// Internal iterative reductions (IIR): a node with no TT move is probably unimportant, and is cheap to search
    /// again if not.
    #[inline]
    pub fn internal_iterative_reduction(&self) -> i32 {
        let expects_best_step = self.is_pv || self.is_cut_node;
        if expects_best_step && self.tt_move() == Step::NONE && self.depth >= params::IIR_MIN_DEPTH { 1 } else { 0 }
    }
}

impl<const W: usize> Worker<'_, W> {
    /// It grows with the product of the logarithms of depth and move count.
    #[inline]
    fn base_reduction(&self, depth: i32, move_count: i32) -> i32 {
        self.tunables.lmr_base + log(depth) * log(move_count + 1) * self.tunables.lmr_log_weight / ONE_STEP
    }

    /// The depth that the base reduction leaves a step. Pruning margins go by it.
    #[inline]
    pub(super) fn lmr_depth(&self, depth: i32, move_count: i32) -> i32 {
        (depth - self.base_reduction(depth, move_count) / ONE_STEP).max(0)
    }

    /// The depth of the second search of a reduced step that has beaten alpha by so much.
    #[inline]
    pub(super) fn depth_after_surprise(&self, depth: i32, surplus: Score) -> i32 {
        if self.rules.spec.has_chance {
            return depth;
        }
        let goes_deeper = surplus > self.tunables.lmr_deeper_margin + params::LMR_DEEPER_DEPTH_MARGIN * depth;
        depth + i32::from(goes_deeper) - i32::from(surplus < self.tunables.lmr_shallower_margin)
    }

    /// Late-move reductions (LMR): how much shallower a step is tried first. The caller bounds the result.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, node: &Node<W>, candidate: &Candidate, after: &Position<W>) -> i32 {
        let min_moves = if node.is_pv { params::LMR_MIN_MOVES_PV } else { params::LMR_MIN_MOVES };
        // With a win in hand only a shorter one matters, and the search for that is short.
        let has_win = node.window.alpha >= FORCED;
        if self.is_exact || has_win || node.depth < self.tunables.lmr_min_depth || candidate.move_count < min_moves {
            return 0;
        }

        let tunables = &self.tunables;
        let mut reduction = self.base_reduction(node.depth, candidate.move_count);
        if !node.is_improving {
            reduction += tunables.lmr_not_improving;
        }
        if node.is_cut_node {
            reduction += tunables.lmr_cut_node;
        }
        if self.child_frame().cutoff_count > params::LMR_CUTOFF_COUNT {
            reduction += tunables.lmr_many_cutoffs;
        }
        if node.tt_move() != Step::NONE && node.pos.men().contains(node.tt_move().to()) {
            reduction += tunables.lmr_noisy_tt_move;
        }
        reduction += (candidate.alpha_raises - 1).max(0) * tunables.lmr_alpha_raise;
        if node.tt_pv {
            reduction -= tunables.lmr_tt_pv;
        }
        let threatens_king = || self.rules.in_check(after, after.turn.to_act()) || self.is_king_threatened(after);
        if self.flips(node.pos, after) && threatens_king() {
            reduction -= tunables.lmr_check;
        }
        if candidate.is_noisy {
            reduction -= tunables.lmr_noisy;
        }
        reduction -= candidate.history * tunables.lmr_history / ONE_STEP;
        reduction -= (node.correction() * tunables.lmr_correction).min(ONE_STEP);

        let steps = reduction / ONE_STEP;
        // Depth is dear where each turn of it is a layer of rolls.
        if self.rules.spec.has_chance { steps.min(params::LMR_MAX_WITH_CHANCE) } else { steps }
    }

    /// Hindsight: revises the last step's reduction, and its history, by what it did to the evaluation.
    #[inline(always)]
    pub(super) fn depth_in_hindsight(&mut self, depth: i32) -> i32 {
        // Where having the move is a burden, a good step need not look like one.
        if !self.may_use(Shortcuts::NULL_MOVE) || self.frame().excluded != Step::NONE {
            return depth;
        }
        let parent = self.frame_before(1);
        let Some(eval) = self.frame().eval else { return depth };
        let Some(parent_eval) = parent.eval else { return depth };
        let reduction = parent.reduction;

        // The two evaluations are for opposite camps, so their sum is what the step cost its maker.
        let loss = eval + parent_eval;
        self.update_history_by_eval(loss);

        if reduction >= params::HINDSIGHT_EXTEND_REDUCTION && loss < 0 {
            return depth + 1;
        }
        if reduction >= params::HINDSIGHT_REDUCE_REDUCTION
            && depth >= params::HINDSIGHT_MIN_DEPTH
            && loss > self.tunables.hindsight_margin
        {
            return depth - 1;
        }
        depth
    }
}
