//! The legality test for steps in doubt: make the step, then look for check and ask the rules that can veto.

use super::{Hooks, Ruleset, Scope};
use crate::board::Cells;
use crate::piece::Flag;
use crate::position::{Position, Step, Tag};

impl<const W: usize> Ruleset<W> {
    /// Whether a candidate is legal, given the position that `make_step` has made of it.
    #[inline(always)]
    pub fn allows(&self, before: &Position<W>, scope: &Scope<W>, step: Step, after: &Position<W>) -> bool {
        !scope.doubts(step) || self.was_legal(before, step, after)
    }

    /// Whether a pseudo-legal step is legal.
    pub fn is_legal(&self, pos: &Position<W>, step: Step) -> bool {
        let is_plain_en_passant = step.tag() == Tag::EnPassant
            && !self.has_hook(Hooks::AFTERMATH | Hooks::CHECK | Hooks::CHECKERS)
            && !pos.at(step.from()).is(Flag::Royal);
        if is_plain_en_passant {
            return self.is_en_passant_safe(pos, step);
        }
        self.was_legal(pos, step, &self.make_step(pos, step))
    }

    /// Judges a capture en passant by the occupancy that it leaves, without making it.
    #[inline(always)]
    fn is_en_passant_safe(&self, pos: &Position<W>, step: Step) -> bool {
        let seat = pos.turn.seat;
        let Some(royal) = pos.royal(seat) else { return true };

        let bystanders = pos.occupied() ^ Cells::one(step.from()) ^ Cells::one(step.via());
        let foes = self.foes_of(pos, seat) & bystanders;
        let blockers = bystanders | Cells::one(step.to());
        self.tables.checkers(pos, royal, foes, blockers).is_empty()
    }

    fn was_legal(&self, before: &Position<W>, step: Step, after: &Position<W>) -> bool {
        // A check that is postponed is judged by trying each next step, which a veto can save.
        if self.postpones_check(after) {
            return !self.is_vetoed(before, step, after) && self.leaves_royal_safe(before, after);
        }
        self.leaves_royal_safe(before, after) && !self.is_vetoed(before, step, after)
    }

    /// Whether a turn can go on after a move that is being settled. One that leaves the mover in check will prove
    /// illegal, and to look beyond it would be to try every series of illegal moves.
    pub fn can_go_on(&self, pos: &Position<W>) -> bool {
        !self.in_check(pos, pos.turn.seat) && self.has_step(pos)
    }

    /// Whether the mover's royal man, if it had one, is still on the board and out of check.
    pub fn leaves_royal_safe(&self, before: &Position<W>, after: &Position<W>) -> bool {
        let seat = before.turn.seat;
        if after.royal(seat).is_none() && (before.royal(seat).is_some() || !self.has_hook(Hooks::CHECKERS)) {
            return before.royal(seat).is_none();
        }
        if self.postpones_check(after) {
            return self.has_step(after);
        }
        !self.in_check(after, seat)
    }

    #[inline]
    pub(super) fn is_vetoed(&self, before: &Position<W>, step: Step, after: &Position<W>) -> bool {
        self.rules_with(Hooks::VETO).iter().any(|rule| rule.vetoes(self, before, step, after))
    }

    /// Whether a rule leaves check unjudged until the next step.
    pub(super) fn postpones_check(&self, pos: &Position<W>) -> bool {
        self.rules_with(Hooks::POSTPONE).iter().any(|rule| rule.postpones_check(pos))
    }
}
