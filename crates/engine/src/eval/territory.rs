//! The derived evaluation where the sides wall each other in, as in amazons. What counts is who gets to a cell first.

use super::Evaluator;
use crate::net::{EvalTerms, FULL_PHASE};
use hensoku_core::board::{Army, Cells};
use hensoku_core::position::Position;

/// For each cell that a side reaches in fewer moves than the other.
const OWN_CELL: i32 = 24;
/// For each cell that both reach in as many, to the side that moves first.
const DISPUTED_CELL: i32 = 4;
/// For each man, divided by two more than its number of moves: the last ones matter most.
const CRAMPED: i32 = -600;

impl<const W: usize> Evaluator<W> {
    /// For the seat to move.
    #[inline(always)]
    pub(super) fn territory_terms(&self, pos: &Position<W>) -> EvalTerms {
        let seat = pos.turn.seat;
        let territory = self.territory_lead(pos, seat);
        let freedom = self.freedom(pos, seat) - self.freedom(pos, seat.opponent());
        let rules_term = self.rules_term(pos, seat);
        let whole = self.final_score(territory + freedom + rules_term);
        EvalTerms::new(whole, FULL_PHASE, [freedom, territory, 0, 0, 0, rules_term])
    }

    /// Both sides flood the board, a move at a time.
    #[inline(always)]
    fn territory_lead(&self, pos: &Position<W>, seat: Army) -> i32 {
        let mut unreached = self.rules.tables.cells & !pos.occupied();
        let mut ours = pos.army(seat);
        let mut theirs = pos.army(seat.opponent());
        let mut lead = 0;
        while (ours | theirs).any() && unreached.any() {
            ours = self.moves_from(pos, seat, ours) & unreached;
            theirs = self.moves_from(pos, seat.opponent(), theirs) & unreached;
            unreached &= !(ours | theirs);
            lead += OWN_CELL * (ours.count() as i32 - theirs.count() as i32);
            lead += DISPUTED_CELL * (ours & theirs).count() as i32;
        }
        lead
    }

    /// Where an army's men could move from some cells. They are all taken to be like its first.
    #[inline(always)]
    fn moves_from(&self, pos: &Position<W>, army: Army, cells: Cells<W>) -> Cells<W> {
        let Some(first) = pos.army(army).first() else { return Cells::NONE };
        let mut moves = Cells::NONE;
        for from in cells {
            moves |= self.rules.tables.reach(pos.at(first), from, pos.occupied()).moves;
        }
        moves
    }

    #[inline(always)]
    fn freedom(&self, pos: &Position<W>, army: Army) -> i32 {
        let mut score = 0;
        for cell in pos.army(army) {
            let moves = self.rules.tables.reach(pos.at(cell), cell, pos.occupied()).moves & !pos.occupied();
            score += CRAMPED / (moves.count() as i32 + 2);
        }
        score
    }
}
