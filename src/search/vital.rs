//! Where the king can be captured instead of checked, the search still treats an attack on it as a check.

use super::score::{Score, WIN};
use super::worker::Worker;
use crate::board::Army;
use crate::cpu::rarely;
use crate::game::{Probe, Scope};
use crate::piece::Kinds;
use crate::position::Position;

impl<const W: usize> Worker<'_, W> {
    /// Whether the seat to move must see to a threat to capture its king. With dice that is only a risk.
    #[inline(always)]
    pub(super) fn is_menaced(&self, pos: &Position<W>) -> bool {
        let spec = &self.game.spec;
        rarely(spec.profile.vital != Kinds::NONE)
            && !spec.has_chance
            && !self.is_exact
            && self.is_king_attacked(pos, pos.turn.seat)
    }

    /// Whether the evaluation means anything here.
    #[inline(always)]
    pub(super) fn is_calm(&self, pos: &Position<W>, scope: &Scope<W>) -> bool {
        !scope.in_check() && !scope.compelled && pos.turn.actor.is_some() && !self.is_menaced(pos)
    }

    /// The score of a step in a position that is not calm, if it leaves the king to be captured.
    #[inline(always)]
    pub(super) fn loses_king(&self, pos: &Position<W>, scope: &Scope<W>, after: &Position<W>) -> Option<Score> {
        let (spec, seat) = (&self.game.spec, pos.turn.seat);
        let applies =
            spec.profile.vital != Kinds::NONE && !spec.has_chance && spec.profile.refusal.is_none() && !scope.compelled;
        let loses = rarely(applies)
            && self.ply > 0
            && after.turn.seat != seat
            && self.is_king_attacked(after, seat)
            && !self.game.is_over(after);
        loses.then(|| self.frame().height + 2 - WIN)
    }

    fn is_king_attacked(&self, pos: &Position<W>, seat: Army) -> bool {
        let probe = |cell| Probe { cell, men: self.game.foes_of(pos, seat), blockers: pos.occupied() };
        crate::cpu::tuned(
            #[inline(always)]
            || self.game.king_of(pos, seat).is_some_and(|king| self.game.attackers(pos, probe(king)).any()),
        )
    }
}
