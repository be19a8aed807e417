//! The commands that differ while the adapter draws the game.

use super::adapter::{PASS, PlyError};
use super::{XBoard, dialect, tell_error};
use crate::output::say;
use crate::protocol::error::XBoardError;
use hensoku_core::board::Army;
use hensoku_core::position::Step;

const LEGALITY_REMINDER: &str = "This game needs Test Legality off, or it will stall. Untick it under Options > General \
                                 and start a new game, or start XBoard with the command: hensoku xboard";

const SECRETS_ARE_OUT: &str = "You have seen the hidden men, so this game cannot go on from here. Start a new one";
const NO_CHANGE_OF_SIDES: &str = "The sides cannot be changed while men are hidden";
const NO_RETRACTION: &str = "You have seen the hidden men, so that cannot be taken back";

/// XBoard's buffers overflow on lines of 512 bytes.
const MAX_MESSAGE_LENGTH: usize = 400;

/// Opens a box, which the next click on the board closes.
fn tell_user(text: &str) {
    say!("telluser {}", dialect::harmless(text).chars().take(MAX_MESSAGE_LENGTH).collect::<String>());
}

impl XBoard {
    /// Returns whether the command is done with. If not, it has its usual meaning too.
    pub(super) fn execute_for_drawn_game(&mut self, command: &str, arguments: &str) -> Result<bool, XBoardError> {
        let may_draw = self.may_draw();
        let Some(adapter) = &mut self.adapter else { return Ok(false) };
        if !self.has_position {
            return Ok(false);
        }
        let sitting = &mut self.session.sitting;
        let colour_to_move = adapter.colour_to_move();
        match command {
            "computer" if adapter.secrecy.is_guarding(sitting) => tell_error(NO_CHANGE_OF_SIDES),
            "computer" => {
                sitting.set_persons_side(None);
                // A roll that was made for a person is not the other engine's.
                if !adapter.has_plies() {
                    sitting.go_back_to(0);
                }
                return Ok(false);
            }
            "ping" if !adapter.has_plies() && sitting.truth().played() == 0 => {
                self.make_opening_roll();
                return Ok(false);
            }
            "go" => {
                self.is_analysing = false;
                self.take_side(colour_to_move);
            }
            "playother" => self.take_side(colour_to_move.opponent()),
            "lift" => self.on_lift(arguments),
            "answer" if may_draw => {
                if let Err(error) = adapter.take_answer(sitting, arguments) {
                    tell_user(&error.to_string());
                }
                self.go_on();
            }
            // A pass may arrive as a FEN with the same men.
            "setboard" => match adapter.colour_in_fen_of_screen(arguments) {
                Some(colour) if colour == colour_to_move => {}
                Some(_) => self.receive_ply(PASS),
                None => self.set_board(arguments),
            },
            "remove" if may_draw => {
                let before = sitting.clone();
                adapter.take_back_gesture(sitting);
                if adapter.secrecy.is_spoilt(sitting) {
                    // XBoard has taken the plies back, so they are drawn again.
                    *sitting = before;
                    self.news.push(NO_RETRACTION.into());
                }
                self.progress.record.after_retraction();
                self.go_on();
            }
            "undo" | "remove" => {
                self.progress.record.before_undo(sitting.truth());
                adapter.undo_plies(sitting, if command == "undo" { 1 } else { 2 })?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Whether XBoard would accept plies from the engine, which it does not in force mode or in analysis.
    fn may_draw(&self) -> bool {
        self.engine_side.is_some()
    }

    pub(super) fn has_person(&self) -> bool {
        self.session.sitting.persons_side().is_some()
    }

    /// The engine takes a side, and the person, if there is one, the other.
    fn take_side(&mut self, side: Army) {
        if let Some(objection) = self.objection_to_playing(side) {
            self.engine_side = None;
            tell_error(objection);
            return;
        }
        self.engine_side = Some(side);
        if self.has_person() {
            self.session.sitting.set_persons_side(Some(side.opponent()));
        }
        self.go_on();
    }

    fn objection_to_playing(&self, side: Army) -> Option<&'static str> {
        let secrecy = &self.adapter.as_ref()?.secrecy;
        let sitting = &self.session.sitting;
        if secrecy.is_spoilt(sitting) {
            return Some(SECRETS_ARE_OUT);
        }
        let changes_sides = sitting.persons_side() == Some(side);
        (changes_sides && secrecy.is_guarding(sitting)).then_some(NO_CHANGE_OF_SIDES)
    }

    fn on_lift(&mut self, lifted: &str) {
        let Some(adapter) = &self.adapter else { return };
        let sitting = &self.session.sitting;

        // The message bar shows nothing before the first ply.
        let has_unseen_roll = !adapter.has_plies() && sitting.truth().played() > 0;
        if has_unseen_roll && !self.progress.has_told_first_roll {
            self.progress.has_told_first_roll = true;
            tell_user(&adapter.situation(sitting));
        }

        // Nor can the engine pass then for a person whose roll allows nothing, so any ply is let in.
        if self.engine_side == Some(sitting.truth().side_to_act()) {
            adapter.highlight_empty_squares();
        } else {
            adapter.highlight_targets(sitting, lifted);
        }
    }

    /// XBoard takes no ply from the engine before a person's first, but the person has to know the roll.
    fn make_opening_roll(&mut self) {
        if let Some(roll) = self.roll_for_person()
            && self.engine_side == Some(Army::BLACK)
        {
            self.session.sitting.play(&[roll]);
            self.prompt_person();
        }
    }

    /// A roll that has not been played, if one is due from the person.
    fn roll_for_person(&self) -> Option<Step> {
        let game = self.session.game();
        let is_persons_turn = self.session.sitting.has_person_at(game.seat_to_act());
        if !is_persons_turn || !self.may_draw() || game.outcome().is_some() {
            return None;
        }
        game.random_roll(&mut self.session.engine().random)
    }

    /// Makes the screen true, and rolls for a person.
    pub(super) fn catch_up(&mut self) {
        let Some(adapter) = &mut self.adapter else { return };
        adapter.refresh(&self.session.sitting);
        while let Some(roll) = self.roll_for_person() {
            self.draw_steps(&[roll]);
        }
    }

    /// Lists them in a box, since XBoard draws nothing more once a game has been given up.
    pub(super) fn reveal_hidden_men(&mut self) {
        self.news.clear();
        let Some(adapter) = &mut self.adapter else { return };
        let sitting = &self.session.sitting;
        adapter.secrecy.show(sitting.truth());
        if sitting.truth().played() > 0 {
            self.news.extend(adapter.hidden_men(sitting));
        }
    }

    pub(super) fn receive_ply(&mut self, text: &str) {
        if let Err(error) = self.apply_ply(text) {
            say!("{}", dialect::illegal_move(&error.to_string(), text));
            // XBoard does not show the reason.
            self.news.push(format!("Illegal move: {error}"));
            if !self.has_person() {
                // XBoard would wait for ever for the other engine, which is not told.
                self.engine_side = None;
                say!("1/2-1/2 {{the other engine does not draw this game as Hensoku does}}");
                return;
            }
        }

        self.cancel_search();
        if self.may_draw() {
            self.go_on();
            return;
        }
        self.tell_news_to_person();
        if self.is_analysing {
            if let Some(advice) = self.adapter.as_ref().and_then(|adapter| adapter.repairs(&self.session.sitting)) {
                tell_user(&advice);
            }
            self.analyse();
        }
    }

    fn apply_ply(&mut self, text: &str) -> Result<(), PlyError> {
        let may_draw = self.may_draw();
        let Some(adapter) = &mut self.adapter else { return Ok(()) };
        let sitting = &mut self.session.sitting;
        let played_before = sitting.truth().played();
        adapter.receive(sitting, text, may_draw)?;

        if sitting.truth().played() > played_before
            && let Some(announcement) = adapter.announcement(sitting.truth())
        {
            self.news.push(format!("Your move: {announcement}"));
        }
        Ok(())
    }

    /// Plays and draws the engine's steps, or a roll.
    pub(super) fn draw_steps(&mut self, steps: &[Step]) {
        let Some(adapter) = &mut self.adapter else { return };
        let seat = self.session.game().seat_to_act();
        adapter.play(&mut self.session.sitting, steps);

        let game = self.session.game();
        let spec = game.variant.spec();
        let name = spec.board.army_name(seat);
        if let Some(announcement) = adapter.announcement(game) {
            self.news.push(format!("{name} has moved: {announcement}"));
        }
        if spec.answers.is_some_and(|answers| steps == [answers.cancel]) {
            self.news.push(format!("{name} refuses that move"));
        }
    }

    /// Tells a person what is due, and what has happened out of sight.
    pub(super) fn prompt_person(&mut self) {
        let is_playing = self.has_person() && self.session.game().outcome().is_none();
        let Some(adapter) = &mut self.adapter else { return };
        if is_playing {
            if adapter.has_plies() && self.settings.needs_legality_reminder {
                self.settings.needs_legality_reminder = false;
                self.news.push(LEGALITY_REMINDER.into());
            }
            // A line of thinking is the one way into XBoard's message bar.
            say!("1 0 0 0 {}", dialect::harmless(&adapter.situation(&self.session.sitting)));
            adapter.mark_movers(self.session.game());
            adapter.ask_about_proposal(self.session.game());
        }
        self.tell_news_to_person();
    }

    /// Two engines have nobody to tell of each move.
    fn tell_news_to_person(&mut self) {
        if !self.has_person() {
            self.news.clear();
        }
        self.tell_news();
    }

    pub(super) fn tell_news(&mut self) {
        if !self.news.is_empty() {
            tell_user(&self.news.join(". "));
        }
        self.news.clear();
    }
}
