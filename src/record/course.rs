//! The positions of one game, for one board class.

use crate::board::Army;
use crate::eval::Evaluator;
use crate::game::{Game, Outcome, StepError};
use crate::hidden::{self, Testimony};
use crate::net::Weights;
use crate::position::{Position, Step};
use crate::search::{Engine, Limits, Report, Signals, Task};
use std::sync::Arc;

/// The longest game that is read. Each step keeps a position.
pub const MOST_STEPS: usize = 100_000;

#[derive(Clone)]
pub struct Course<const W: usize> {
    pub evaluator: Arc<Evaluator<W>>,
    pub now: Position<W>,
    /// Each earlier position, with the step that was played in it.
    pub past: Vec<(Position<W>, Step)>,
    /// All that is known of a game whose umpire is outside this program. Then `now` has one side's men alone.
    pub testimony: Option<Testimony<W>>,
}

impl<const W: usize> Course<W> {
    pub fn new(game: &Arc<Game<W>>, shipped: Option<&Weights>) -> Self {
        let evaluator = Evaluator::with_weights(game, shipped).expect("a test loads every network").into();
        Self { evaluator, now: game.start, past: Vec::new(), testimony: None }
    }

    pub fn game(&self) -> &Game<W> {
        &self.evaluator.game
    }

    pub fn start_from(&mut self, pos: Position<W>) {
        (self.now, self.testimony) = (pos, None);
        self.past.clear();
    }

    /// `Step::NONE` lets the turn go by.
    pub fn play(&mut self, step: Step) {
        self.past.push((self.now, step));
        self.now = if step == Step::NONE { self.game().pass(&self.now) } else { self.game().play(&self.now, step) };
    }

    pub fn ensure_room(&self) -> Result<(), String> {
        if self.past.len() < MOST_STEPS { Ok(()) } else { Err(format!("a game has at most {MOST_STEPS} steps")) }
    }

    /// Plays all the steps of a text, or none.
    pub fn play_text(&mut self, text: &str) -> Result<(), StepError> {
        let played = self.past.len();
        let words = text.split(|c: char| c == ',' || c.is_whitespace()).map(without_number);
        for word in words.filter(|word| !word.is_empty()) {
            let room = self.ensure_room().map_err(|reason| StepError { text: word.into(), reason });
            let step =
                room.and_then(|()| self.game().read_step(&self.now, word)).inspect_err(|_| self.go_back_to(played))?;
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
        let (evaluator, testimony) = (self.evaluator.clone(), self.testimony.clone());
        Self { evaluator, now: *self.after(played), past: self.past[..played].into(), testimony }
    }

    /// The position when so many steps had been played.
    pub fn after(&self, played: usize) -> &Position<W> {
        self.past.get(played).map_or(&self.now, |(pos, _)| pos)
    }

    /// Whether the step after so many begins a turn, or is another seat's.
    pub fn begins_turn(&self, played: usize) -> bool {
        let pos = self.after(played);
        played == 0 || self.game().is_between_turns(pos) || self.after(played - 1).turn.to_act() != pos.turn.to_act()
    }

    /// Takes in a line from an umpire: its first word, and the rest.
    pub fn hear(&mut self, seat: Army, event: &str, text: &str) -> Result<(), String> {
        let game = &self.evaluator.game;
        match &mut self.testimony {
            _ if event == "start" => self.testimony = Some(Testimony::start(game, seat, text)?),
            Some(testimony) => testimony.hear(game, event, text)?,
            None => return Err("the umpire has not started the game".into()),
        }
        self.now = self.testimony.as_ref().map_or(self.now, |testimony| *testimony.view());
        self.past.clear();
        Ok(())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let repeats = self.past.iter().filter(|(pos, _)| pos.key() == self.now.key()).count();
        self.game().outcome(&self.now, 1 + repeats)
    }

    /// Splits a line from the present position into what each seat plays in one go.
    pub fn turns<'a>(&self, mut steps: &'a [Step]) -> Vec<&'a [Step]> {
        if self.testimony.is_some() {
            return steps.chunks(1).collect();
        }
        let (mut pos, mut turns) = (self.now, Vec::new());
        while !steps.is_empty() {
            let turn;
            (turn, steps) = steps.split_at(self.game().turn_length(&pos, steps));
            pos = turn.iter().fold(pos, |pos, &step| self.game().play(&pos, step));
            turns.push(turn);
        }
        turns
    }

    pub fn think(
        &self,
        engine: &mut Engine,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Report),
    ) -> Report {
        let in_the_dark = match &self.testimony {
            Some(testimony) => Some(hidden::think_blind(&self.evaluator, testimony, engine, limits)),
            None => hidden::think(&self.evaluator, (&self.past, &self.now), engine, limits),
        };
        if let Some(last_word) = in_the_dark {
            report(&last_word);
            return last_word;
        }
        let positions: Vec<&Position<W>> = self.past.iter().map(|(pos, _)| pos).chain([&self.now]).collect();
        let mut keys: Vec<u64> = positions.chunk_by(|a, b| b.is_in_turn_of(a)).map(|turn| turn[0].key()).collect();
        let turn_key = keys.pop().unwrap_or_default();
        engine.think(
            &Task { evaluator: &self.evaluator, root: &self.now, turn_key, earlier_turns: &keys, limits },
            signals,
            report,
        )
    }
}

/// `e4` for `1.e4`.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
