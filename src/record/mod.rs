//! A game in progress, as the front ends see it: the same type for every board class.

mod course;
mod diagram;
mod manual;

use crate::board::Army;
use crate::game::fen::FenError;
use crate::game::{Outcome, StepError};
use crate::position::{Step, Turn};
use crate::search::{Engine, Limits, Random, Report, Signals};
use crate::variant::{AnyGame, Variant};
use course::Course;
use rand::seq::IndexedRandom;
use std::sync::Arc;

#[derive(Clone)]
enum AnyCourse {
    Small(Box<Course<1>>),
    Medium(Box<Course<2>>),
    Large(Box<Course<4>>),
}

/// Evaluates one expression for whichever class the course has.
macro_rules! with {
    ($any:expr, $course:ident => $body:expr) => {
        match $any {
            AnyCourse::Small($course) => $body,
            AnyCourse::Medium($course) => $body,
            AnyCourse::Large($course) => $body,
        }
    };
}

#[derive(Clone)]
pub struct Record {
    pub variant: Arc<Variant>,
    course: AnyCourse,
}

impl Record {
    pub fn new(variant: Variant) -> Self {
        crate::cpu::detect();
        let course = match &variant.game {
            AnyGame::Small(game) => AnyCourse::Small(Course::new(game).into()),
            AnyGame::Medium(game) => AnyCourse::Medium(Course::new(game).into()),
            AnyGame::Large(game) => AnyCourse::Large(Course::new(game).into()),
        };
        Self { variant: Arc::new(variant), course }
    }

    pub fn restart(&mut self) {
        with!(&mut self.course, course => course.start_from(course.game().start));
    }

    /// Starts afresh from a FEN, and returns the warnings about it. After an error the record is as it was.
    pub fn set_fen(&mut self, text: &str) -> Result<Vec<String>, FenError> {
        let mut warnings = Vec::new();
        with!(&mut self.course, course => course.start_from(course.game().read_fen(text, &mut warnings)?));
        Ok(warnings)
    }

    pub fn fen(&self) -> String {
        with!(&self.course, course => course.game().fen(&course.now))
    }

    pub fn diagram(&self) -> String {
        with!(&self.course, course => diagram::draw(course.game(), &course.now))
    }

    /// Plays steps that are separated by spaces or commas. After an error the record is as it was.
    pub fn play_text(&mut self, text: &str) -> Result<(), StepError> {
        with!(&mut self.course, course => course.play_text(text))
    }

    /// Plays legal steps.
    pub fn play(&mut self, steps: &[Step]) {
        with!(&mut self.course, course => steps.iter().for_each(|&step| course.play(step)));
    }

    /// Rolls the dice, if that is due.
    pub fn roll(&mut self, random: &mut Random) -> Option<Step> {
        let rolls = if self.turn().actor.is_none() { self.steps() } else { Vec::new() };
        let roll =
            *rolls.choose_weighted(random, |&roll| with!(&self.course, course => course.game().odds(roll))).ok()?;
        self.play(&[roll]);
        Some(roll)
    }

    /// Returns whether there was a turn to take back.
    pub fn take_back_turn(&mut self) -> bool {
        with!(&mut self.course, course => course.take_back_turn())
    }

    pub fn steps(&self) -> Vec<Step> {
        with!(&self.course, course => course.game().steps(&course.now))
    }

    pub fn read_step(&self, text: &str) -> Result<Step, StepError> {
        with!(&self.course, course => course.game().read_step(&course.now, text))
    }

    pub fn step_text(&self, step: Step) -> String {
        with!(&self.course, course => course.game().step_text(step).to_string())
    }

    /// `O-O` or `O-O-O`, if the step castles.
    pub fn castling_sign(&self, step: Step) -> Option<&'static str> {
        with!(&self.course, course => course.game().castling_sign(step))
    }

    /// Splits a line from the present position into turns.
    pub fn turns<'a>(&self, steps: &'a [Step]) -> Vec<&'a [Step]> {
        with!(&self.course, course => course.turns(steps))
    }

    /// Each turn of a line, with its steps joined by commas.
    pub fn turn_texts(&self, steps: &[Step]) -> Vec<String> {
        let text = |turn: &&[Step]| turn.iter().map(|&step| self.step_text(step)).collect::<Vec<_>>().join(",");
        self.turns(steps).iter().map(text).collect()
    }

    pub fn turn(&self) -> Turn {
        with!(&self.course, course => course.now.turn)
    }

    pub fn move_number(&self) -> u16 {
        with!(&self.course, course => course.now.number)
    }

    /// The seat that makes the next step, or rolls.
    pub fn seat_to_act(&self) -> Army {
        with!(&self.course, course => course.seat_to_act())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        with!(&self.course, course => course.outcome())
    }

    /// What the umpire has last told both players, in a game that has one.
    pub fn announcement(&self) -> Option<String> {
        with!(&self.course, course => crate::hidden::announcement(course.game(), (&course.past, &course.now)))
    }

    /// For each legal step, its text and the leaves below it, in the order of the texts. `depth` is at least 1.
    pub fn divide(&self, depth: u32) -> Vec<(String, u64)> {
        let counts = with!(&self.course, course => course.game().divide(&course.now, depth));
        let mut counts: Vec<_> = counts.into_iter().map(|(step, leaves)| (self.step_text(step), leaves)).collect();
        counts.sort();
        counts
    }

    pub fn perft(&self, depth: u32) -> u64 {
        with!(&self.course, course => course.game().perft(&course.now, depth))
    }

    pub fn think(
        &self,
        engine: &mut Engine,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Report),
    ) -> Report {
        with!(&self.course, course => course.think(engine, limits, signals, report))
    }
}
