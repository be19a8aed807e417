//! A game in progress, as the front ends see it: the same type for every board class.

use crate::board::{Army, Cell};
use crate::game::fen::FenError;
use crate::game::{Outcome, StepError, StepText};
use crate::piece::Man;
use crate::position::{Step, Tag, Turn};
use crate::search::{Engine, Limits, Random, Report, Signals};
use crate::solve::{self, Mates, Proof};
use crate::variant::{AnyGame, Variant};
use course::Course;
pub use course::MOST_STEPS;
pub use kernels::Kernel;
pub use learning::{EvalFile, Sighting};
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

mod canvas;
mod course;
mod diagram;
mod drawing;
mod gestures;
mod history;
mod kernels;
mod learning;
mod manual;
mod scenery;
mod secrets;
mod shuffle;

#[derive(Clone)]
pub struct Record {
    pub variant: Arc<Variant>,
    course: AnyCourse,
}

impl Record {
    pub fn new(variant: Variant) -> Self {
        crate::cpu::detect();
        let shipped = crate::net::shipped(&variant);
        let course = match &variant.game {
            AnyGame::Small(game) => AnyCourse::Small(Course::new(game, shipped.as_ref()).into()),
            AnyGame::Medium(game) => AnyCourse::Medium(Course::new(game, shipped.as_ref()).into()),
            AnyGame::Large(game) => AnyCourse::Large(Course::new(game, shipped.as_ref()).into()),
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
        with!(&self.course, course => diagram::draw(course.game(), &course.now, None))
    }

    /// The same for a terminal, with the cells of some steps picked out.
    pub fn coloured_diagram(&self, steps: &[Step]) -> String {
        let cells = |step: &Step| {
            [step.is_move().then(|| step.from()), (step.is_move() || step.tag() == Tag::Drop).then(|| step.to())]
        };
        let recent = steps.iter().flat_map(cells).flatten().collect();
        with!(&self.course, course => diagram::draw(course.game(), &course.now, Some(recent)))
    }

    /// Who has to do what, in a sentence.
    pub fn situation(&self) -> String {
        let (turn, seat) = (self.turn(), self.variant.spec().board.army_name(self.seat_to_act()));
        match self.outcome() {
            Some(outcome) => format!("The game is over: {outcome}"),
            None if turn.actor.is_none() => format!("{seat} to roll."),
            None if turn.is_placing => format!("{seat} to place {} men.", turn.left()),
            None if turn.seat != self.seat_to_act() => format!("{seat} to accept or refuse."),
            None if turn.length > 1 => {
                format!("{seat} to move, with {} of {} moves left in the turn.", turn.left(), turn.length)
            }
            None => format!("{seat} to move."),
        }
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
        self.random_roll(random).inspect(|&roll| self.play(&[roll]))
    }

    /// The same, without playing the roll.
    pub fn random_roll(&self, random: &mut Random) -> Option<Step> {
        let rolls = if self.turn().actor.is_none() { self.steps() } else { Vec::new() };
        rolls.choose_weighted(random, |&roll| with!(&self.course, course => course.game().odds(roll))).ok().copied()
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

    /// A legal step in SAN.
    pub fn san(&self, step: Step) -> StepText {
        with!(&self.course, course => course.game().san(&course.now, step))
    }

    /// Each turn of a line in SAN, with its steps joined by commas.
    pub fn san_turns(&self, steps: &[Step]) -> Vec<String> {
        let mut record = self.clone();
        let mut write = |&step: &Step| {
            let text = record.san(step);
            record.play(&[step]);
            text.to_string()
        };
        self.turns(steps).iter().map(|turn| turn.iter().map(&mut write).collect::<Vec<_>>().join(",")).collect()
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
        self.turns(steps).iter().map(|turn| self.turn_text(turn)).collect()
    }

    pub fn turn_text(&self, steps: &[Step]) -> String {
        steps.iter().map(|&step| self.step_text(step)).collect::<Vec<_>>().join(",")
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

    /// The side of that seat.
    pub fn side_to_act(&self) -> Army {
        self.variant.spec().side_of(self.seat_to_act())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        with!(&self.course, course => course.outcome())
    }

    /// The outcome in which one side loses, and the others that are still in the game share the point.
    pub fn loss_of(&self, side: Army, reason: &'static str) -> Outcome {
        let seats = with!(&self.course, course => course.now.seats());
        Outcome::among(self.variant.spec().sides(), |other| other != side && !seats.is_out(other), reason)
    }

    pub fn draw(&self, reason: &'static str) -> Outcome {
        with!(&self.course, course => course.game().shared(&course.now, reason))
    }

    pub fn men(&self) -> Vec<(Cell, Man)> {
        with!(&self.course, course => course.now.occupied().iter().map(|cell| (cell, course.now.at(cell))).collect())
    }

    /// Places men by the first legal steps, for as long as that is due from the sides that pass a test.
    pub fn place_anyhow(&mut self, is_wanted: impl Fn(Army) -> bool) {
        while self.turn().is_placing && is_wanted(self.side_to_act()) {
            let Some(&step) = self.steps().first() else { return };
            self.play(&[step]);
        }
    }

    /// The men in hand, and those that are still to be set up.
    pub fn men_to_come(&self) -> Vec<Man> {
        let armies = self.variant.spec().board.armies();
        let mut later = self.clone();
        later.place_anyhow(|_| true);
        let men = self.men();
        let placed = later.men().into_iter().filter(|(cell, _)| men.iter().all(|man| man.0 != *cell));
        let mut to_come: Vec<Man> = placed.map(|(_, man)| man).collect();
        for army in armies.filter(|_| self.variant.spec().has_hands) {
            let held: Vec<_> = with!(&later.course, course => course.now.held(army).collect());
            to_come.extend(held.into_iter().flat_map(|(kind, count)| vec![Man::new(army, kind); count.into()]));
        }
        to_come
    }

    pub fn is_in_check(&self) -> bool {
        with!(&self.course, course => course.game().in_check(&course.now, course.now.turn.seat))
    }

    /// Equal positions have equal keys.
    pub fn key(&self) -> u64 {
        with!(&self.course, course => course.now.key())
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

    /// The keys of a direct mate within so many turns, found on the current rayon pool.
    pub fn mates(&self, turns: u8, with_play: bool, budget: &solve::Budget) -> Mates {
        with!(&self.course, course => solve::mates(course.game(), &course.now, turns, with_play, budget))
    }

    pub fn prove(&self, budget: &solve::Budget) -> Proof {
        with!(&self.course, course => solve::prove(course.game(), &course.now, budget))
    }

    #[cfg(any(test, feature = "fuzzing"))]
    pub fn check_properties(&self) {
        use crate::variant::properties::check_position;
        with!(&self.course, course => check_position(&self.variant.name(), course.game(), &course.now, &[]));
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
