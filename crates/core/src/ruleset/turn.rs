//! Beginning and ending turns.

use super::{Hooks, Ruleset};
use crate::board::Army;
use crate::position::{Position, Step, Turn};

impl<const W: usize> Ruleset<W> {
    /// Sets up a turn of `seat`. With no `previous` turn, it is the one that a plain FEN implies.
    pub fn begin_turn(&self, pos: &mut Position<W>, seat: Army, previous: Option<Turn>) {
        pos.turn = Turn::of(seat);
        for rule in self.rules_with(Hooks::BEGIN_TURN) {
            rule.begin_turn(self, pos, previous);
        }
    }

    /// Gives the turn to the next seat.
    #[inline(always)]
    pub fn end_turn(&self, pos: &mut Position<W>) {
        let next = self.next_seat(pos);
        // Branch-free, since this runs at every node.
        let completes_round = next <= pos.turn.seat;
        pos.number = pos.number.saturating_add(u16::from(completes_round));

        if self.has_hook(Hooks::BEGIN_TURN) {
            self.begin_turn(pos, next, Some(pos.turn));
        } else {
            pos.turn = Turn::of(next);
        }
        if !pos.ep_targets.is_empty() {
            self.prune_ep_targets(pos);
        }
    }

    /// Forfeits the rest of the turn if the opponent is in check.
    pub fn end_turn_on_check(&self, pos: &mut Position<W>) {
        if pos.turn.left() > 0 && self.in_check(pos, pos.turn.seat.opponent()) {
            pos.turn.made = pos.turn.length;
        }
    }

    /// Which of two seats made the last move.
    #[inline]
    pub fn last_mover(&self, pos: &Position<W>) -> Army {
        if pos.turn.made > 0 { pos.turn.seat } else { pos.turn.seat.opponent() }
    }

    /// Passes over the seat to move.
    pub fn skip_turn(&self, pos: &mut Position<W>) {
        pos.halfmove_clock = pos.halfmove_clock.saturating_add(1);
        self.end_turn(pos);
    }

    /// The position after a null move: the seat lets its whole turn go by.
    pub fn pass(&self, before: &Position<W>) -> Position<W> {
        let mut pos = *before;
        self.end_turn(&mut pos);
        self.hand_over(&mut pos, before.turn.seat);
        pos
    }

    /// Whether nothing has happened in this turn yet. Only then are the counting draws judged.
    #[inline(always)]
    pub fn is_between_turns(&self, pos: &Position<W>) -> bool {
        let first_actor = if self.spec.has_chance { None } else { Some(pos.turn.seat) };
        pos.turn.made == 0 && !pos.turn.is_placing && pos.turn.actor == first_actor
    }

    /// Whether the next move is provisional: another seat will confirm or cancel it with one of the `Answers`.
    #[inline(always)]
    pub fn is_provisional(&self, pos: &Position<W>) -> bool {
        self.rules_with(Hooks::INTERCEPT).iter().any(|rule| rule.is_provisional(pos)) && !pos.turn.is_placing
    }

    /// How many of `steps` the seat to act plays, its roll included, before another seat or another roll is due.
    pub fn turn_length(&self, start: &Position<W>, steps: &[Step]) -> usize {
        let actor = Some(start.turn.to_act());
        let mut pos = *start;
        for (index, &step) in steps.iter().enumerate() {
            pos = self.play(&pos, step);
            if pos.turn.actor != actor {
                return index + 1;
            }
        }
        steps.len()
    }
}
