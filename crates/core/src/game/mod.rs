//! A game in progress: a variant's rules, and the history of what has been played under them.
//!
//! A [`Game`] is made from a [`Variant`], and starts from the variant's own position or from a FEN. It lists the legal
//! steps, plays them and takes them back, reads and writes them, and says when and how the game has ended. It holds
//! nothing else: searching, drawing and keeping time are functions *of* a game, in other crates.
//!
//! A *step* is the smallest thing that a seat or the dice can do: a move, a drop, a roll or a verb. A *turn* is all
//! that one seat plays in one go. In chess the two are the same.
//!
//! `Game` is one type for every board class. Code that has to be fast takes the [`History`] out of it with
//! `with_history!`, and is compiled once for each class.

mod events;
mod history;
mod played;
mod reasons;
mod secrets;
mod shuffle;
mod text;

use crate::Random;
use crate::board::{Army, Cell, Region};
use crate::piece::Man;
use crate::position::{Step, Turn};
use crate::ruleset::Outcome;
use crate::testing::check_position;
use crate::variant::{AnyRuleset, Variant};
use rand::seq::IndexedRandom;
use std::sync::Arc;

pub use history::{AnyHistory, GameTooLong, History, MAX_STEPS, with_history};

/// A variant, and the positions that a game of it has gone through. A clone shares the variant.
#[derive(Clone)]
pub struct Game {
    pub variant: Arc<Variant>,
    history: AnyHistory,
}

impl Game {
    /// A game at the variant's start position.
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

    /// Goes to the variant's start position, and forgets the history.
    pub fn restart(&mut self) {
        with_history!(&mut self.history, history => history.start_from(history.rules.start));
    }

    /// Plays steps, which have to be legal. `Step::NONE` lets a turn go by.
    pub fn play(&mut self, steps: &[Step]) {
        for &step in steps {
            with_history!(&mut self.history, history => history.play(step));
        }
    }

    /// Plays any legal step, if there is one. Each roll is as likely as any other.
    pub fn play_at_random(&mut self, random: &mut Random) -> Option<Step> {
        let step = *self.steps().choose(random)?;
        self.play(&[step]);
        Some(step)
    }

    /// Rolls the dice and plays the roll, if one is due.
    pub fn roll(&mut self, random: &mut Random) -> Option<Step> {
        let roll = self.random_roll(random)?;
        self.play(&[roll]);
        Some(roll)
    }

    /// Rolls the dice without playing the roll, if one is due.
    pub fn random_roll(&self, random: &mut Random) -> Option<Step> {
        if self.turn().actor.is_some() {
            return None;
        }
        let odds = |&roll: &Step| with_history!(&self.history, history => history.rules.odds(roll));
        self.steps().choose_weighted(random, odds).ok().copied()
    }

    /// The legal steps. A draw by repetition, lack of progress or lack of material still has some; see `outcome`.
    pub fn steps(&self) -> Vec<Step> {
        with_history!(&self.history, history => history.rules.steps(&history.now))
    }

    /// Splits a line from the present position into turns.
    pub fn turns<'a>(&self, steps: &'a [Step]) -> Vec<&'a [Step]> {
        with_history!(&self.history, history => history.turns(steps))
    }

    /// Whose turn it is, and how far it has come.
    pub fn turn(&self) -> Turn {
        with_history!(&self.history, history => history.now.turn)
    }

    /// The move number, as FEN counts it.
    pub fn move_number(&self) -> u16 {
        with_history!(&self.history, history => history.now.number)
    }

    /// The seat that makes the next step, or rolls.
    pub fn seat_to_act(&self) -> Army {
        self.turn().to_act()
    }

    /// The side that the seat to act plays for.
    pub fn side_to_act(&self) -> Army {
        self.variant.spec().side_of(self.seat_to_act())
    }

    /// The result, if the game is over by its rules.
    pub fn outcome(&self) -> Option<Outcome> {
        with_history!(&self.history, history => history.outcome())
    }

    /// The outcome in which one side loses, and the others that are still in the game share the point.
    pub fn loss_of(&self, side: Army, reason: &'static str) -> Outcome {
        let seats = with_history!(&self.history, history => history.now.seats());
        Outcome::among(self.variant.spec().sides(), |other| other != side && !seats.is_out(other), reason)
    }

    /// The outcome when a side's time runs out: its loss, or a draw if the other side lacks the men to win.
    pub fn loss_on_time(&self, side: Army, reason: &'static str) -> Outcome {
        let is_draw = with_history!(&self.history, history => history.rules.cannot_win(&history.now, side.opponent()));
        if is_draw { self.draw(reason) } else { self.loss_of(side, reason) }
    }

    /// The outcome in which all that are still in the game share the point.
    pub fn draw(&self, reason: &'static str) -> Outcome {
        with_history!(&self.history, history => history.rules.shared(&history.now, reason))
    }

    /// The men on the board, in the order of their cells.
    pub fn men(&self) -> Vec<(Cell, Man)> {
        with_history!(&self.history, history => {
            let pos = &history.now;
            pos.men().iter().map(|cell| (cell, pos.at(cell))).collect()
        })
    }

    /// The cells that walls block.
    pub fn walls(&self) -> Region {
        with_history!(&self.history, history => history.now.walls().resized())
    }

    /// Places men by the first legal steps, for as long as that is due from the sides that pass a test.
    pub fn place_first_legal(&mut self, is_wanted: impl Fn(Army) -> bool) {
        while self.turn().is_placing && is_wanted(self.side_to_act()) {
            let Some(&step) = self.steps().first() else { return };
            self.play(&[step]);
        }
    }

    /// The men in hand, and those that are still to be set up.
    pub fn men_to_come(&self) -> Vec<Man> {
        let mut later = self.clone();
        later.place_first_legal(|_| true);

        let occupied: Vec<Cell> = self.men().into_iter().map(|(cell, _)| cell).collect();
        let placed = later.men().into_iter().filter(|(cell, _)| !occupied.contains(cell));
        placed.map(|(_, man)| man).chain(later.men_in_hand()).collect()
    }

    fn men_in_hand(&self) -> Vec<Man> {
        let spec = self.variant.spec();
        if !spec.has_hands {
            return Vec::new();
        }

        let mut men = Vec::new();
        for army in spec.board.armies() {
            let held: Vec<_> = with_history!(&self.history, history => history.now.held(army).collect());
            for (kind, count) in held {
                men.extend(std::iter::repeat_n(Man::new(army, kind), count.into()));
            }
        }
        men
    }

    /// Whether the seat whose turn it is stands in check.
    pub fn is_in_check(&self) -> bool {
        with_history!(&self.history, history => history.rules.in_check(&history.now, history.now.turn.seat))
    }

    /// The Zobrist key of the position. Equal positions have equal keys.
    pub fn key(&self) -> u64 {
        with_history!(&self.history, history => history.now.key())
    }

    /// Panics unless all ways to find, write and read the steps agree.
    // Inlined, so that only the tests and the fuzzer compile it.
    #[inline]
    pub fn check_properties(&self) {
        let name = self.variant.name();
        with_history!(&self.history, history => check_position(&name, &history.rules, &history.now, &[]));
    }
}
