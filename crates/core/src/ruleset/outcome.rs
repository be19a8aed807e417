//! How a game ends.

use super::{Hooks, Ruleset};
use crate::board::{Army, MAX_ARMIES, PerArmy};
use crate::position::Position;
use std::fmt;

/// The whole point, in parts that halves, thirds and quarters divide.
pub const WHOLE: u8 = 12;

/// The result of a finished game. It prints as `1-0 {checkmate}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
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
    pub fn among(sides: u8, shares_in_it: impl Fn(Army) -> bool, reason: &'static str) -> Self {
        let winners: [bool; MAX_ARMIES] =
            std::array::from_fn(|side| side < sides.into() && shares_in_it(Army(side as u8)));
        let share = WHOLE / winners.map(u8::from).iter().sum::<u8>().max(1);
        Self { shares: winners.map(|wins| share * u8::from(wins)), sides, reason }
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
        match [Army::WHITE, Army::BLACK].map(has_met) {
            [false, false] => None,
            [true, false] => Some(Self::win(Army::WHITE, reason)),
            [false, true] => Some(Self::win(Army::BLACK, reason)),
            [true, true] => Some(Self::draw(reason)),
        }
    }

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
    let divisor = (1..=WHOLE).rev().find(|&d| share.is_multiple_of(d) && WHOLE.is_multiple_of(d)).unwrap_or(1);
    if divisor == WHOLE { (share / WHOLE).to_string() } else { format!("{}/{}", share / divisor, WHOLE / divisor) }
}

impl<const W: usize> Ruleset<W> {
    /// The outcome of a position that has no legal step.
    pub fn ending(&self, pos: &Position<W>) -> Outcome {
        let seat = pos.turn.seat;
        let by_rule = self.verdict(pos).or_else(|| self.rules.iter().find_map(|rule| rule.stuck(self, pos)));
        by_rule.unwrap_or_else(|| match self.in_check(pos, seat) {
            true => Outcome::loss(seat, "checkmate"),
            false => Outcome::split(seat, self.spec.stalemate_share, "stalemate"),
        })
    }

    /// The outcome, if the game is over. `occurrences` counts this position in the game so far.
    pub fn outcome(&self, pos: &Position<W>, occurrences: usize) -> Option<Outcome> {
        if !self.has_step(pos) {
            return Some(self.ending(pos));
        }
        let reason = match () {
            () if !self.is_between_turns(pos) => return None,
            () if self.is_dead(pos) => "insufficient material",
            () if occurrences >= 3 && self.spec.has_repetition => "repetition",
            () if self.lacks_progress(pos) => "no progress",
            () => return None,
        };
        Some(self.shared(pos, reason))
    }

    /// Whether nothing has happened in this turn yet. Only then are the counting draws judged.
    #[inline(always)]
    pub fn is_between_turns(&self, pos: &Position<W>) -> bool {
        pos.turn.made == 0 && !pos.turn.is_placing && pos.turn.actor == (!self.spec.has_chance).then_some(pos.turn.seat)
    }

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

    #[inline(always)]
    pub(super) fn verdict(&self, pos: &Position<W>) -> Option<Outcome> {
        self.rules_with(Hooks::VERDICT).iter().filter(|_| !pos.turn.is_placing).find_map(|rule| rule.verdict(self, pos))
    }
}
