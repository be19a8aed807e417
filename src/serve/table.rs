//! One game on the server, and what the page can do to it.

use super::clocks::Clocks;
use super::fault::{Answer, Fault};
use super::move_list::MoveList;
use super::searches::Searches;
use super::setup::Players;
use hensoku_core::board::Army;
use hensoku_core::pgn::{Note, Scoresheet, Tags};
use hensoku_engine::search::{Limits, Report, Signals};
use hensoku_play::sitting::Sitting;
use serde::Deserialize;
use std::time::Duration;

/// Each step keeps a position. A game that gets so far is drawn.
pub const MAX_STEPS: usize = 4000;
const LONGEST_TURN_TEXT: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    /// A step or a turn, in any notation.
    Play(String),
    TakeBack,
    /// Drops all but so many steps.
    Rewind(usize),
    Resign,
    Seat(Players),
}

pub struct Table {
    pub sitting: Sitting,
    pub players: Players,
    pub clocks: Option<Clocks>,
    pub moves: MoveList,
    pub searches: Searches,
    /// Counts the changes, so that a page that is behind can be told.
    pub version: u64,
    /// What the engine has last done, in a game that does not show it.
    pub news: Option<String>,
    tags: Tags,
}

impl Table {
    pub fn new(
        sitting: Sitting,
        players: Players,
        clocks: Option<Clocks>,
        tags: Tags,
        notes: Vec<(usize, Note)>,
    ) -> Self {
        let (moves, searches) = (MoveList::with_notes(notes), Searches::default());
        let mut table = Self { sitting, players, clocks, moves, searches, version: 0, news: None, tags };
        table.settle();
        table
    }

    /// The cause of a refusal is for the person to read. A refused try under an umpire is remembered.
    pub fn act(&mut self, action: Action) -> Result<(), String> {
        let (seat, played) = (self.sitting.truth().seat_to_act(), self.sitting.truth().played());
        match action {
            Action::Play(_) if self.is_engine_due() => return Err("it is the engine's turn".into()),
            Action::Play(text) if text.len() > LONGEST_TURN_TEXT => return Err("that is too long for a turn".into()),
            Action::Play(text) => {
                self.sitting.submit(text.trim())?;
                self.end_step(seat, played);
            }
            Action::TakeBack => {
                self.sitting.take_back()?;
                self.forget_later_steps();
            }
            Action::Rewind(_) if self.sitting.viewer().is_some() => {
                return Err("while men are hidden, only your last turn can be taken back".into());
            }
            Action::Rewind(steps) if steps > played => return Err(format!("only {played} steps have been played")),
            Action::Rewind(steps) => {
                self.sitting.take_up(self.sitting.truth().as_after(steps));
                self.forget_later_steps();
            }
            Action::Resign => self.sitting.resign()?,
            Action::Seat(players) => {
                players.check(self.sitting.truth()).map_err(|Fault(_, cause)| cause)?;
                self.sitting.reseat(players.persons())?;
                self.players = players;
            }
        }
        self.news = None;
        self.settle();
        Ok(())
    }

    pub fn is_engine_due(&self) -> bool {
        self.sitting.outcome().is_none() && !self.sitting.has_person_at(self.sitting.truth().seat_to_act())
    }

    pub fn engine_limits(&self) -> Limits {
        let clock = self.clocks.as_ref().map(|clocks| clocks.for_search(self.sitting.truth().seat_to_act()));
        let time = clock.is_none().then(|| Duration::from_secs_f64(self.players.seconds));
        Limits { clock, time, ..Limits::default() }
    }

    /// Plays the turn that the engine has found in the present position.
    pub fn play_engine_turn(&mut self, report: &Report) {
        let (seat, played) = (self.sitting.truth().seat_to_act(), self.sitting.truth().played());
        self.clocks.iter_mut().for_each(|clocks| clocks.charge(seat, report.time));
        if !self.call_flag() {
            self.news = Some(self.sitting.play_best_turn(report));
            self.end_step(seat, played);
            self.settle();
        }
    }

    /// Ends the game if the seat to act has no time left, and returns whether it did.
    pub fn call_flag(&mut self) -> bool {
        let truth = self.sitting.truth();
        let has_fallen = self.clocks.as_ref().is_some_and(|clocks| clocks.left(truth.seat_to_act()).is_zero())
            && self.sitting.conclude(truth.loss_of(truth.side_to_act(), "time forfeit")).is_ok();
        if has_fallen {
            self.settle();
        }
        has_fallen
    }

    /// The name that a PGN has given to a seat's player.
    pub fn name_at(&self, seat: Army) -> Option<&str> {
        let side = self.sitting.truth().variant.spec().side_of(seat);
        self.tags.get(self.tags.player_tags().get(side.index())?).filter(|name| !["", "?"].contains(name))
    }

    pub fn pgn(&self) -> Answer<String> {
        if self.sitting.viewer().is_some() {
            return Err(Fault::bad("the PGN would show hidden men, so it has to wait until they are revealed"));
        }
        let mut tags = self.tags.clone();
        for ((seat, tag), skill) in (0..).map(Army).zip(self.tags.player_tags()).zip(&self.players.skills) {
            let engine = skill.map(|skill| format!("{}, level {skill}", hensoku_play::NAME_AND_VERSION));
            tags.set(tag, self.name_at(seat).or(engine.as_deref()).unwrap_or("Player"));
        }
        let result = self.sitting.outcome().map_or("*".into(), |outcome| outcome.score());
        Ok(Scoresheet { tags, game: self.sitting.truth().clone(), notes: self.moves.notes.clone(), result }.to_string())
    }

    fn end_step(&mut self, seat: Army, played_before: usize) {
        let (truth, played) = (self.sitting.truth(), self.sitting.truth().played());
        if let Some(clocks) = self.clocks.as_mut().filter(|_| played > played_before && truth.begins_turn(played)) {
            clocks.press(seat, played);
        }
    }

    fn forget_later_steps(&mut self) {
        let played = self.sitting.truth().played();
        self.moves.go_back_to(played);
        self.clocks.iter_mut().for_each(|clocks| clocks.go_back_to(played));
    }

    /// After a change: rolls the dice, proposes a secret array, and starts the clock of a person who has to act.
    fn settle(&mut self) {
        self.searches.stop_all();
        self.version += 1;
        loop {
            let truth = self.sitting.truth();
            if truth.played() >= MAX_STEPS && self.sitting.conclude(truth.draw("too long a game")).is_ok() {
                break;
            }
            let is_search_due = self.sitting.truth().turn().actor.is_some() && self.is_engine_due();
            if is_search_due || self.sitting.advance(&Signals::default()).is_none() {
                break;
            }
        }
        let truth = self.sitting.truth();
        self.moves.catch_up(truth);
        // As over the board, the first turn is free.
        let is_timed = self.sitting.outcome().is_none()
            && !self.is_engine_due()
            && truth.turns_since(0).len() > usize::from(!truth.begins_turn(truth.played()));
        self.clocks.iter_mut().for_each(|clocks| clocks.run_for(is_timed.then(|| truth.seat_to_act())));
    }
}
