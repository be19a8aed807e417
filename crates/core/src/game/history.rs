//! The positions of one game, for one board class.

use crate::position::{Position, Step};
use crate::ruleset::{Outcome, Ruleset, StepError};
use crate::umpire::Testimony;
use std::sync::Arc;

/// The longest game that is read. Each step keeps a position.
pub const MAX_STEPS: usize = 100_000;

/// A game already has `MAX_STEPS` steps.
#[derive(Debug, thiserror::Error)]
#[error("a game has at most {MAX_STEPS} steps")]
pub struct GameTooLong;

/// A `History` of whichever board class its game needs: up to 64, 128 or 256 cells.
#[derive(Clone)]
pub enum AnyHistory {
    Small(Box<History<1>>),
    Medium(Box<History<2>>),
    Large(Box<History<4>>),
}

/// Evaluates one expression for whichever class a history has.
#[macro_export]
macro_rules! with_history {
    ($any:expr, $history:ident => $body:expr) => {
        match $any {
            $crate::game::AnyHistory::Small($history) => $body,
            $crate::game::AnyHistory::Medium($history) => $body,
            $crate::game::AnyHistory::Large($history) => $body,
        }
    };
}

pub use with_history;

impl AnyHistory {
    /// The history, if it is of that class.
    pub fn of_class<const W: usize>(&self) -> Option<&History<W>> {
        let history: &dyn std::any::Any = with_history!(self, history => &**history);
        history.downcast_ref()
    }
}

/// The present position and all that came before it, for one board class.
#[derive(Clone)]
pub struct History<const W: usize> {
    pub rules: Arc<Ruleset<W>>,
    pub now: Position<W>,
    /// Each earlier position, with the step that was played in it.
    pub past: Vec<(Position<W>, Step)>,
    /// All that is known of a game whose umpire is outside this program. Then `now` has one side's men alone.
    pub testimony: Option<Testimony<W>>,
}

impl<const W: usize> History<W> {
    pub fn new(rules: &Arc<Ruleset<W>>) -> Self {
        Self { rules: rules.clone(), now: rules.start, past: Vec::new(), testimony: None }
    }

    /// Forgets the past, and begins again at `pos`.
    pub fn start_from(&mut self, pos: Position<W>) {
        self.now = pos;
        self.testimony = None;
        self.past.clear();
    }

    /// Plays a legal step. `Step::NONE` lets the turn go by.
    pub fn play(&mut self, step: Step) {
        self.past.push((self.now, step));
        self.now = if step == Step::NONE { self.rules.pass(&self.now) } else { self.rules.play(&self.now, step) };
    }

    /// Refuses a game that is as long as one may be.
    pub(super) fn ensure_room(&self) -> Result<(), GameTooLong> {
        if self.past.len() < MAX_STEPS { Ok(()) } else { Err(GameTooLong) }
    }

    /// Plays all the steps of a text, or none.
    pub(super) fn play_text(&mut self, text: &str) -> Result<(), StepError> {
        let played = self.past.len();
        let words = text.split(|c: char| c == ',' || c.is_whitespace()).map(without_move_number);
        for word in words.filter(|word| !word.is_empty()) {
            if let Err(error) = self.play_word(word) {
                self.go_back_to(played);
                return Err(error);
            }
        }
        Ok(())
    }

    fn play_word(&mut self, word: &str) -> Result<(), StepError> {
        self.ensure_room().map_err(|error| StepError::new(word, error))?;
        let step = self.rules.read_step(&self.now, word)?;
        self.play(step);
        Ok(())
    }

    /// Takes back the last step, and all before it that were played in a turn of the same seat.
    /// Returns whether there was a step.
    pub(super) fn take_back_turn(&mut self) -> bool {
        let Some((last, _)) = self.past.last() else { return false };
        let seat = last.turn.seat;
        let steps_in_turn = self.past.iter().rev().take_while(|(pos, _)| pos.turn.seat == seat).count();
        self.go_back_to(self.past.len() - steps_in_turn);
        true
    }

    /// Takes back all but the first `played` steps.
    pub fn go_back_to(&mut self, played: usize) {
        if let Some((pos, _)) = self.past.drain(played..).next() {
            self.now = pos;
        }
    }

    /// A copy that ends after the first `played` steps.
    pub(super) fn until(&self, played: usize) -> Self {
        Self {
            rules: self.rules.clone(),
            now: *self.after(played),
            past: self.past[..played].into(),
            testimony: self.testimony.clone(),
        }
    }

    /// The position after a step, with no past.
    pub(super) fn branch(&self, step: Step) -> Self {
        let now = self.rules.play(&self.now, step);
        Self { rules: self.rules.clone(), now, past: Vec::new(), testimony: None }
    }

    /// The position after the first `played` steps.
    pub fn after(&self, played: usize) -> &Position<W> {
        self.past.get(played).map_or(&self.now, |(pos, _)| pos)
    }

    /// Whether the step after the first `played` begins a turn, or is another seat's than the one before.
    pub fn begins_turn(&self, played: usize) -> bool {
        let pos = self.after(played);
        played == 0 || self.rules.is_between_turns(pos) || self.after(played - 1).turn.to_act() != pos.turn.to_act()
    }

    /// The result, if the game is over by its rules.
    pub fn outcome(&self) -> Option<Outcome> {
        self.rules.outcome(&self.now, &self.past)
    }

    /// Splits a line from the present position into what each seat plays in one go.
    pub fn turns<'a>(&self, mut steps: &'a [Step]) -> Vec<&'a [Step]> {
        // A line cannot be played out on a board that lacks the other side.
        if self.testimony.is_some() {
            return steps.chunks(1).collect();
        }

        let mut pos = self.now;
        let mut turns = Vec::new();
        while !steps.is_empty() {
            let (turn, rest) = steps.split_at(self.rules.turn_length(&pos, steps));
            for &step in turn {
                pos = self.rules.play(&pos, step);
            }
            turns.push(turn);
            steps = rest;
        }
        turns
    }
}

/// `e4` for `1.e4`.
fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
