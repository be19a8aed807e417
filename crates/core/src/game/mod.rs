//! A game in progress, which holds its rules and its history and nothing else. It is one type for every board class.

mod history;
mod played;
mod secrets;
mod shuffle;
mod text;

use crate::Random;
use crate::board::{Army, Cell};
use crate::piece::Man;
use crate::position::{Step, Turn};
use crate::ruleset::Outcome;
use crate::variant::{AnyRuleset, Variant};
pub use history::{AnyHistory, GameTooLong, History, MAX_STEPS, with_history};
use rand::seq::IndexedRandom;
use std::sync::Arc;

#[derive(Clone)]
pub struct Game {
    pub variant: Arc<Variant>,
    history: AnyHistory,
}

impl Game {
    pub fn new(variant: Variant) -> Self {
        crate::cpu::detect();
        let history = match &variant.ruleset {
            AnyRuleset::Small(rules) => AnyHistory::Small(History::new(rules).into()),
            AnyRuleset::Medium(rules) => AnyHistory::Medium(History::new(rules).into()),
            AnyRuleset::Large(rules) => AnyHistory::Large(History::new(rules).into()),
        };
        Self { variant: Arc::new(variant), history }
    }

    /// The positions so far, for code that is compiled for each board class.
    pub fn history(&self) -> &AnyHistory {
        &self.history
    }

    /// The number of ways to play `depth` steps, counted on this thread.
    pub fn perft(&self, depth: u32) -> u64 {
        with_history!(&self.history, history => history.rules.perft(&history.now, depth))
    }

    pub fn restart(&mut self) {
        with_history!(&mut self.history, history => history.start_from(history.rules.start));
    }

    /// Plays legal steps.
    pub fn play(&mut self, steps: &[Step]) {
        with_history!(&mut self.history, history => steps.iter().for_each(|&step| history.play(step)));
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
        rolls
            .choose_weighted(random, |&roll| with_history!(&self.history, history => history.rules.odds(roll)))
            .ok()
            .copied()
    }

    pub fn steps(&self) -> Vec<Step> {
        with_history!(&self.history, history => history.rules.steps(&history.now))
    }

    /// Splits a line from the present position into turns.
    pub fn turns<'a>(&self, steps: &'a [Step]) -> Vec<&'a [Step]> {
        with_history!(&self.history, history => history.turns(steps))
    }

    pub fn turn(&self) -> Turn {
        with_history!(&self.history, history => history.now.turn)
    }

    pub fn move_number(&self) -> u16 {
        with_history!(&self.history, history => history.now.number)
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
        with_history!(&self.history, history => history.outcome())
    }

    /// The outcome in which one side loses, and the others that are still in the game share the point.
    pub fn loss_of(&self, side: Army, reason: &'static str) -> Outcome {
        let seats = with_history!(&self.history, history => history.now.seats());
        Outcome::among(self.variant.spec().sides(), |other| other != side && !seats.is_out(other), reason)
    }

    pub fn draw(&self, reason: &'static str) -> Outcome {
        with_history!(&self.history, history => history.rules.shared(&history.now, reason))
    }

    pub fn men(&self) -> Vec<(Cell, Man)> {
        with_history!(&self.history, history => history.now.occupied().iter().map(|cell| (cell, history.now.at(cell))).collect())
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
            let held: Vec<_> = with_history!(&later.history, history => history.now.held(army).collect());
            to_come.extend(held.into_iter().flat_map(|(kind, count)| vec![Man::new(army, kind); count.into()]));
        }
        to_come
    }

    pub fn is_in_check(&self) -> bool {
        with_history!(&self.history, history => history.rules.in_check(&history.now, history.now.turn.seat))
    }

    /// Equal positions have equal keys.
    pub fn key(&self) -> u64 {
        with_history!(&self.history, history => history.now.key())
    }

    /// Panics unless all ways to find, write and read the steps agree.
    // Inlined, so that only the tests and the fuzzer compile it.
    #[inline]
    pub fn check_properties(&self) {
        use crate::testing::check_position;
        with_history!(&self.history, history => check_position(&self.variant.name(), &history.rules, &history.now, &[]));
    }
}
