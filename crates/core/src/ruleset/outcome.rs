//! How a game ends.

use super::{Cycle, Hooks, Ruleset};
use crate::board::{Army, MAX_ARMIES, PerArmy};
use crate::position::{Position, Slot, Step};
use std::fmt;

/// The whole point, in parts that halves, thirds and quarters divide.
pub const WHOLE: u8 = 12;

/// The words for a side's share in a variant file.
pub const RESULTS: [(&str, u8); 3] = [("win", WHOLE), ("draw", WHOLE / 2), ("loss", 0)];

/// The result of a finished game. It prints as `1-0 {checkmate}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Each side's part of the `WHOLE`.
    shares: PerArmy<u8>,
    /// How many sides share the point. Partners are one side.
    sides: u8,
    pub reason: &'static str,
}

impl Outcome {
    /// `seat` gets `share`, and its opponent the rest.
    pub fn split(seat: Army, share: u8, reason: &'static str) -> Self {
        let mut shares = [WHOLE - share, WHOLE - share, 0, 0];
        shares[seat.index() % 2] = share;
        Self { shares, sides: 2, reason }
    }

    /// The sides that pass a test share the point equally.
    pub fn among(sides: u8, is_winner: impl Fn(Army) -> bool, reason: &'static str) -> Self {
        let winners: [bool; MAX_ARMIES] =
            std::array::from_fn(|side| side < sides.into() && is_winner(Army(side as u8)));
        let count = winners.iter().filter(|&&wins| wins).count() as u8;
        let shares = winners.map(|wins| if wins { WHOLE / count } else { 0 });
        Self { shares, sides, reason }
    }

    pub fn win(seat: Army, reason: &'static str) -> Self {
        Self::split(seat, WHOLE, reason)
    }

    pub fn loss(seat: Army, reason: &'static str) -> Self {
        Self::split(seat, 0, reason)
    }

    pub fn draw(reason: &'static str) -> Self {
        Self::split(Army::WHITE, WHOLE / 2, reason)
    }

    /// A win for the seat that has met a goal, or a draw if both have.
    pub fn first_to(has_met: impl Fn(Army) -> bool, reason: &'static str) -> Option<Self> {
        match (has_met(Army::WHITE), has_met(Army::BLACK)) {
            (false, false) => None,
            (true, false) => Some(Self::win(Army::WHITE, reason)),
            (false, true) => Some(Self::win(Army::BLACK, reason)),
            (true, true) => Some(Self::draw(reason)),
        }
    }

    /// The part of the `WHOLE` that a seat's side gets.
    pub fn share(&self, seat: Army) -> u8 {
        self.shares[usize::from(seat.0 % self.sides)]
    }

    /// The shares alone, such as `3/4-1/4`.
    pub fn score(&self) -> String {
        self.shares.map(share_text)[..self.sides.into()].join("-")
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {{{}}}", self.score(), self.reason)
    }
}

/// A share as a fraction in lowest terms.
pub fn share_text(share: u8) -> String {
    let divides_both = |divisor: &u8| share.is_multiple_of(*divisor) && WHOLE.is_multiple_of(*divisor);
    let divisor = (1..=WHOLE).rev().find(divides_both).unwrap_or(1);
    let numerator = share / divisor;
    let denominator = WHOLE / divisor;
    if denominator == 1 { numerator.to_string() } else { format!("{numerator}/{denominator}") }
}

impl<const W: usize> Ruleset<W> {
    /// The outcome of a position that has no legal step.
    pub fn ending(&self, pos: &Position<W>) -> Outcome {
        self.break_tie(pos, self.ending_before_tiebreak(pos))
    }

    pub(super) fn ending_before_tiebreak(&self, pos: &Position<W>) -> Outcome {
        let by_rule = self.verdict(pos).or_else(|| self.rules.iter().find_map(|rule| rule.stuck(self, pos)));
        if let Some(outcome) = by_rule {
            return outcome;
        }

        let seat = pos.turn.seat;
        if self.in_check(pos, seat) {
            Outcome::split(seat, self.spec.checkmate_share, "checkmate")
        } else {
            Outcome::split(seat, self.spec.stalemate_share, "stalemate")
        }
    }

    /// The outcome, if the game is over. `past` has each earlier position, with the step that was played in it.
    pub fn outcome(&self, pos: &Position<W>, past: &[(Position<W>, Step)]) -> Option<Outcome> {
        if !self.has_step(pos) {
            return Some(self.ending(pos));
        }
        if !self.is_between_turns(pos) {
            return None;
        }

        if self.is_dead(pos) {
            return Some(self.drawn(pos, "insufficient material"));
        }
        if let Some(times) = self.spec.repetitions
            && let Some(cycle) = Cycle::find(self, past, pos, times)
        {
            return Some(self.repetition(&cycle));
        }
        self.lacks_progress(pos).then(|| self.drawn(pos, "no progress"))
    }

    /// The outcome of a game that ends by repetition.
    pub fn repetition(&self, cycle: &Cycle<W>) -> Outcome {
        let by_rule = self.rules_with(Hooks::REPETITION).iter().find_map(|rule| rule.repetition(self, cycle));
        by_rule.unwrap_or_else(|| self.drawn(cycle.now, "repetition"))
    }

    /// The outcome of a draw by the rules, which a tiebreak may yet decide.
    pub fn drawn(&self, pos: &Position<W>, reason: &'static str) -> Outcome {
        self.break_tie(pos, self.shared(pos, reason))
    }

    fn break_tie(&self, pos: &Position<W>, outcome: Outcome) -> Outcome {
        if outcome.share(Army::WHITE) != WHOLE / 2 {
            return outcome;
        }
        self.rules_with(Hooks::TIEBREAK).iter().find_map(|rule| rule.break_tie(self, pos)).unwrap_or(outcome)
    }

    /// The outcome in which the seats that are still in the game share the point.
    pub fn shared(&self, pos: &Position<W>, reason: &'static str) -> Outcome {
        Outcome::among(self.spec.sides(), |side| !pos.seats().is_out(side), reason)
    }

    /// The outcome that a slot records as the set of seats that share the point, or `None` while the set is empty.
    /// The two reasons are for a win and for a draw.
    #[inline(always)]
    pub fn outcome_in_slot(
        &self,
        pos: &Position<W>,
        winners: Slot,
        [won, drawn]: [&'static str; 2],
    ) -> Option<Outcome> {
        if pos.slot(winners) == 0 {
            return None;
        }

        let is_winner = |side: Army| {
            self.spec.board.armies().any(|seat| self.spec.side_of(seat) == side && pos.has_seat_in(winners, seat))
        };
        let reason = if is_winner(Army::WHITE) == is_winner(Army::BLACK) { drawn } else { won };
        Some(Outcome::among(self.spec.sides(), is_winner, reason))
    }

    /// Whether the fifty-move rule, or what the variant has in its place, draws the game.
    #[inline(always)]
    pub fn lacks_progress(&self, pos: &Position<W>) -> bool {
        self.spec.no_progress.is_some_and(|turns| pos.halfmove_clock >= self.seat_count(pos) * turns)
            || self.rules_with(Hooks::LACKS_PROGRESS).iter().any(|rule| rule.lacks_progress(self, pos))
    }

    /// Whether a rule's verdict has ended the game.
    #[inline(always)]
    pub fn is_over(&self, pos: &Position<W>) -> bool {
        self.verdict(pos).is_some()
    }

    /// The outcome with which a rule ends the game, whatever steps are left.
    #[inline(always)]
    pub(super) fn verdict(&self, pos: &Position<W>) -> Option<Outcome> {
        if !self.has_hook(Hooks::VERDICT) || pos.turn.is_placing || (pos.turn.made > 0 && self.spec.has_split_moves) {
            return None;
        }
        self.rules_with(Hooks::VERDICT).iter().find_map(|rule| rule.verdict(self, pos))
    }
}
