//! A game in progress, as the front ends see it: the same type for every board class.

use crate::board::{Army, Cell};
use crate::game::Outcome;
use crate::piece::Man;
use crate::position::{Step, Turn};
use crate::search::Random;
use crate::variant::{AnyGame, Variant};
use course::Course;
pub use course::MOST_STEPS;
pub use kernels::Kernel;
pub use network::EvalFile;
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
mod manual;
mod network;
mod scenery;
mod secrets;
mod shuffle;
mod text;
mod thinking;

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

    /// Plays legal steps.
    pub fn play(&mut self, steps: &[Step]) {
        with!(&mut self.course, course => steps.iter().for_each(|&step| course.play(step)));
    }

    /// Plays any legal step, if there is one. Each roll is as likely as any other.
    pub fn play_at_random(&mut self, random: &mut Random) -> Option<Step> {
        self.steps().choose(random).copied().inspect(|&step| self.play(&[step]))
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

    /// Splits a line from the present position into turns.
    pub fn turns<'a>(&self, steps: &'a [Step]) -> Vec<&'a [Step]> {
        with!(&self.course, course => course.turns(steps))
    }

    pub fn turn(&self) -> Turn {
        with!(&self.course, course => course.now.turn)
    }

    pub fn move_number(&self) -> u16 {
        with!(&self.course, course => course.now.number)
    }

    /// The seat that makes the next step, or rolls.
    pub fn seat_to_act(&self) -> Army {
        self.turn().to_act()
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

    #[cfg(any(test, feature = "fuzzing"))]
    pub fn check_properties(&self) {
        use crate::variant::properties::check_position;
        with!(&self.course, course => check_position(&self.variant.name(), course.game(), &course.now, &[]));
    }
}
