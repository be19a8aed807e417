//! Reading, granting and losing the rights to castle.

use super::{Castle, Wing};
use crate::board::{Army, Cell, Cells};
use crate::cpu::rarely;
use crate::piece::{Flag, Man};
use crate::position::Position;
use crate::ruleset::{Captives, Hooks, Ruleset};

impl<const W: usize> Ruleset<W> {
    /// The ways to castle for which both men are still unmoved.
    pub(in crate::ruleset) fn castling_rights<'a>(
        &'a self,
        pos: &'a Position<W>,
        army: Army,
    ) -> impl Iterator<Item = &'a Castle<W>> {
        let unmoved = pos.flagged(Flag::Unmoved) & pos.army(army);
        let castles = (unmoved & self.castles.king_cells).iter().flat_map(|king| self.castles.of_king_on(king));
        castles.filter(move |castle| unmoved.contains(castle.cells.rook) && self.has_men_for(pos, castle))
    }

    /// Whether the army's king and rook stand on the cells from which they castle, moved or not.
    #[inline(always)]
    pub(in crate::ruleset) fn has_men_for(&self, pos: &Position<W>, castle: &Castle<W>) -> bool {
        let Some(castling) = &self.spec.castling else { return false };
        let rook = pos.at(castle.cells.rook);
        let has_king = pos.at(castle.cells.king).code() == Man::new(castle.army, castling.king).code();
        has_king && rook.army() == castle.army && castling.rooks.contains(rook.kind())
    }

    /// The cell of the rook with which an army still has the right to castle on a wing.
    pub fn castling_rook(&self, pos: &Position<W>, army: Army, wing: usize) -> Option<Cell> {
        self.castling_rights(pos, army).find(|castle| castle.wing == wing).map(|castle| castle.cells.rook)
    }

    /// The ways to castle whose men stand on their cells, moved or not. Each comes with the index of its wing.
    pub fn possible_castles(&self, pos: &Position<W>) -> Vec<(usize, Wing)> {
        let castles = self.castles.king_cells.iter().flat_map(|king| self.castles.of_king_on(king));
        castles.filter(|castle| self.has_men_for(pos, castle)).map(|castle| (castle.wing, castle.cells)).collect()
    }

    /// Whether `man` on `cell` could be the rook in castling.
    pub fn is_castling_rook(&self, man: Man, cell: Cell) -> bool {
        let Some(castling) = &self.spec.castling else { return false };
        castling.rooks.contains(man.kind()) && self.castles.cells.contains(cell)
    }

    /// Gives every king and rook that stand on their cells the right to castle.
    pub fn grant_castling(&self, pos: &mut Position<W>) {
        self.grant_castling_with(pos, Cells::ALL);
    }

    /// `grant_castling` for the pairs of which one man is on `cells`.
    pub(in crate::ruleset) fn grant_castling_with(&self, pos: &mut Position<W>, cells: Cells<W>) {
        for king in self.castles.king_cells {
            for castle in self.castles.of_king_on(king) {
                if cells.intersects(castle.cells.origins()) && self.has_men_for(pos, castle) {
                    pos.set_flag(king, Flag::Unmoved, true);
                    pos.set_flag(castle.cells.rook, Flag::Unmoved, true);
                }
            }
        }
    }

    /// Calls `forget_lost_rights` if a king or a rook has moved or gone since `before`.
    #[inline(always)]
    pub(in crate::ruleset) fn update_castling_rights(&self, pos: &mut Position<W>, before: &Position<W>) {
        let changed = pos.flagged(Flag::Unmoved) ^ before.flagged(Flag::Unmoved);
        if rarely(changed.intersects(self.castles.cells)) {
            self.forget_lost_rights(pos);
        }
    }

    /// Takes the `Unmoved` flag from men that can no longer use it, so that equal positions have equal keys.
    pub fn forget_lost_rights(&self, pos: &mut Position<W>) {
        let unmoved = pos.flagged(Flag::Unmoved) & (self.castles.cells | Cells::ALL.when(self.spec.has_gates));

        let mut unpaired = unmoved;
        for king in unmoved & self.castles.king_cells {
            for castle in self.castles.of_king_on(king) {
                if unmoved.contains(castle.cells.rook) && self.has_men_for(pos, castle) {
                    unpaired &= !castle.cells.origins();
                }
            }
        }

        for cell in unpaired {
            let man = pos.at(cell);
            let awaits_a_rook = self
                .spec
                .castling
                .as_ref()
                .is_some_and(|castling| castling.rooks_return && man.kind() == castling.king);
            if !awaits_a_rook && !self.tables.move_table(man).needs_unmoved && !self.can_gate(pos, man) {
                pos.set_flag(cell, Flag::Unmoved, false);
            }
        }
    }

    /// Whether a man could yet bring another in, if it is unmoved.
    fn can_gate(&self, pos: &Position<W>, man: Man) -> bool {
        let spec = &self.spec;
        let may_hold_men = pos.holds_men(man.army()) || spec.captives != Captives::Lost || self.has_hook(Hooks::DROPS);
        spec.has_gates && may_hold_men && spec.rights_by_file.contains(man.kind())
    }
}
