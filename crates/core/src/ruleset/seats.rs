//! Seats: whose men are whose, and who moves next. With two seats, each answer has a fast path.

use super::{Hooks, Ruleset};
use crate::board::{Army, Cells};
use crate::cpu::{rarely, tuned};
use crate::piece::Flag;
use crate::position::{MoveClass, Position};

impl<const W: usize> Ruleset<W> {
    /// Whether there are more than two seats.
    #[inline(always)]
    pub fn is_multiplayer(&self) -> bool {
        W > 1 && rarely(self.spec.board.is_multiplayer())
    }

    /// The men that a seat moves.
    #[inline(always)]
    pub fn men_of(&self, pos: &Position<W>, seat: Army) -> Cells<W> {
        if self.is_multiplayer() {
            armies_where(pos, |army| pos.seats().commander(army) == seat)
        } else {
            pos.army(seat)
        }
    }

    /// The men that a seat may capture and must beware of.
    #[inline(always)]
    pub fn foes_of(&self, pos: &Position<W>, seat: Army) -> Cells<W> {
        if !self.is_multiplayer() {
            return pos.army(seat.opponent());
        }
        let seats = pos.seats();
        let side = self.spec.side_of(seat);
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
        if self.is_multiplayer() { self.survivors(pos).count() as u16 } else { 2 }
    }

    /// The seat whose turn comes after the present one.
    #[inline(always)]
    pub fn next_seat(&self, pos: &Position<W>) -> Army {
        let seat = pos.turn.seat;
        if !self.is_multiplayer() {
            return seat.opponent();
        }
        let mut survivors = self.survivors(pos);
        survivors.clone().find(|&next| next > seat).or_else(|| survivors.next()).unwrap_or(seat)
    }

    /// Follows a legal step with what it does to the other seats, which may be skipped or go out.
    #[inline(always)]
    pub fn hand_over(&self, after: &mut Position<W>, mover: Army) {
        if W > 1 && self.has_hook(Hooks::HAND_OVER) {
            for rule in self.rules_with(Hooks::HAND_OVER) {
                rule.hand_over(self, after, mover);
            }
        }
    }

    /// `has_step`, in a game that is not over. Rules ask this after every step, so it tries a pawn's push first.
    pub fn can_move(&self, pos: &Position<W>) -> bool {
        let has_safe_push = tuned(
            #[inline(always)]
            || self.has_safe_push(pos),
        );
        has_safe_push || self.has_step(pos)
    }

    /// Whether the seat is not in check, and has a pawn move that can uncover neither its king nor its partner's.
    #[inline(always)]
    fn has_safe_push(&self, pos: &Position<W>) -> bool {
        let seat = pos.turn.seat;
        let tables = &self.tables;
        let foes = self.foes_of(pos, seat);
        let shifts = &tables.pawns[seat];

        let mut pawns = pos.army(seat) & pos.of_class(MoveClass::Pawn) & !shifts.near_promotion;
        for king in pos.flagged(Flag::Royal) & !foes {
            let lines = tables.sliders.open(0, king) | tables.sliders.open(1, king);
            let has_odd_foe = (foes & pos.of_class(MoveClass::Odd)).intersects(tables.odd_attack_origins[king]);
            pawns = (pawns & !lines).when(!has_odd_foe);
        }

        let can_push = shifts.shift_groups().any(|volley| volley.push.of(pawns).intersects(!pos.occupied()));
        can_push && pos.royal(seat).is_none_or(|king| tables.attackers(pos, king, foes, pos.occupied()).is_empty())
    }
}

/// The men of the armies that pass a test. Unrolled and branch-free, since games of four ask this at every node.
#[inline(always)]
fn armies_where<const W: usize>(pos: &Position<W>, test: impl Fn(Army) -> bool) -> Cells<W> {
    let men = |army: u8| pos.army(Army(army)).when(test(Army(army)));
    men(0) | men(1) | men(2) | men(3)
}
