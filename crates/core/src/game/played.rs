//! Looking back on the steps that have been played, and going back to them.
//! A point in a game is given as `played`, the number of steps before it.

use super::{AnyHistory, Game, GameTooLong, with_history};
use crate::position::{Step, Tag};
use std::ops::Range;

impl Game {
    /// How many steps have been played.
    pub fn played(&self) -> usize {
        with_history!(&self.history, history => history.past.len())
    }

    /// Refuses a game that is as long as one may be.
    pub fn ensure_room(&self) -> Result<(), GameTooLong> {
        with_history!(&self.history, history => history.ensure_room())
    }

    /// Reserves memory for so many more steps.
    pub fn reserve(&mut self, steps: usize) {
        with_history!(&mut self.history, history => history.past.reserve(steps));
    }

    /// Some of the steps that have been played, by their indices.
    pub fn steps_in(&self, range: Range<usize>) -> Vec<Step> {
        with_history!(&self.history, history => history.past[range].iter().map(|&(_, step)| step).collect())
    }

    /// Whether the step after the first `played` begins a turn, or is another seat's than the one before.
    pub fn begins_turn(&self, played: usize) -> bool {
        with_history!(&self.history, history => history.begins_turn(played))
    }

    /// The turns after the first `played` steps, as ranges of steps. The last may not be whole.
    pub fn turns_since(&self, played: usize) -> Vec<Range<usize>> {
        let mut turns = Vec::new();
        let mut start = played;
        for end in played + 1..=self.played() {
            if end == self.played() || self.begins_turn(end) {
                turns.push(start..end);
                start = end;
            }
        }
        turns
    }

    /// The turns in which a seat has chosen something, less their rolls.
    pub fn choices(&self) -> Vec<Range<usize>> {
        let steps = self.steps_in(0..self.played());
        let mut choices = Vec::new();
        for mut turn in self.turns_since(0) {
            if steps[turn.start].tag() == Tag::Roll {
                turn.start += 1;
            }
            if !turn.is_empty() && !steps[turn.clone()].contains(&Step::NONE) {
                choices.push(turn);
            }
        }
        choices
    }

    /// How many steps came before the turn to which the last step belongs.
    pub fn start_of_last_turn(&self) -> usize {
        (0..self.played()).rev().find(|&played| self.begins_turn(played)).unwrap_or(0)
    }

    /// Takes back all but the first `played` steps.
    pub fn go_back_to(&mut self, played: usize) {
        with_history!(&mut self.history, history => history.go_back_to(played));
    }

    /// A copy of the game that ends after the first `played` steps.
    pub fn truncated(&self, played: usize) -> Self {
        let history = match &self.history {
            AnyHistory::Small(history) => AnyHistory::Small(history.until(played).into()),
            AnyHistory::Medium(history) => AnyHistory::Medium(history.until(played).into()),
            AnyHistory::Large(history) => AnyHistory::Large(history.until(played).into()),
        };
        Self { variant: self.variant.clone(), history }
    }

    /// A game that starts from the position after a legal step.
    pub fn branch(&self, step: Step) -> Self {
        let history = match &self.history {
            AnyHistory::Small(history) => AnyHistory::Small(history.branch(step).into()),
            AnyHistory::Medium(history) => AnyHistory::Medium(history.branch(step).into()),
            AnyHistory::Large(history) => AnyHistory::Large(history.branch(step).into()),
        };
        Self { variant: self.variant.clone(), history }
    }

    /// Takes back the last seat's turn, and returns whether there was one.
    pub fn take_back_turn(&mut self) -> bool {
        with_history!(&mut self.history, history => history.take_back_turn())
    }

    /// The FEN that the steps start from, unless the variant's name says it all.
    pub fn start_fen(&self) -> Option<String> {
        let first = with_history!(&self.history, history => history.rules.fen(history.after(0)));
        let usual = with_history!(&self.history, history => history.rules.fen(&history.rules.start));
        (first != usual || self.variant.spec().is_shuffled()).then_some(first)
    }
}
