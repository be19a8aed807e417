//! Generating the castling steps.

use super::{Castle, Wing};
use crate::board::{Cell, Cells};
use crate::movegen::Sink;
use crate::piece::Flag;
use crate::position::{MoveClass, Position, Step, Tag};
use crate::ruleset::{Hooks, Ruleset, Scope};

impl<const W: usize> Ruleset<W> {
    /// Gives the castling steps of a scope. The king is already known to be `safe` on some cells.
    #[inline(always)]
    pub(in crate::ruleset) fn castlings(
        &self,
        pos: &Position<W>,
        scope: &Scope<W>,
        safe: Cells<W>,
        sink: &mut impl Sink<W>,
    ) {
        if !scope.specials || scope.in_check() {
            return;
        }

        let unmoved = pos.flagged(Flag::Unmoved) & pos.army(pos.turn.seat);
        for king in unmoved & self.castles.king_cells {
            for castle in self.castles.of_king_on(king) {
                let may_be_clear = !castle.clear.intersects(pos.occupied()) || self.has_hook(Hooks::VIEWS);
                if may_be_clear && unmoved.contains(castle.cells.rook) && self.may_castle(pos, scope, castle, safe) {
                    sink.one(Step::new(Tag::Castle, king, castle.cells.king_to, castle.cells.rook));
                }
            }
        }
    }

    /// Where the rook of a castling step lands.
    pub fn rook_target(&self, step: Step) -> Cell {
        self.castles.of_step(step).map_or(step.via(), |castle| castle.cells.rook_to)
    }

    /// The wing on which a step castles, if it does: 0 for the king's side and 1 for the queen's.
    pub fn castling_wing(&self, step: Step) -> Option<usize> {
        if step.tag() != Tag::Castle {
            return None;
        }
        self.castles.of_step(step).map(|castle| castle.wing)
    }

    #[inline(always)]
    fn may_castle(&self, pos: &Position<W>, scope: &Scope<W>, castle: &Castle<W>, safe: Cells<W>) -> bool {
        let Wing { king, rook, king_to, .. } = castle.cells;
        let occupied = pos.occupied();
        let is_plain =
            !scope.has_doubts() && !self.has_hook(Hooks::CHECK) && !occupied.intersects(pos.of_class(MoveClass::Odd));
        if !(castle.is_simple && is_plain && scope.royal == Some(king)) {
            return self.may_castle_slow(pos, castle, scope.movers, scope.royal, scope.has_doubts());
        }

        let foes = self.foes_of(pos, castle.army);
        let blockers = occupied ^ Cells::one(king);
        for cell in (castle.transit | Cells::one(king_to)) & !safe {
            if self.tables.attackers(pos, cell, foes, blockers).any() {
                return false;
            }
        }
        (scope.movers.contains(king) || scope.movers.contains(rook)) && self.has_men_for(pos, castle)
    }

    /// `may_castle` in general. A step that `is_in_doubt` will be played, so the king's target is not looked at here.
    #[cold]
    fn may_castle_slow(
        &self,
        pos: &Position<W>,
        castle: &Castle<W>,
        movers: Cells<W>,
        royal: Option<Cell>,
        is_in_doubt: bool,
    ) -> bool {
        let Wing { king, king_to, .. } = castle.cells;
        let origins = castle.cells.origins();
        let targets = castle.cells.targets();

        let view = self.views(pos).and_then(|views| views.into_iter().find(|view| view.men.contains(king)));
        let obstacles = pos.occupied() & view.map_or(Cells::ALL, |view| view.solid | targets);
        if castle.clear.intersects(obstacles) || !movers.intersects(origins) || !self.has_men_for(pos, castle) {
            return false;
        }
        if royal != Some(king) {
            return true;
        }

        let is_safe = |cell, blockers| self.checkers_on(pos, castle.army, king, cell, blockers).is_empty();
        let without_king = pos.occupied() ^ Cells::one(king);
        let after_castling = (pos.occupied() & !origins) | targets;
        castle.transit.iter().all(|cell| is_safe(cell, without_king))
            && (is_in_doubt || is_safe(king_to, after_castling))
    }
}
