//! The positions of one game, for one board class.

use crate::board::Army;
use crate::position::{Position, Step};
use crate::ruleset::{Outcome, Ruleset, StepError};
use crate::umpire::{Testimony, UmpireError};
use std::sync::Arc;

/// The longest game that is read. Each step keeps a position.
pub const MAX_STEPS: usize = 100_000;

#[derive(Debug, thiserror::Error)]
#[error("a game has at most {MAX_STEPS} steps")]
pub struct GameTooLong;

/// The history of a game of whichever board class it needs.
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

    pub fn start_from(&mut self, pos: Position<W>) {
        (self.now, self.testimony) = (pos, None);
        self.past.clear();
    }

    /// `Step::NONE` lets the turn go by.
    pub fn play(&mut self, step: Step) {
        self.past.push((self.now, step));
        self.now = if step == Step::NONE { self.rules.pass(&self.now) } else { self.rules.play(&self.now, step) };
    }

    pub fn ensure_room(&self) -> Result<(), GameTooLong> {
        if self.past.len() < MAX_STEPS { Ok(()) } else { Err(GameTooLong) }
    }

    /// Plays all the steps of a text, or none.
    pub fn play_text(&mut self, text: &str) -> Result<(), StepError> {
        let played = self.past.len();
        let words = text.split(|c: char| c == ',' || c.is_whitespace()).map(without_number);
        for word in words.filter(|word| !word.is_empty()) {
            let room = self.ensure_room().map_err(|cause| StepError { text: word.into(), reason: cause.to_string() });
            let step =
                room.and_then(|()| self.rules.read_step(&self.now, word)).inspect_err(|_| self.go_back_to(played))?;
            self.play(step);
        }
        Ok(())
    }

    /// Takes back steps until a turn of an earlier seat is about to begin. Returns whether there were any.
    pub fn take_back_turn(&mut self) -> bool {
        let Some(seat) = self.past.last().map(|(pos, _)| pos.turn.seat) else { return false };
        self.go_back_to(self.past.iter().rposition(|(pos, _)| pos.turn.seat != seat).map_or(0, |last| last + 1));
        true
    }

    pub fn go_back_to(&mut self, played: usize) {
        if let Some((pos, _)) = self.past.drain(played..).next() {
            self.now = pos;
        }
    }

    /// A copy that ends when so many steps had been played.
    pub fn until(&self, played: usize) -> Self {
        let (rules, testimony) = (self.rules.clone(), self.testimony.clone());
        Self { rules, now: *self.after(played), past: self.past[..played].into(), testimony }
    }

    /// The position after a step, with no past.
    pub fn branch(&self, step: Step) -> Self {
        let now = self.rules.play(&self.now, step);
        Self { rules: self.rules.clone(), now, past: Vec::new(), testimony: None }
    }

    /// The position when so many steps had been played.
    pub fn after(&self, played: usize) -> &Position<W> {
        self.past.get(played).map_or(&self.now, |(pos, _)| pos)
    }

    /// Whether the step after so many begins a turn, or is another seat's.
    pub fn begins_turn(&self, played: usize) -> bool {
        let pos = self.after(played);
        played == 0 || self.rules.is_between_turns(pos) || self.after(played - 1).turn.to_act() != pos.turn.to_act()
    }

    /// Takes in a line from an umpire: its first word, and the rest.
    pub fn hear(&mut self, seat: Army, event: &str, text: &str) -> Result<(), UmpireError> {
        let rules = &self.rules;
        match &mut self.testimony {
            _ if event == "start" => self.testimony = Some(Testimony::start(rules, seat, text).map_err(UmpireError)?),
            Some(testimony) => testimony.hear(rules, event, text).map_err(UmpireError)?,
            None => return Err(UmpireError("the umpire has not started the game".into())),
        }
        self.now = self.testimony.as_ref().map_or(self.now, |testimony| *testimony.view());
        self.past.clear();
        Ok(())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let repeats = self.past.iter().filter(|(pos, _)| pos.key() == self.now.key()).count();
        self.rules.outcome(&self.now, 1 + repeats)
    }

    /// Splits a line from the present position into what each seat plays in one go.
    pub fn turns<'a>(&self, mut steps: &'a [Step]) -> Vec<&'a [Step]> {
        if self.testimony.is_some() {
            return steps.chunks(1).collect();
        }
        let (mut pos, mut turns) = (self.now, Vec::new());
        while !steps.is_empty() {
            let turn;
            (turn, steps) = steps.split_at(self.rules.turn_length(&pos, steps));
            pos = turn.iter().fold(pos, |pos, &step| self.rules.play(&pos, step));
            turns.push(turn);
        }
        turns
    }
}

/// `e4` for `1.e4`.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
