//! Seats: whose men are whose, and who moves next. With two seats all of it is plain.

use super::{Hooks, Outcome, Ruleset};
use crate::board::{Army, Cells};
use crate::cpu::{rarely, tuned};
use crate::piece::Flag;
use crate::position::{MoveClass, Position};

impl<const W: usize> Ruleset<W> {
    /// Whether there are more than two seats.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        W > 1 && rarely(self.spec.board.is_crowded())
    }

    /// The men that a seat moves.
    #[inline(always)]
    pub fn men_of(&self, pos: &Position<W>, seat: Army) -> Cells<W> {
        if self.is_crowded() { armies_where(pos, |army| pos.seats().commander(army) == seat) } else { pos.army(seat) }
    }

    /// The men that a seat may capture and must beware of.
    #[inline(always)]
    pub fn foes_of(&self, pos: &Position<W>, seat: Army) -> Cells<W> {
        if !self.is_crowded() {
            return pos.army(seat.opponent());
        }
        let (seats, side) = (pos.seats(), self.spec.side_of(seat));
        armies_where(pos, |army| self.spec.side_of(seats.commander(army)) != side && !seats.frozen[army])
    }

    /// The seats that are still in the game.
    #[inline(always)]
    pub fn survivors(&self, pos: &Position<W>) -> impl Iterator<Item = Army> + Clone + use<W> {
        let seats = pos.seats();
        self.spec.board.armies().filter(move |&seat| !seats.is_out(seat))
    }

    /// How many turns make a round.
    #[inline(always)]
    pub fn seat_count(&self, pos: &Position<W>) -> u16 {
        if self.is_crowded() { self.survivors(pos).count() as u16 } else { 2 }
    }

    #[inline(always)]
    pub fn next_seat(&self, pos: &Position<W>) -> Army {
        let seat = pos.turn.seat;
        if !self.is_crowded() {
            return seat.opponent();
        }
        let mut survivors = self.survivors(pos);
        survivors.clone().find(|&next| next > seat).or_else(|| survivors.next()).unwrap_or(seat)
    }

    /// Follows a step that has been found legal with what it does to the other seats: skips, mates and take-overs.
    #[inline(always)]
    pub fn hand_over(&self, after: &mut Position<W>, mover: Army) {
        if W > 1 && self.has_hook(Hooks::HAND_OVER) {
            self.rules_with(Hooks::HAND_OVER).iter().for_each(|rule| rule.hand_over(self, after, mover));
        }
    }

    /// `has_step`, in a game that is not over. It is asked after every step, so the usual answer comes quickly.
    pub fn can_move(&self, pos: &Position<W>) -> bool {
        tuned(
            #[inline(always)]
            || self.has_harmless_push(pos),
        ) || self.has_step(pos)
    }

    /// Whether the seat is not in check, and has a pawn move that can uncover neither its king nor its partner's.
    #[inline(always)]
    fn has_harmless_push(&self, pos: &Position<W>) -> bool {
        let (seat, tables) = (pos.turn.seat, &self.tables);
        let (foes, shifts) = (self.foes_of(pos, seat), &tables.pawns[seat]);
        let mut pawns = pos.army(seat) & pos.of_class(MoveClass::Pawn) & !shifts.near_promotion;
        for king in pos.flagged(Flag::Royal) & !foes {
            let has_odd_foe = (foes & pos.of_class(MoveClass::Odd)).intersects(tables.odd_posts[king]);
            pawns = (pawns & !tables.sliders.open(0, king) & !tables.sliders.open(1, king)).when(!has_odd_foe);
        }
        shifts.volleys().any(|volley| volley.push.of(pawns).intersects(!pos.occupied()))
            && pos.royal(seat).is_none_or(|king| tables.attackers(pos, king, foes, pos.occupied()).is_empty())
    }

    /// Passes over the seat to move.
    pub fn skip_turn(&self, pos: &mut Position<W>) {
        pos.halfmove_clock = pos.halfmove_clock.saturating_add(1);
        self.end_turn(pos);
    }

    /// The outcome in which the seats that are still in the game share the point.
    pub fn shared(&self, pos: &Position<W>, reason: &'static str) -> Outcome {
        Outcome::among(self.spec.sides(), |side| !pos.seats().is_out(side), reason)
    }
}

#[inline(always)]
fn armies_where<const W: usize>(pos: &Position<W>, test: impl Fn(Army) -> bool) -> Cells<W> {
    let men = |army: u8| pos.army(Army(army)).when(test(Army(army)));
    men(0) | men(1) | men(2) | men(3)
}
