//! The commands that differ while the adapter draws the game.

use super::{XBoard, wire};
use crate::output::say;
use crate::protocol::Refusal;
use hensoku_core::board::Army;
use hensoku_core::position::Step;

const LEGALITY: &str = "This game needs Test Legality off, or it will stall. Untick it under Options > General and start a \
                        new game, or start XBoard with the command: hensoku xboard";

/// Opens a box, which the next click on the board closes.
fn tell(text: &str) {
    say!("telluser {}", wire::harmless(text).chars().take(400).collect::<String>());
}

impl XBoard {
    /// Returns whether the command was one of the adapter's.
    pub(super) fn obey_adapted(&mut self, command: &str, rest: &str) -> Result<bool, Refusal> {
        let may_draw = self.seat.is_some();
        let (Some(adapter), false) = (&mut self.adapter, self.is_lost) else { return Ok(false) };
        let game = &mut self.session.game;
        match command {
            "computer" => {
                adapter.person = None;
                // A roll that was made for a person is not the other engine's.
                game.go_back_to(if adapter.plies() == 0 { 0 } else { game.played() });
                return Ok(false);
            }
            "ping" if adapter.plies() == 0 && game.played() == 0 => {
                self.open_for_person();
                return Ok(false);
            }
            "go" => {
                let seat = adapter.colour_to_move();
                (self.seat, self.is_analysing, adapter.person) =
                    (Some(seat), false, adapter.person.and(Some(seat.opponent())));
                self.go_on();
            }
            "playother" => {
                let person = adapter.colour_to_move();
                (self.seat, adapter.person) = (Some(person.opponent()), adapter.person.and(Some(person)));
                self.go_on();
            }
            "lift" => {
                // The message bar shows nothing before the first ply.
                if adapter.plies() == 0 && game.played() > 0 && !std::mem::replace(&mut self.has_told_roll, true) {
                    tell(&adapter.situation(game));
                }
                // Nor can the engine pass then for a person whose roll allows nothing, so any ply is let in.
                match self.seat == Some(game.side_to_act()) {
                    true => adapter.allow_anything(),
                    false => adapter.show_targets(game, rest),
                }
            }
            "answer" if may_draw => {
                adapter.take_answer(game, rest).unwrap_or_else(|cause| tell(&cause));
                self.go_on();
            }
            "setboard" => match adapter.is_pass(rest) {
                Some(true) => self.take_turn("@@@@"),
                Some(false) => {}
                None => self.set_board(rest),
            },
            "remove" if may_draw => {
                adapter.take_back(game);
                self.go_on();
            }
            "undo" | "remove" => {
                let plies = if command == "undo" { 1 } else { 2 };
                (0..plies).try_for_each(|_| adapter.undo(game).map(drop)).ok_or("no move to take back")?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// XBoard takes no ply from the engine before a person's first, but the person has to know the roll.
    fn open_for_person(&mut self) {
        if let Some(roll) = self.roll_for_person().filter(|_| self.seat == Some(Army::BLACK)) {
            self.session.game.play(&[roll]);
            self.prompt_person();
        }
    }

    fn roll_for_person(&self) -> Option<Step> {
        let (game, person) = (&self.session.game, self.adapter.as_ref()?.person?);
        let is_due = self.seat.is_some() && game.side_to_act() == person && game.outcome().is_none();
        is_due.then(|| game.clone().roll(&mut self.session.engine().random))?
    }

    /// Makes the screen true, and rolls for a person.
    pub(super) fn catch_up(&mut self) {
        self.adapter.iter_mut().for_each(|adapter| adapter.refresh(&self.session.game));
        while let Some(roll) = self.roll_for_person() {
            self.draw_turn(&[roll]);
        }
    }

    /// XBoard draws nothing more once a game has been given up.
    pub(super) fn reveal(&self) {
        let revelation = self.adapter.as_ref().and_then(|adapter| adapter.revelation(&self.session.game));
        revelation.iter().filter(|_| self.session.game.played() > 0).for_each(|text| tell(text));
    }

    pub(super) fn take_ply(&mut self, text: &str) {
        let (Some(adapter), game) = (&mut self.adapter, &mut self.session.game) else { return };
        let (played, has_person) = (game.played(), adapter.person.is_some());
        match adapter.hear(game, text, self.seat.is_some()) {
            Ok(()) if game.played() > played => {
                self.news.extend(adapter.announcement(game).map(|words| format!("Your move: {words}")))
            }
            Ok(()) => {}
            Err(reason) => {
                say!("{}", wire::illegal_move(&reason, text));
                // XBoard does not show the reason.
                self.news.push(format!("Illegal move: {reason}"));
                if !has_person {
                    // It would wait for ever for the other engine, which is not told.
                    self.seat = None;
                    return say!("1/2-1/2 {{the other engine does not draw this game as Hensoku does}}");
                }
            }
        }
        self.call_off();
        if self.seat.is_some() {
            return self.go_on();
        }
        self.tell_news();
        if self.is_analysing {
            let repairs = self.adapter.as_ref().and_then(|adapter| adapter.repairs(&self.session.game));
            repairs.iter().for_each(|advice| tell(advice));
            self.analyse();
        }
    }

    /// Plays and draws the engine's steps, or a roll.
    pub(super) fn draw_turn(&mut self, steps: &[Step]) {
        let (Some(adapter), game) = (&mut self.adapter, &mut self.session.game) else { return };
        let (spec, seat) = (game.variant.spec(), game.seat_to_act());
        let name = spec.board.army_name(seat).to_string();
        let is_refusal = spec.answers.is_some_and(|answers| steps == [answers.cancel]);
        adapter.play(game, steps);
        self.news.extend(adapter.announcement(game).map(|words| format!("{name} has moved: {words}")));
        self.news.extend(is_refusal.then(|| format!("{name} refuses that move")));
    }

    /// Tells a person what is due, and what has happened out of sight.
    pub(super) fn prompt_person(&mut self) {
        let (Some(adapter), game) = (&mut self.adapter, &self.session.game) else { return };
        if adapter.person.is_some() && game.outcome().is_none() {
            if adapter.plies() > 0 && std::mem::take(&mut self.extras.reminds) {
                self.news.push(LEGALITY.into());
            }
            // A line of thinking is the one way into XBoard's message bar.
            say!("1 0 0 0 {}", wire::harmless(&adapter.situation(game)));
            adapter.mark_movers(game);
            adapter.ask_about_proposal(game);
        }
        self.tell_news();
    }

    fn tell_news(&mut self) {
        let news = std::mem::take(&mut self.news);
        if !news.is_empty() && self.adapter.as_ref().is_some_and(|adapter| adapter.person.is_some()) {
            tell(&news.join(". "));
        }
    }
}
