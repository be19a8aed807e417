//! The steps that have been played.

use super::{AnyHistory, Game, with_history};
use crate::position::{Step, Tag};
use std::ops::Range;

impl Game {
    /// How many there are.
    pub fn played(&self) -> usize {
        with_history!(&self.history, history => history.past.len())
    }

    /// Refuses a game that is as long as one may be.
    pub fn ensure_room(&self) -> Result<(), super::GameTooLong> {
        with_history!(&self.history, history => history.ensure_room())
    }

    /// Makes room for so many more.
    pub fn reserve(&mut self, steps: usize) {
        with_history!(&mut self.history, history => history.past.reserve(steps));
    }

    pub fn steps_in(&self, range: Range<usize>) -> Vec<Step> {
        with_history!(&self.history, history => history.past[range].iter().map(|&(_, step)| step).collect())
    }

    /// Whether the step after so many begins a turn, or is another seat's.
    pub fn begins_turn(&self, played: usize) -> bool {
        with_history!(&self.history, history => history.begins_turn(played))
    }

    /// The turns since so many steps had been played. The last may not be whole.
    pub fn turns_since(&self, played: usize) -> Vec<Range<usize>> {
        let ends = (played + 1..=self.played()).filter(|&end| end == self.played() || self.begins_turn(end));
        ends.scan(played, |start, end| Some(std::mem::replace(start, end)..end)).collect()
    }

    /// The turns in which a seat has chosen something, less their rolls.
    pub fn choices(&self) -> Vec<Range<usize>> {
        let steps = self.steps_in(0..self.played());
        let choice = |turn: Range<usize>| turn.start + usize::from(steps[turn.start].tag() == Tag::Roll)..turn.end;
        self.turns_since(0)
            .into_iter()
            .map(choice)
            .filter(|turn| !turn.is_empty() && !steps[turn.clone()].contains(&Step::NONE))
            .collect()
    }

    pub fn start_of_last_turn(&self) -> usize {
        (0..self.played()).rev().find(|&played| self.begins_turn(played)).unwrap_or(0)
    }

    pub fn go_back_to(&mut self, played: usize) {
        with_history!(&mut self.history, history => history.go_back_to(played));
    }

    /// The game when so many steps had been played.
    pub fn as_after(&self, played: usize) -> Self {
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

    /// Returns whether there was a turn to take back.
    pub fn take_back_turn(&mut self) -> bool {
        with_history!(&mut self.history, history => history.take_back_turn())
    }

    /// The position that the steps start from, unless it is the game's own start.
    pub fn set_up(&self) -> Option<String> {
        let [first, usual] = with_history!(&self.history, history => [history.after(0), &history.rules.start].map(|pos| history.rules.fen(pos)));
        (first != usual || self.variant.spec().is_shuffled()).then_some(first)
    }
}
