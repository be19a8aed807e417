//! Check: whether a royal man is attacked, as the game's rules understand it.

use super::{Hooks, Probe, Ruleset, Scope};
use crate::board::{Army, Cell, Cells};
use crate::cpu::tuned;
use crate::movegen::Threats;
use crate::piece::Flag;
use crate::position::{MoveClass, Position};

impl<const W: usize> Ruleset<W> {
    pub fn in_check(&self, pos: &Position<W>, seat: Army) -> bool {
        self.checkers(pos, seat).any()
    }

    pub fn checkers(&self, pos: &Position<W>, seat: Army) -> Cells<W> {
        let Some(royal) = pos.royal(seat) else { return Cells::NONE };
        tuned(
            #[inline(always)]
            || self.checkers_on(pos, seat, royal, royal, pos.occupied()),
        )
    }

    /// The men that would check `seat`'s royal man, which stands on `royal`, if it stood on `cell`.
    #[inline(always)]
    pub fn checkers_on(&self, pos: &Position<W>, seat: Army, royal: Cell, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        if self.has_hook(Hooks::CHECK) {
            return self.redefined_checkers(pos, seat, royal, cell, blockers);
        }
        self.tables.attackers(pos, cell, self.foes_of(pos, seat), blockers)
    }

    /// Those of `cells` to which the royal man of the seat to move could go without being in check.
    pub(super) fn safe_cells(&self, pos: &Position<W>, royal: Cell, cells: Cells<W>) -> Cells<W> {
        let lifted = pos.occupied() ^ Cells::one(royal);
        cells.select(|cell| self.checkers_on(pos, pos.turn.seat, royal, cell, lifted).is_empty())
    }

    /// Casts doubt on every step that could give check by itself.
    pub fn doubt_checks(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        let Some(royal) = pos.royal(pos.turn.seat.opponent()) else { return };
        if self.has_hook(Hooks::EFFECT | Hooks::DROPS | Hooks::MOVES)
            || scope.movers.intersects(pos.of_class(MoveClass::Odd))
        {
            return scope.doubt_all();
        }
        let (from, to) = tuned(
            #[inline(always)]
            || self.tables.checking_cells(pos, royal, scope.movers),
        );
        scope.doubt_from |= from;
        scope.doubt_to |= to;
    }

    /// The same where a veto forbids every check. Then most checks need not be played to be ruled out.
    pub fn forbid_checks(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        let doubt_to = scope.doubt_to;
        self.doubt_checks(pos, scope);
        if scope.doubt_to != Cells::ALL && !self.has_hook(Hooks::SHIELDS) {
            scope.spared = pos.royal(pos.turn.seat.opponent());
            scope.doubt_to = doubt_to;
            // Castling is in doubt only if something is, so a king that may castle is.
            scope.doubt_from |= scope.threats.pinned | pos.flagged(Flag::Unmoved) & pos.flagged(Flag::Royal);
        }
    }

    /// What bears on the royal man of the seat to move.
    #[inline(always)]
    pub(super) fn threats(&self, pos: &Position<W>, royal: Cell) -> Threats<W> {
        let (seat, is_redefined) = (pos.turn.seat, self.has_hook(Hooks::CHECK));
        if is_redefined && (self.has_hook(Hooks::SIGHT) || self.is_shielded(pos, seat, royal)) {
            return Threats { checkers: self.checkers(pos, seat), ..Threats::NONE };
        }
        let mut threats = self.tables.threats(pos, royal, self.foes_of(pos, seat));
        if is_redefined && threats.uncertain {
            threats.checkers = self.checkers(pos, seat);
        }
        threats
    }

    fn is_shielded(&self, pos: &Position<W>, seat: Army, cell: Cell) -> bool {
        self.rules_with(Hooks::SHIELDS).iter().any(|rule| rule.shields(self, pos, seat, cell))
    }

    fn redefined_checkers(
        &self,
        pos: &Position<W>,
        seat: Army,
        royal: Cell,
        cell: Cell,
        blockers: Cells<W>,
    ) -> Cells<W> {
        let checkers = self.redefined_attackers(pos, Probe { cell, men: self.foes_of(pos, seat), blockers }, royal);
        checkers.when(checkers.any() && !self.is_shielded(pos, seat, cell))
    }
}
