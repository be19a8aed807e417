//! One game on the server, and what the page can do to it.

use super::clocks::Clocks;
use super::move_list::MoveList;
use super::{ActionError, MAX_STEPS, Players, Searcher, TurnSearch};
use crate::NAME_AND_VERSION;
use crate::sitting::{Sitting, SittingError, TIME_FORFEIT, TOO_LONG};
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::pgn::{Scoresheet, Tags};
use hensoku_core::ruleset::Outcome;
use hensoku_engine::search::{Engine, FULL_SKILL, Limits, Report};
use serde::Deserialize;
use std::time::Duration;

/// In bytes.
const MAX_TURN_TEXT: usize = 1000;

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

/// A sitting with its clocks, its move list and its searches. The page's requests call it a table.
pub struct Room {
    pub searcher: Searcher,
    pub(super) sitting: Sitting,
    pub(super) players: Players,
    pub(super) clocks: Option<Clocks>,
    pub(super) moves: MoveList,
    /// Counts the changes, so that a page that is behind can be told.
    pub(super) version: u64,
    /// What the engine has last done, for a game that does not show it.
    pub(super) news: Option<String>,
    tags: Tags,
}

impl Room {
    pub(super) fn new(sheet: Scoresheet, players: Players, clocks: Option<Clocks>, random: Random) -> Self {
        let mut room = Self {
            searcher: Searcher::new(&sheet.game, random),
            sitting: Sitting::resume(&sheet, players.persons()),
            players,
            clocks,
            moves: MoveList::new(sheet.notes),
            version: 0,
            news: None,
            tags: sheet.tags,
        };
        room.settle();
        room
    }

    pub fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    /// `seen_version` is that of the scene that the person was looking at.
    pub fn act(&mut self, action: Action, seen_version: Option<u64>) -> Result<(), ActionError> {
        match action {
            Action::Play(text) => self.play(&text, seen_version)?,
            Action::TakeBack => {
                self.sitting.take_back()?;
                self.forget_later_steps();
            }
            Action::Rewind(played) => self.rewind(played)?,
            Action::Resign => self.sitting.resign()?,
            Action::Seat(players) => {
                players.check(self.sitting.truth())?;
                self.sitting.reseat(players.persons())?;
                self.players = players;
            }
        }
        self.news = None;
        self.settle();
        Ok(())
    }

    fn play(&mut self, text: &str, seen_version: Option<u64>) -> Result<(), ActionError> {
        if seen_version.is_some_and(|seen| seen != self.version) {
            return Err(ActionError::Stale);
        }
        if self.sitting.is_engine_due() {
            return Err(ActionError::EnginesTurn);
        }
        if text.len() > MAX_TURN_TEXT {
            return Err(ActionError::TextTooLong);
        }

        let seat = self.sitting.truth().seat_to_act();
        let played_before = self.sitting.truth().played();
        self.sitting.submit(text.trim())?;
        self.press_clock(seat, played_before);
        Ok(())
    }

    fn rewind(&mut self, steps: usize) -> Result<(), ActionError> {
        if self.sitting.viewer().is_some() {
            return Err(ActionError::RewindWhileHidden);
        }
        let played = self.sitting.truth().played();
        if steps > played {
            return Err(ActionError::RewindBeyondEnd { played });
        }
        self.sitting.rewind(steps)?;
        self.forget_later_steps();
        Ok(())
    }

    /// Prepares an engine for the turn that is due, if that is the engine's.
    pub fn begin_engine_turn(&mut self, engine: &mut Engine) -> Option<TurnSearch> {
        if !self.sitting.is_engine_due() {
            return None;
        }
        let game = self.sitting.truth().clone();
        let seat = game.seat_to_act();
        self.searcher.brief(engine, self.players.skills[seat.index()].unwrap_or(FULL_SKILL));

        let limits = match &self.clocks {
            Some(clocks) => Limits { clock: Some(clocks.for_search(seat)), ..Limits::default() },
            None => Limits { time: Some(Duration::from_secs_f64(self.players.seconds)), ..Limits::default() },
        };
        Some(TurnSearch { game, limits })
    }

    /// Plays the turn that the engine has found. The room must not have changed since the turn began.
    pub fn finish_engine_turn(&mut self, engine: &mut Engine, report: &Report) {
        self.searcher.debrief(engine);
        let seat = self.sitting.truth().seat_to_act();
        let played_before = self.sitting.truth().played();
        if let Some(clocks) = &mut self.clocks {
            clocks.charge(seat, report.time);
        }
        if self.call_flag() {
            return;
        }
        self.news = Some(self.sitting.play_best_turn(report));
        self.press_clock(seat, played_before);
        self.settle();
    }

    /// Ends the game if the seat to act has no time left, and returns whether it did.
    pub fn call_flag(&mut self) -> bool {
        let truth = self.sitting.truth();
        let has_fallen = self.clocks.as_ref().is_some_and(|clocks| clocks.left(truth.seat_to_act()).is_zero());
        if !has_fallen || !self.conclude_if_open(truth.loss_on_time(truth.side_to_act(), TIME_FORFEIT)) {
            return false;
        }
        self.settle();
        true
    }

    /// Returns whether the game was open.
    fn conclude_if_open(&mut self, outcome: Outcome) -> bool {
        self.sitting.conclude(outcome).is_ok()
    }

    /// The name that a PGN has given to a seat's player.
    pub(super) fn name_at(&self, seat: Army) -> Option<&str> {
        let side = self.sitting.truth().variant.spec().side_of(seat);
        self.tags.get(self.tags.player_tags().get(side.index())?).filter(|name| !["", "?"].contains(name))
    }

    pub fn pgn(&self) -> Result<String, SittingError> {
        let mut tags = self.tags.clone();
        for (seat, tag) in self.sitting.truth().variant.spec().board.armies().zip(self.tags.player_tags()) {
            let name = match (self.name_at(seat), self.players.skills[seat.index()]) {
                (Some(name), _) => name.into(),
                (None, Some(skill)) => format!("{NAME_AND_VERSION}, level {skill}"),
                (None, None) => "Player".into(),
            };
            tags.set(tag, &name);
        }
        Ok(self.sitting.scoresheet(tags, self.moves.notes().to_vec())?.to_string())
    }

    /// Gives a seat its increment, if the steps since `played_before` have ended its turn.
    fn press_clock(&mut self, seat: Army, played_before: usize) {
        let Some(clocks) = &mut self.clocks else { return };
        let truth = self.sitting.truth();
        if truth.played() > played_before && truth.begins_turn(truth.played()) {
            clocks.press(seat, truth.played());
        }
    }

    fn forget_later_steps(&mut self) {
        let played = self.sitting.truth().played();
        self.searcher.forget();
        self.moves.go_back_to(played);
        if let Some(clocks) = &mut self.clocks {
            clocks.go_back_to(played);
        }
    }

    /// After a change: rolls the dice, proposes a secret array, and starts the clock of a person who has to act.
    fn settle(&mut self) {
        self.searcher.stop_all();
        self.version += 1;

        loop {
            if self.sitting.truth().played() >= MAX_STEPS {
                self.conclude_if_open(self.sitting.truth().draw(TOO_LONG));
            }
            if self.sitting.roll(&mut self.searcher.random).is_none() {
                break;
            }
        }
        if self.sitting.needs_array() {
            let report = self.searcher.find_array(self.sitting.truth());
            self.sitting.propose_array(&report);
        }
        self.moves.catch_up(self.sitting.truth());
        self.switch_clocks();
    }

    fn switch_clocks(&mut self) {
        let Some(clocks) = &mut self.clocks else { return };
        let truth = self.sitting.truth();
        let is_person_due = self.sitting.outcome().is_none() && !self.sitting.is_engine_due();
        // As over the board, the first turn is free.
        let has_finished_a_turn = truth.turns_since(0).iter().any(|turn| truth.begins_turn(turn.end));
        if is_person_due && has_finished_a_turn {
            clocks.start(truth.seat_to_act());
        } else {
            clocks.stop();
        }
    }
}
