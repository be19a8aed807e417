//! Attack maps for games in which a man captures only on its own board, and then passes to the other.

use super::Evaluator;
use hensoku_core::board::{Army, Cells};
use hensoku_core::piece::Flag;
use hensoku_core::position::Position;

/// The cells on which the attacks of an army's men on one `board` count.
///
/// They threaten the enemies on that board. They defend the friends on the other, whose captors would come over.
#[inline(always)]
pub fn within_reach<const W: usize>(pos: &Position<W>, army: Army, board: Cells<W>) -> Cells<W> {
    !(pos.army(army.opponent()) & !board) & !(pos.army(army) & board)
}

impl<const W: usize> Evaluator<W> {
    #[inline(always)]
    pub(super) fn pawn_attacks_across_boards(&self, pos: &Position<W>, army: Army, pawns: Cells<W>) -> Cells<W> {
        let second = pos.flagged(Flag::SecondBoard);
        let attacks_on = |board| self.rules.tables.pawns[army].attacks(pawns & board) & within_reach(pos, army, board);
        attacks_on(!second) | attacks_on(second)
    }
}
