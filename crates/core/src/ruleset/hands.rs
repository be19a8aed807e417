//! How men get into a hand, and where they may come out of it.

use super::{Captives, Hooks, Ruleset};
use crate::board::{Army, Cells};
use crate::piece::{Flag, Kind, Man};
use crate::position::{Gate, Position};

impl<const W: usize> Ruleset<W> {
    /// The kind as which a captured man goes to a hand, if it does.
    #[inline]
    pub fn kind_in_hand(&self, man: Man) -> Option<Kind> {
        let spec = &self.spec;
        let kind = spec.piece(man.kind()).base.unwrap_or(man.kind());
        match spec.captives {
            Captives::Lost => None,
            Captives::Demoted if man.is(Flag::Promoted) => {
                let was = |&pawn: &Kind| spec.piece(pawn).promotion.kinds.contains(man.kind());
                let pawn = spec.kinds().find(was).unwrap_or(kind);
                Some(spec.piece(pawn).base.unwrap_or(pawn))
            }
            Captives::Demoted | Captives::Unchanged => Some(kind),
        }
    }

    /// Hands a man that has left the board to its opponent, in a game where captives change sides.
    #[inline]
    pub fn take_captive(&self, pos: &mut Position<W>, man: Man) {
        if let Some(kind) = self.kind_in_hand(man)
            && !man.is(Flag::Royal)
        {
            pos.add_to_hand(man.army().opponent(), kind, 1);
        }
    }

    /// How many men of a kind an army holds.
    #[inline]
    pub fn count_held(&self, pos: &Position<W>, army: Army, kind: Kind) -> u32 {
        pos.hand(army).get(usize::from(kind)).map_or(0, |&count| count.into())
    }

    /// Those of `cells`, which are empty, on which the seat to move may drop a man of `kind`.
    #[inline(always)]
    pub fn drop_cells(&self, pos: &Position<W>, kind: Kind, cells: Cells<W>) -> Cells<W> {
        let man = Man::new(pos.turn.seat, kind);
        let mut cells = cells & self.drop_zones[man.code()] & !self.full_files(pos, man);
        for rule in self.rules_with(Hooks::DROP_CELLS) {
            cells = rule.drop_cells(self, pos, kind, cells);
        }
        cells
    }

    /// The files that have no room for one more man like this.
    #[inline(always)]
    pub fn full_files(&self, pos: &Position<W>, man: Man) -> Cells<W> {
        let Some(limit) = self.spec.piece(man.kind()).per_file else { return Cells::NONE };
        let alike = pos.of_kind(self.move_classes(), man.kind(), pos.army(man.army()));

        let mut full = Cells::ALL.when(limit == 0);
        for cell in alike {
            let file = self.files[cell];
            full |= file.when(limit == 1 || (file & alike).count() >= limit);
        }
        full
    }

    /// Where a man may be dropped, whatever stands where.
    #[inline]
    pub fn drop_zone(&self, man: Man) -> Cells<W> {
        self.drop_zones[man.code()]
    }

    pub(super) fn find_drop_zone(&self, man: Man) -> Cells<W> {
        let piece = self.spec.piece(man.kind());
        let zone = piece.drop_on.map_or_else(|| self.natural_habitat(man), |cells| cells[man.army()].resized());
        piece.confined_to.map_or(zone, |cells| zone & cells[man.army()].resized())
    }

    /// Brings a man from the mover's hand onto a cell that its move has left.
    #[cold]
    pub(super) fn enter_gate(&self, pos: &mut Position<W>, gate: Gate) {
        let seat = pos.turn.seat;
        pos.add_to_hand(seat, gate.kind, -1);
        pos.put(self.move_classes(), gate.cell, Man::new(seat, gate.kind));
        if !pos.holds_men(seat) {
            self.forget_lost_rights(pos);
        }
    }
}
