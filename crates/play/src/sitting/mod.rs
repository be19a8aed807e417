//! A game, who sits where, and what each may see. The terminal, the browser and the XBoard adapter all play on one,
//! and each brings its own engine.

mod arrangement;
mod error;
mod reasons;
mod record;
mod set_up;
mod story;
mod take_back;
#[cfg(test)]
mod tests;
mod tries;
mod verdict;
mod view;

use crate::gesture::lone_click_on;
use arrangement::Arrangement;
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::ruleset::{Outcome, Secrets};
use hensoku_engine::search::Report;

pub use arrangement::{ArrangementError, DONE};
pub use error::SittingError;
pub(crate) use reasons::Response;
pub(crate) use record::{TIME_FORFEIT, TOO_LONG};
pub use story::ToldTurn;
pub(crate) use take_back::{Bookmark, TakenBack};
pub(crate) use tries::candidate_steps;

const RESIGNATION: &str = "resignation";

/// A game at which people sit. All that it tells them comes from their own view.
#[derive(Clone)]
pub struct Sitting {
    game: Game,
    /// The seats that people have.
    persons: Vec<Army>,
    /// The illegal tries since the last move.
    failed_tries: Vec<Step>,
    /// The secret array that a person is making.
    arrangement: Option<Arrangement>,
    /// The secret arrays that people have taken back, by seat. They are offered again.
    former_arrays: Vec<(Army, Vec<Step>)>,
    /// An end that the board does not show, such as a resignation.
    conclusion: Option<Outcome>,
}

impl Sitting {
    /// Engines have the seats that are not among `persons`.
    pub fn new(game: Game, persons: Vec<Army>) -> Self {
        Self { game, persons, failed_tries: Vec::new(), arrangement: None, former_arrays: Vec::new(), conclusion: None }
    }

    /// The true game. It is not for showing while it has secrets.
    pub fn truth(&self) -> &Game {
        &self.game
    }

    /// The true game, to be changed at will. Tries, a half-made array and a conclusion are forgotten.
    pub fn edit(&mut self) -> &mut Game {
        self.failed_tries.clear();
        self.arrangement = None;
        self.former_arrays.clear();
        self.conclusion = None;
        &mut self.game
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.conclusion.or_else(|| self.game.outcome())
    }

    /// Whether the game has an end that the board does not show.
    pub(crate) fn is_concluded(&self) -> bool {
        self.conclusion.is_some()
    }

    /// The result as PGN has it.
    pub fn result(&self) -> String {
        self.outcome().map_or("*".into(), |outcome| outcome.score())
    }

    /// An error if the game is over.
    pub fn ensure_open(&self) -> Result<(), SittingError> {
        match self.outcome() {
            Some(outcome) => Err(SittingError::GameOver(outcome)),
            None => Ok(()),
        }
    }

    pub fn has_person_at(&self, seat: Army) -> bool {
        self.persons.contains(&seat)
    }

    /// Whether the game goes on, and an engine has the seat to act.
    pub fn is_engine_due(&self) -> bool {
        self.outcome().is_none() && !self.has_person_at(self.game.seat_to_act())
    }

    /// Refused while something is hidden, since another seat has another view.
    pub fn reseat(&mut self, persons: Vec<Army>) -> Result<(), SittingError> {
        if persons != self.persons && self.hides_men() {
            return Err(SittingError::ReseatingWhileHidden);
        }
        self.persons = persons;
        Ok(())
    }

    /// Gives a person all the seats of one side, or none. This is for a GUI, which decides it whatever is hidden.
    pub(crate) fn set_persons_side(&mut self, side: Option<Army>) {
        let spec = self.game.variant.spec();
        self.persons = spec.board.armies().filter(|&seat| Some(spec.side_of(seat)) == side).collect();
    }

    /// The side of the first seat that a person has.
    pub(crate) fn persons_side(&self) -> Option<Army> {
        self.persons.first().map(|&seat| self.game.variant.spec().side_of(seat))
    }

    /// The seat to act if a person has it, and otherwise the first that one has.
    fn foremost_person(&self) -> Option<Army> {
        let seat = self.game.seat_to_act();
        if self.has_person_at(seat) { Some(seat) } else { self.persons.first().copied() }
    }

    /// Plays legal steps.
    pub(crate) fn play(&mut self, steps: &[Step]) {
        self.game.play(steps);
        self.failed_tries.clear();
        self.arrangement = None;
    }

    /// Rolls the dice if that is due, and says who rolled what.
    pub fn roll(&mut self, random: &mut Random) -> Option<String> {
        if self.outcome().is_some() {
            return None;
        }
        let seat = self.game.seat_to_act();
        let roll = self.game.roll(random)?;
        Some(format!("{}: {}", self.game.variant.spec().board.army_name(seat), self.game.step_text(roll)))
    }

    /// Plays what a search of the true game has found, and says as much of it as the people may know.
    pub fn play_best_turn(&mut self, report: &Report) -> String {
        let seat = self.game.seat_to_act();
        let steps = best_turn(&self.game, report);
        let description = match self.viewer() {
            None => self.game.san_turns(steps).concat(),
            // SAN would tell of captures that the umpire keeps quiet about.
            Some(viewer) if viewer == seat => self.game.turn_text(steps),
            Some(_) => match self.game.variant.spec().secrets {
                Secrets::Men { is_sparse: true } => format!("has moved, after {} illegal tries", report.notes.len()),
                Secrets::Men { is_sparse: false } => "has moved".into(),
                Secrets::Array | Secrets::None => "has set up its men".into(),
            },
        };
        self.play(steps);
        format!("{}: {description}", self.game.variant.spec().board.army_name(seat))
    }

    /// Takes what a person has typed. After an error the game is as it was, but a failed try is remembered.
    pub fn submit(&mut self, text: &str) -> Result<(), SittingError> {
        self.ensure_open()?;
        let view = self.view()?;
        if self.is_arranging() {
            return Ok(self.rearrange(text)?);
        }
        if view.is_blind() {
            return self.try_step(tries::read_try(&view, text)?);
        }

        let steps = self.read_own_steps(text)?;
        if !steps.is_empty() {
            self.play(&steps);
        }
        Ok(())
    }

    fn read_own_steps(&self, text: &str) -> Result<Vec<Step>, SittingError> {
        let mut later = self.game.clone();
        if let Err(error) = later.play_text(text) {
            later.play(&[lone_click_on(&self.game, text).ok_or(error)?]);
        }

        let new_steps = self.game.played()..later.played();
        for played in new_steps.clone() {
            let actor = later.truncated(played).turn().actor;
            if !actor.is_some_and(|seat| self.has_person_at(seat)) {
                return Err(SittingError::BeyondOwnTurn);
            }
        }
        Ok(later.steps_in(new_steps))
    }

    /// The seat to act if a person has it, and otherwise the first of theirs that is still in the game.
    pub(crate) fn seat_to_resign(&self) -> Result<Army, SittingError> {
        self.ensure_open()?;
        let foremost = self.foremost_person().ok_or(SittingError::NoPerson)?;
        let mut seats = std::iter::once(foremost).chain(self.persons.iter().copied());
        seats.find(|&seat| !self.game.is_out(seat)).ok_or(SittingError::OutAlready)
    }

    /// The other sides that are still in the game share the point.
    pub fn resign(&mut self) -> Result<(), SittingError> {
        let seat = self.seat_to_resign()?;
        let side = self.game.variant.spec().side_of(seat);
        self.conclude(self.game.loss_of(side, RESIGNATION))
    }

    /// Ends the game for a reason that the board does not show.
    pub fn conclude(&mut self, outcome: Outcome) -> Result<(), SittingError> {
        self.ensure_open()?;
        self.conclusion = Some(outcome);
        self.arrangement = None;
        Ok(())
    }
}

/// The first turn of a search's principal variation. It has no steps if the game is over.
pub(crate) fn best_turn<'a>(game: &Game, report: &'a Report) -> &'a [Step] {
    game.turns(&report.lines[0].steps).first().copied().unwrap_or_default()
}
