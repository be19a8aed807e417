//! Check: whether a royal man is attacked, as the game's rules understand it.

use super::{Hooks, Probe, Ruleset};
use crate::board::{Army, Cell, Cells};
use crate::cpu::tuned;
use crate::movegen::Threats;
use crate::piece::Flag;
use crate::position::{MoveClass, Position};

impl<const W: usize> Ruleset<W> {
    pub fn in_check(&self, pos: &Position<W>, seat: Army) -> bool {
        self.checkers(pos, seat).any()
    }

    /// The men that check `seat`'s royal man.
    pub fn checkers(&self, pos: &Position<W>, seat: Army) -> Cells<W> {
        let by_rules = self.checkers_by_rules(pos, seat);
        let Some(royal) = pos.royal(seat) else { return by_rules };
        by_rules
            | tuned(
                #[inline(always)]
                || self.checkers_on(pos, seat, royal, royal, pos.occupied()),
            )
    }

    /// The men that check a seat by attacking men that only a rule makes royal.
    #[inline(always)]
    pub(super) fn checkers_by_rules(&self, pos: &Position<W>, seat: Army) -> Cells<W> {
        let mut checkers = Cells::NONE;
        for rule in self.rules_with(Hooks::CHECKERS) {
            checkers |= rule.checkers(self, pos, seat);
        }
        checkers
    }

    /// The men that would check `seat`'s royal man, which stands on `royal`, if it stood on `cell`.
    #[inline(always)]
    pub fn checkers_on(&self, pos: &Position<W>, seat: Army, royal: Cell, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        if self.has_hook(Hooks::CHECK) {
            return self.redefined_checkers(pos, seat, royal, cell, blockers);
        }
        self.tables.checkers(pos, cell, self.foes_of(pos, seat), blockers)
    }

    /// Those of `cells` to which the royal man of the seat to move could go without being in check.
    pub(super) fn safe_cells(&self, pos: &Position<W>, royal: Cell, cells: Cells<W>) -> Cells<W> {
        let blockers = pos.occupied() ^ Cells::one(royal);
        cells.select(|cell| self.checkers_on(pos, pos.turn.seat, royal, cell, blockers).is_empty())
    }

    /// The checks and pins on the royal man of the seat to move.
    #[inline(always)]
    pub(super) fn threats(&self, pos: &Position<W>, royal: Cell) -> Threats<W> {
        let seat = pos.turn.seat;
        let is_redefined = self.has_hook(Hooks::CHECK);
        if is_redefined && (self.has_hook(Hooks::SIGHT) || self.is_shielded(pos, seat, royal)) {
            return Threats { checkers: self.checkers(pos, seat), ..Threats::NONE };
        }

        let mut threats = self.tables.threats(pos, royal, self.foes_of(pos, seat));
        // Only such men's attacks can a rule take away without putting every step in doubt.
        let suspects = pos.of_class(MoveClass::Odd) | pos.flagged(Flag::Royal);
        if is_redefined && (threats.uncertain || (threats.checkers | threats.pinners).intersects(suspects)) {
            threats.checkers = self.checkers(pos, seat);
            threats.uncertain = true;
        }
        threats
    }

    /// Whether a rule keeps `seat`'s royal man safe on `cell`, whatever attacks it.
    pub(super) fn is_shielded(&self, pos: &Position<W>, seat: Army, cell: Cell) -> bool {
        self.rules_with(Hooks::SHIELDS).iter().any(|rule| rule.shields(self, pos, seat, cell))
    }

    /// `checkers_on`, in a game whose rules change what check is.
    fn redefined_checkers(
        &self,
        pos: &Position<W>,
        seat: Army,
        royal: Cell,
        cell: Cell,
        blockers: Cells<W>,
    ) -> Cells<W> {
        let probe = Probe { cell, men: self.foes_of(pos, seat), blockers };
        let checkers = self.redefined_attackers(pos, probe, royal);
        checkers.when(checkers.any() && !self.is_shielded(pos, seat, cell))
    }
}
