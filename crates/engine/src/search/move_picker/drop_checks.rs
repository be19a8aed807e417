//! Safe checks by a drop at close range. Most mates in shogi end with one, and among a hundred other drops it would be
//! pruned before its turn came.

use crate::search::see;
use crate::search::worker::Worker;
use arrayvec::ArrayVec;
use hensoku_core::board::{Cell, Cells};
use hensoku_core::cpu::tuned;
use hensoku_core::piece::Man;
use hensoku_core::position::{Position, Step, Tag};
use hensoku_core::ruleset::{Probe, Scope};

/// Any more are left among the quiet steps.
const MAX_DROP_CHECKS: usize = 8;

pub type DropChecks = ArrayVec<Step, MAX_DROP_CHECKS>;

impl<const W: usize> Worker<'_, W> {
    /// The candidates that drop a man with check, next to the king or a leap away, and do not lose it.
    #[inline(never)]
    pub(super) fn drop_checks(&mut self, pos: &Position<W>, scope: &Scope<W>) -> DropChecks {
        let rules = self.rules;
        let seat = pos.turn.seat;
        let Some(king) = rules.king_of(pos, seat.opponent()) else { return DropChecks::new() };
        let cells = tuned(
            #[inline(always)]
            || self.footholds(pos, king, scope.targets.vacant),
        );
        if cells.is_empty() {
            return DropChecks::new();
        }

        let base = self.step_stack.len();
        let drops =
            Scope { movers: Cells::NONE, targets: scope.targets.within(cells), specials: false, ..scope.quiet() };
        rules.candidates(pos, &drops, &mut self.step_stack);

        let checks = |step: Step| {
            let threats = |kind| rules.tables.move_table(Man::new(seat, kind)).threats[step.to()];
            step.tag() == Tag::Drop && step.kind().is_some_and(|kind| threats(kind).contains(king))
        };
        let evaluator = self.evaluator;
        let is_safe_check = |&step: &Step| checks(step) && see::at_least(evaluator, pos, step, 0);
        self.step_stack.drain(base..).filter(is_safe_check).take(MAX_DROP_CHECKS).collect()
    }

    /// Those of `vacant` from which a man in hand may check `king`, and on which the king could not take it.
    #[inline(always)]
    fn footholds(&self, pos: &Position<W>, king: Cell, vacant: Cells<W>) -> Cells<W> {
        let seat = pos.turn.seat;
        let neighbours = self.evaluator.around(king);
        // The enemy's men are ours turned about, so their moves from the king's cell lead to where ours attack it.
        let mut cells = Cells::NONE;
        for (kind, _) in pos.held(seat) {
            let reversed = self.rules.tables.move_table(Man::new(seat.opponent(), kind));
            cells |= reversed.leap_attacks[king] | (reversed.threats[king] & neighbours);
            cells |= neighbours.when(self.has_alternating_forms);
        }

        let is_supported =
            |cell: Cell| self.rules.attackers(pos, Probe { cell, men: pos.army(seat), blockers: pos.occupied() }).any();
        (cells & vacant).select(|cell| !neighbours.contains(cell) || is_supported(cell))
    }
}
