//! The quiet steps that are tried even when the rest are pruned: checks where they count, and a king's run for its goal.

use crate::search::worker::Worker;
use hensoku_core::board::Cells;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};

impl<const W: usize> Worker<'_, W> {
    /// Where urgent steps end.
    #[inline(always)]
    pub(in crate::search) fn urgent_targets(&self, pos: &Position<W>) -> Cells<W> {
        self.counted_check_targets(pos) | self.cells_towards_goal(pos)
    }

    /// Where a step may check, if checks are a gain.
    #[inline(always)]
    pub(in crate::search) fn counted_check_targets(&self, pos: &Position<W>) -> Cells<W> {
        if !self.rules.spec.profile.checks_matter {
            return Cells::NONE;
        }
        let Some(royal) = pos.royal(pos.turn.seat.opponent()) else { return Cells::NONE };
        let (_, targets) = self.rules.tables.checking_cells(pos, royal, pos.army(pos.turn.seat));
        targets
    }

    #[inline(always)]
    fn cells_towards_goal(&self, pos: &Position<W>) -> Cells<W> {
        if !rarely(self.evaluator.has_goal(pos.turn.seat)) {
            return Cells::NONE;
        }
        self.evaluator.cells_towards_goal(pos, self.tunables.urgent_goal_distance as usize)
    }

    /// Whether a quiet step would be let through only because an urgent one ends on the same cell.
    #[inline(always)]
    pub(super) fn is_hanger_on(&self, pos: &Position<W>, step: Step) -> bool {
        let seat = pos.turn.seat;
        if !rarely(self.rules.spec.profile.checks_matter || self.evaluator.has_goal(seat)) {
            return false;
        }
        !self.aims_at_king(pos, step) && pos.royal(seat) != Some(step.from())
    }
}
