//! Why a king cannot castle.

use super::Castle;
use crate::board::Cell;
use crate::position::Position;
use crate::ruleset::Ruleset;
use crate::ruleset::reasons::Cause;

impl<const W: usize> Ruleset<W> {
    /// Why there is no castling step, if going from one cell to the other can only be meant as castling.
    pub(in crate::ruleset) fn castling_hindrance(&self, pos: &Position<W>, from: Cell, to: Cell) -> Option<Cause> {
        let seat = pos.turn.seat;
        let king = self.spec.castling.as_ref()?.king;
        if !pos.army(seat).contains(from) || pos.at(from).kind() != king {
            return None;
        }
        let is_meant = |castle: &&Castle<W>| {
            let names_rook = castle.cells.rook == to && self.has_men_for(pos, castle);
            castle.army == seat && castle.cells.king == from && (castle.cells.king_to == to || names_rook)
        };
        self.castles.of_king_on(from).iter().find(is_meant)?;

        let name = &self.spec.piece(king).name;
        let Some(castle) = self.castling_rights(pos, seat).find(is_meant) else {
            return Some(Cause::Rule("the right to castle on that side is gone".into()));
        };
        if let Some(cell) = (castle.clear & pos.occupied()).first() {
            return Some(Cause::Blocked(self.occupant_in_words(pos, cell)));
        }
        let how = if self.in_check(pos, seat) { "out of check" } else { "across a cell that is attacked" };
        Some(Cause::Rule(format!("a {name} may not castle {how}")))
    }
}
