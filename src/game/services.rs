//! Questions and actions that several rules share.

use super::{Game, Hooks, Outcome, Scope};
use crate::board::{Army, Cell, Cells};
use crate::piece::Kinds;
use crate::position::{Position, Slot};

impl<const W: usize> Game<W> {
    /// Whether a seat has no man, on the board or in hand, besides those on `cells`.
    #[inline(always)]
    pub fn has_only(&self, pos: &Position<W>, seat: Army, cells: Cells<W>) -> bool {
        !self.men_of(pos, seat).meets(!cells) && pos.held(seat).next().is_none()
    }

    /// Where the man stands whose loss would lose: the royal one, or one of a vital kind.
    #[inline(always)]
    pub fn king_of(&self, pos: &Position<W>, army: Army) -> Option<Cell> {
        let mut vital = self.spec.profile.vital;
        if vital == Kinds::NONE {
            return pos.royal(army);
        }
        vital.find_map(|kind| pos.of_kind(self.roster(), kind, pos.army(army)).first())
    }

    /// The outcome that a slot records as the set of seats that share the point.
    #[inline(always)]
    pub fn decided(&self, pos: &Position<W>, winners: Slot, [won, drawn]: [&'static str; 2]) -> Option<Outcome> {
        (pos.slot(winners) != 0).then(|| {
            let shares = |side: Army| {
                self.spec.board.armies().any(|seat| self.spec.side_of(seat) == side && pos.has_seat_in(winners, seat))
            };
            Outcome::among(
                self.spec.sides(),
                shares,
                if shares(Army::WHITE) == shares(Army::BLACK) { drawn } else { won },
            )
        })
    }

    #[inline(always)]
    pub fn may_be_refused(&self, pos: &Position<W>) -> bool {
        self.rules_with(Hooks::INTERCEPT).iter().any(|rule| rule.may_be_refused(pos))
    }

    /// Leaves only captures in the scope, if one is legal.
    pub fn compel_captures(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        let captures = scope.captures();
        if self.has_step_in(pos, &captures) {
            *scope = Scope { compelled: true, ..captures };
        }
    }

    /// Leaves only the moves and drops of some kinds in the scope.
    pub fn narrow_to_kinds(&self, pos: &Position<W>, scope: &mut Scope<W>, kinds: Kinds) {
        scope.movers = self.of_kinds(pos, kinds, scope.movers);
        scope.droppable = kinds;
    }

    /// Lets the opponent's double steps lapse in mid-turn. The mover's own stay on record.
    pub fn close_en_passant(&self, pos: &mut Position<W>) {
        let own = self.men_of(pos, pos.turn.seat);
        pos.passings.retain(|passing| own.has(passing.victim));
    }

    /// Forfeits the rest of the turn if the opponent is in check.
    pub fn end_turn_on_check(&self, pos: &mut Position<W>) {
        if pos.turn.left() > 0 && self.in_check(pos, pos.turn.seat.opponent()) {
            pos.turn.made = pos.turn.length;
        }
    }
}
