//! Any number of seats as two camps, so that negamax applies: the root's, and all who are against it.
//!
//! With two seats or two teams that is exact. With three, it is paranoid search, which supposes that the others play
//! together; `best_reply` softens that.

use super::score::Score;
use super::worker::Worker;
use hensoku_core::board::Army;
use hensoku_core::position::Position;

impl<const W: usize> Worker<'_, W> {
    #[inline]
    pub(super) fn is_with_root(&self, seat: Army) -> bool {
        self.rules.spec.side_of(seat) == self.rules.spec.side_of(self.root_seat())
    }

    /// Whether the other camp is to act after a step, so that the score changes sign.
    #[inline(always)]
    pub(super) fn flips(&self, pos: &Position<W>, after: &Position<W>) -> bool {
        if self.rules.is_multiplayer() {
            return self.is_with_root(pos.turn.to_act()) != self.is_with_root(after.turn.to_act());
        }
        pos.turn.to_act() != after.turn.to_act()
    }

    /// Whether the next seat is in the same camp as the one to move.
    #[inline(always)]
    pub(super) fn has_ally_next(&self, pos: &Position<W>) -> bool {
        self.rules.is_multiplayer() && self.is_with_root(pos.turn.seat) == self.is_with_root(self.rules.next_seat(pos))
    }

    /// Centipawns for the camp to act.
    #[inline(always)]
    pub(super) fn evaluate_for_camp(&self, pos: &Position<W>) -> Score {
        if self.rules.is_multiplayer() {
            return self.for_camp(pos, self.evaluator.evaluate_for(pos, self.root_seat()));
        }
        let for_seat = self.evaluator.evaluate(pos);
        if pos.turn.to_act() == pos.turn.seat { for_seat } else { -for_seat }
    }

    /// Turns a score for the root's camp into one for the camp to act.
    #[inline]
    pub(super) fn for_camp(&self, pos: &Position<W>, for_root: Score) -> Score {
        if self.is_with_root(pos.turn.to_act()) { for_root } else { -for_root }
    }
}
