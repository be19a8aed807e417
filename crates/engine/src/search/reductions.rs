//! Reductions: late-move reductions (LMR), their revision in hindsight, and internal iterative reductions (IIR).

use super::alpha_beta::Node;
use super::move_loop::Candidate;
use super::params::{self, SCALE_UNIT};
use super::score::FORCED;
use super::worker::Worker;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Shortcuts;

/// A reduction by one whole step, in the units that LMR adds up.
const ONE_STEP: i32 = 1024;

/// Greater depths and move counts share the table's last row and column.
const LMR_TABLE_SIZE: usize = 64;

/// The base reduction by depth and move count. It grows with the product of their logarithms.
static LMR_TABLE: [[u16; LMR_TABLE_SIZE]; LMR_TABLE_SIZE] = lmr_table();

const fn lmr_table() -> [[u16; LMR_TABLE_SIZE]; LMR_TABLE_SIZE] {
    let mut table = [[0; LMR_TABLE_SIZE]; LMR_TABLE_SIZE];
    let mut depth = 0;
    while depth < LMR_TABLE_SIZE {
        let mut move_count = 0;
        while move_count < LMR_TABLE_SIZE {
            let product = scaled_log(depth) * scaled_log(move_count + 1);
            table[depth][move_count] =
                (params::LMR_BASE + product * params::LMR_LOG_WEIGHT / params::LMR_LOG_DIVISOR) as u16;
            move_count += 1;
        }
        depth += 1;
    }
    table
}

/// About 32 times the natural logarithm, in integers so that every machine has the same table.
const fn scaled_log(n: usize) -> u32 {
    /// The binary logarithm of this power has so many times the precision.
    const POWER: u32 = 20;
    /// Takes that to the scale that is wanted.
    const PER_MILLE: u32 = 1115;

    if n == 0 { 0 } else { (n as u128).pow(POWER).ilog2() * PER_MILLE / 1000 }
}

#[inline]
fn base_reduction(depth: i32, move_count: i32) -> i32 {
    let row = (depth as usize).min(LMR_TABLE_SIZE - 1);
    let column = (move_count as usize).min(LMR_TABLE_SIZE - 1);
    LMR_TABLE[row][column].into()
}

/// The depth that the base reduction leaves a step. Pruning margins go by it.
#[inline]
pub fn lmr_depth(depth: i32, move_count: i32) -> i32 {
    (depth - base_reduction(depth, move_count) / ONE_STEP).max(0)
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
    /// Late-move reductions (LMR): how much shallower a step is tried first. The caller bounds the result.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, node: &Node<W>, candidate: &Candidate, after: &Position<W>) -> i32 {
        let min_moves = if node.is_pv { params::LMR_MIN_MOVES_PV } else { params::LMR_MIN_MOVES };
        // With a win in hand only a shorter one matters, and the search for that is short.
        let has_win = node.window.alpha >= FORCED;
        if self.is_exact || has_win || node.depth < params::LMR_MIN_DEPTH || candidate.move_count < min_moves {
            return 0;
        }

        let mut reduction = base_reduction(node.depth, candidate.move_count) * self.params.lmr_scale / SCALE_UNIT;
        if !node.is_improving {
            reduction += params::LMR_NOT_IMPROVING;
        }
        if node.is_cut_node {
            reduction += params::LMR_CUT_NODE;
        }
        if self.child_frame().cutoff_count > params::LMR_CUTOFF_COUNT {
            reduction += params::LMR_MANY_CUTOFFS;
        }
        if node.tt_pv {
            reduction -= params::LMR_TT_PV;
        }
        if self.flips(node.pos, after) && self.rules.in_check(after, after.turn.to_act()) {
            reduction -= params::LMR_CHECK;
        }
        if candidate.is_noisy {
            reduction -= params::LMR_NOISY;
        }
        reduction -= candidate.history / params::LMR_HISTORY_DIVISOR;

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
            && loss > params::HINDSIGHT_MARGIN
        {
            return depth - 1;
        }
        depth
    }
}
