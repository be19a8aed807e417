//! One game on the server, and what the page can do to it.

use super::clocks::Clocks;
use super::line::LineId;
use super::review::JudgedTurn;
use super::study::{Snapshot, Variation};
use super::tree::{MAIN_LINE, Tree};
use super::{ActionError, MAX_STEPS, Players, Searcher, TurnSearch};
use crate::NAME_AND_VERSION;
use crate::sitting::{Sitting, SittingError, TIME_FORFEIT, TOO_LONG};
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::pgn::{Scoresheet, Tags};
use hensoku_core::ruleset::{Outcome, Secrets};
use hensoku_engine::search::{Engine, FULL_SKILL, Limits, Report};
use serde::Deserialize;
use std::time::Duration;

/// In bytes.
const MAX_TURN_TEXT: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    /// A step or a turn, in any notation. In an earlier position it starts a variation.
    Play(String),
    /// One or two spots that match no gesture. The refusal says why, unless they are a try for the umpire.
    Pick(Vec<String>),
    TakeBack,
    Resign,
    Seat(Players),
    /// Goes into a variation, or back to the main line.
    Visit(LineId),
    Promote,
    /// The turn that is shown, and all after it.
    Delete,
    Comment(String),
    /// Of a take-back, a promotion, a deletion or a comment, until a person moves again.
    Undo,
}

/// A sitting with its clocks, its tree and its searches. The page's requests call it a table.
pub struct Room {
    pub searcher: Searcher,
    /// The game itself.
    pub(super) main: Sitting,
    pub(super) variation: Option<Variation>,
    pub(super) players: Players,
    pub(super) clocks: Option<Clocks>,
    pub(super) tree: Tree,
    pub(super) undos: Vec<Snapshot>,
    /// Counts the changes, so that a page that is behind can be told.
    pub(super) version: u64,
    /// How many illegal tries the engine's last move took, where the umpire tells that.
    pub(super) news: Option<String>,
    pub(super) tags: Tags,
    /// It came from a PGN, whose tags stay as they are.
    pub(super) is_imported: bool,
    /// A PGN's result that is no outcome, such as `*` after mate. It stands until the main line changes.
    pub(super) stated_result: Option<String>,
    /// The review of the main line.
    pub(super) judged: Vec<JudgedTurn>,
    /// Why the last change is not on disk.
    pub(super) save_fault: Option<String>,
}

impl Room {
    pub(super) fn new(sheet: Scoresheet, players: Players, clocks: Option<Clocks>, random: Random) -> Self {
        let main = Sitting::resume(&sheet, players.persons());
        let mut room = Self {
            searcher: Searcher::new(&sheet.game, random),
            stated_result: Some(sheet.result).filter(|stated| *stated != main.result()),
            main,
            variation: None,
            players,
            clocks,
            tree: Tree::new(&sheet.game, sheet.notes),
            undos: Vec::new(),
            version: 0,
            news: None,
            tags: sheet.tags,
            is_imported: false,
            judged: Vec::new(),
            save_fault: None,
        };
        room.settle();
        room
    }

    /// That of the present line.
    pub fn sitting(&self) -> &Sitting {
        self.variation.as_ref().map_or(&self.main, |variation| &variation.sitting)
    }

    /// `seen_version` and `seen_at` are those of the scene that the person was looking at. Returns the number of steps
    /// to show, unless that is all of them.
    pub fn act(
        &mut self,
        action: Action,
        seen_version: Option<u64>,
        seen_at: Option<usize>,
    ) -> Result<Option<usize>, ActionError> {
        let needs_same_game = matches!(action, Action::Play(_) | Action::Pick(_) | Action::Promote | Action::Delete);
        if needs_same_game && seen_version.is_some_and(|seen| seen != self.version) {
            return Err(ActionError::Stale);
        }
        let played = self.sitting().truth().played();
        let at = seen_at.map_or(played, |at| at.min(played));
        let shown = match action {
            Action::Play(text) if text.len() > MAX_TURN_TEXT => return Err(ActionError::TextTooLong),
            Action::Play(text) if at < played || self.variation.is_some() => Some(self.try_steps(text.trim(), at)?),
            Action::Play(text) => self.play(text.trim()).map(|()| None)?,
            Action::Pick(spots) => match self.judge_picks(&spots, at)? {
                Some(attempt) => self.play(&attempt).map(|()| None)?,
                None => return Ok(seen_at),
            },
            Action::TakeBack => Some(self.take_back(at)?),
            Action::Resign => self.resign().map(|()| None)?,
            Action::Seat(players) => self.reseat(players).map(|()| None)?,
            Action::Visit(line) => self.visit(line).map(|()| seen_at)?,
            Action::Promote => self.promote(at).map(|()| Some(at))?,
            Action::Delete => Some(self.delete(at)?),
            Action::Comment(text) => self.comment(&text, at).map(|()| Some(at))?,
            Action::Undo => Some(self.undo()?),
        };
        // The end of a line moves on if a roll is due there.
        let shown = shown.filter(|&shown| shown < self.sitting().truth().played());
        self.news = None;
        self.settle();
        Ok(shown)
    }

    fn play(&mut self, text: &str) -> Result<(), ActionError> {
        if self.main.is_engine_due() {
            return Err(ActionError::EnginesTurn);
        }
        let seat = self.main.truth().seat_to_act();
        let played_before = self.main.truth().played();
        self.main.submit(text)?;
        self.press_clock(seat, played_before);
        self.undos.clear();
        self.stated_result = None;
        Ok(())
    }

    fn resign(&mut self) -> Result<(), ActionError> {
        self.main.resign()?;
        self.undos.clear();
        self.visit(MAIN_LINE)
    }

    fn reseat(&mut self, players: Players) -> Result<(), ActionError> {
        players.check(self.main.truth())?;
        self.main.reseat(players.persons())?;
        self.players = players;
        self.undos.clear();
        self.visit(MAIN_LINE)
    }

    /// Prepares an engine for the turn that is due, if that is the engine's.
    pub fn begin_engine_turn(&mut self, engine: &mut Engine) -> Option<TurnSearch> {
        if !self.sitting().is_engine_due() {
            return None;
        }
        let game = self.main.truth().clone();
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
        self.play_engine_turn(report);
    }

    /// The same for a turn that was searched in a copy of the room.
    pub fn play_engine_turn(&mut self, report: &Report) {
        let seat = self.main.truth().seat_to_act();
        let played_before = self.main.truth().played();
        if let Some(clocks) = &mut self.clocks {
            clocks.charge(seat, report.time);
        }
        if self.call_flag() {
            return;
        }
        self.stated_result = None;
        self.main.play_best_turn(report);
        self.news = self.told_tries(seat, report);
        self.drop_outrun_undos();
        self.press_clock(seat, played_before);
        self.settle();
    }

    /// Only a sparse umpire lets the opponent hear of illegal tries. The engine notes each of its own.
    fn told_tries(&self, seat: Army, report: &Report) -> Option<String> {
        let spec = self.main.truth().variant.spec();
        let tries = report.notes.len();
        let are_told = spec.secrets == Secrets::Men { is_sparse: true } && tries > 0;
        are_told.then(|| format!("The umpire turned down {tries} of {}'s tries.", spec.board.army_name(seat)))
    }

    /// Ends the game if the seat to act has no time left, and returns whether it did.
    pub fn call_flag(&mut self) -> bool {
        let truth = self.main.truth();
        let has_fallen = self.clocks.as_ref().is_some_and(|clocks| clocks.left(truth.seat_to_act()).is_zero());
        if !has_fallen || !self.conclude_if_open(truth.loss_on_time(truth.side_to_act(), TIME_FORFEIT)) {
            return false;
        }
        self.undos.clear();
        self.settle();
        true
    }

    /// Returns whether the game was open.
    fn conclude_if_open(&mut self, outcome: Outcome) -> bool {
        self.main.conclude(outcome).is_ok()
    }

    /// The name that a PGN has given to a seat's player.
    pub(super) fn name_at(&self, seat: Army) -> Option<&str> {
        let side = self.main.truth().variant.spec().side_of(seat);
        self.tags.get(self.tags.player_tags().get(side.index())?).filter(|name| !["", "?"].contains(name))
    }

    pub(super) fn player_name(&self, seat: Army) -> String {
        self.name_at(seat).map_or_else(|| self.default_name(seat), String::from)
    }

    pub(super) fn default_name(&self, seat: Army) -> String {
        match self.players.skills[seat.index()] {
            Some(skill) => format!("{NAME_AND_VERSION}, level {skill}"),
            None if self.is_imported => "?".into(),
            None => "Player".into(),
        }
    }

    /// Refused while it would give a secret away.
    pub fn pgn(&self) -> Result<String, SittingError> {
        if self.main.viewer().is_some() {
            return Err(SittingError::SavingWhileHidden);
        }
        let mut tags = self.tags.clone();
        for (seat, tag) in self.main.truth().variant.spec().board.armies().zip(self.tags.player_tags()) {
            tags.set(tag, self.player_name(seat));
        }
        self.write_seating(&mut tags);
        Ok(self.scoresheet(tags).to_string())
    }

    /// With any hidden men.
    pub(super) fn scoresheet(&self, tags: Tags) -> Scoresheet {
        let mut sheet = self.main.true_scoresheet(tags, self.tree.main.notes());
        // A game that was open may have been ended since.
        if let Some(stated) = self.stated_result.as_ref().filter(|_| !self.main.is_concluded()) {
            sheet.result = stated.clone();
        }
        sheet
    }

    /// Gives a seat its increment, if the steps since `played_before` have ended its turn.
    fn press_clock(&mut self, seat: Army, played_before: usize) {
        let Some(clocks) = &mut self.clocks else { return };
        let truth = self.main.truth();
        if truth.played() > played_before && truth.begins_turn(truth.played()) {
            clocks.press(seat, truth.played());
        }
    }

    /// After a change: rolls the dice, proposes a secret array, and starts the clock of a person who has to act.
    fn settle(&mut self) {
        self.searcher.stop_all();
        self.version += 1;

        loop {
            if self.main.truth().played() >= MAX_STEPS {
                self.conclude_if_open(self.main.truth().draw(TOO_LONG));
            }
            if self.main.roll(&mut self.searcher.random).is_none() {
                break;
            }
        }
        if self.main.needs_array() {
            let report = self.searcher.find_array(self.main.truth());
            self.main.propose_array(&report);
        }
        self.tree.main.catch_up(self.main.truth());
        if let Some(Variation { id, sitting }) = &mut self.variation {
            while sitting.truth().played() < MAX_STEPS && sitting.roll(&mut self.searcher.random).is_some() {}
            self.tree.line_mut(*id).catch_up(sitting.truth());
        }
        self.switch_clocks();
    }

    fn switch_clocks(&mut self) {
        let Some(clocks) = &mut self.clocks else { return };
        let truth = self.main.truth();
        let is_person_due = self.variation.is_none() && self.main.outcome().is_none() && !self.main.is_engine_due();
        // As over the board, the first turn is free.
        let has_finished_a_turn = truth.turns_since(0).iter().any(|turn| truth.begins_turn(turn.end));
        if is_person_due && has_finished_a_turn {
            clocks.start(truth.seat_to_act());
        } else {
            clocks.stop();
        }
    }
}
