//! Where the king can be captured instead of checked, the search still treats an attack on it as a check.

use super::score::{Score, WIN};
use super::worker::Worker;
use hensoku_core::board::Army;
use hensoku_core::cpu::rarely;
use hensoku_core::piece::Kinds;
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Probe, Scope};

impl<const W: usize> Worker<'_, W> {
    /// Whether the seat to move must see to a threat to capture its king. With dice that is only a risk.
    #[inline(always)]
    pub(super) fn is_menaced(&self, pos: &Position<W>) -> bool {
        let spec = &self.rules.spec;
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
        let (spec, seat) = (&self.rules.spec, pos.turn.seat);
        let applies =
            spec.profile.vital != Kinds::NONE && !spec.has_chance && spec.answers.is_none() && !scope.compelled;
        let loses = rarely(applies)
            && self.ply > 0
            && after.turn.seat != seat
            && self.is_king_attacked(after, seat)
            && !self.rules.is_over(after);
        loses.then(|| self.frame().height + 2 - WIN)
    }

    fn is_king_attacked(&self, pos: &Position<W>, seat: Army) -> bool {
        let probe = |cell| Probe { cell, men: self.rules.foes_of(pos, seat), blockers: pos.occupied() };
        hensoku_core::cpu::tuned(
            #[inline(always)]
            || self.rules.king_of(pos, seat).is_some_and(|king| self.rules.attackers(pos, probe(king)).any()),
        )
    }
}
