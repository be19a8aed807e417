//! Where the king can be captured instead of checked, the search still treats an attack on it as a check. So it does an
//! attack on a *fuse*: a man whose capture would blow the king up.

use super::score::{Score, loss_in};
use super::worker::Worker;
use hensoku_core::board::{Army, Cells};
use hensoku_core::cpu::{rarely, tuned};
use hensoku_core::piece::Kinds;
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Probe, Scope};

impl<const W: usize> Worker<'_, W> {
    /// Whether an attacked king is as good as lost. With dice that is only a risk.
    #[inline]
    fn king_can_fall(&self) -> bool {
        let spec = &self.rules.spec;
        rarely(spec.profile.vital != Kinds::NONE || spec.profile.blasted != Kinds::NONE) && !spec.has_chance
    }

    /// Whether the seat to move must see to a threat to capture its king.
    #[inline(always)]
    pub(super) fn is_king_threatened(&self, pos: &Position<W>) -> bool {
        self.king_can_fall() && !self.is_exact && self.is_king_attacked(pos, pos.turn.seat)
    }

    /// The score of a step in a position that is not calm, if it leaves the king to be captured.
    #[inline(always)]
    pub(super) fn king_loss_score(&self, pos: &Position<W>, scope: &Scope<W>, after: &Position<W>) -> Option<Score> {
        // Where moves are provisional, the capture could be cancelled.
        if !self.king_can_fall() || self.rules.spec.answers.is_some() || scope.compelled || self.ply == 0 {
            return None;
        }
        let seat = pos.turn.seat;
        if after.turn.seat != seat && self.is_king_attacked(after, seat) && !self.rules.is_over(after) {
            // The game ends after this turn and the opponent's.
            return Some(loss_in(self.frame().height + 2));
        }
        None
    }

    fn is_king_attacked(&self, pos: &Position<W>, seat: Army) -> bool {
        let rules = self.rules;
        tuned(
            #[inline(always)]
            || {
                let Some(king) = rules.king_of(pos, seat) else { return false };
                let mut targets = Cells::one(king).when(rules.spec.profile.vital != Kinds::NONE);
                let mut men = rules.foes_of(pos, seat);
                if rules.spec.profile.blasted != Kinds::NONE {
                    targets |= self.evaluator.fuses(pos, king);
                    // A king would go up with its victim.
                    men &= !rules.king_of(pos, seat.opponent()).map_or(Cells::NONE, Cells::one);
                }
                // `Iterator::any` would be compiled outside the kernel, without its instructions.
                for cell in targets {
                    if rules.attackers(pos, Probe { cell, men, blockers: pos.occupied() }).any() {
                        return true;
                    }
                }
                false
            },
        )
    }
}
