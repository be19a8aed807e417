//! The Universal Chess Interface.

mod go;
mod search;

use super::error::UciError;
use super::events::{Event, EventQueue, ensure_whole};
use super::options::{self, OPTIONS, OptionType};
use super::session::Session;
use crate::output::say;
use crate::{NAME_AND_VERSION, drawing};
use hensoku_core::game::Game;
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_core::words::{did_you_mean, split_word};
use search::PendingSearch;
use std::sync::Arc;

const COMMANDS: [&str; 11] =
    ["uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "result", "d", "quit"];

struct Uci {
    events: EventQueue,
    session: Session,
    /// The arguments of the last `position`, to set it up again when an option recompiles the game.
    position_arguments: String,
    /// False if the last `position` was refused, so that there is nothing to search.
    has_position: bool,
    search: Option<PendingSearch>,
    /// A `quit` waits among the deferred commands.
    is_quitting: bool,
}

pub fn serve(events: EventQueue, session: Session) {
    let mut uci = Uci {
        events,
        session,
        position_arguments: "startpos".into(),
        has_position: true,
        search: None,
        is_quitting: false,
    };
    loop {
        match uci.events.next() {
            Event::Line(line) => {
                let (command, _) = split_word(&line);
                if command == "quit" && !uci.events.has_backlog() {
                    break;
                }
                uci.receive(&command, line);
            }
            Event::Progress(report) => uci.on_progress(&report),
            Event::Finished => uci.on_search_finished(),
            Event::Closed => break,
        }
    }
    uci.send_best_move();
}

impl Uci {
    /// Carries out a command, or puts it off until the search has ended.
    fn receive(&mut self, command: &str, line: String) {
        let needs_engine = matches!(command, "setoption" | "ucinewgame" | "position" | "go");
        if self.events.has_backlog() || (needs_engine && self.events.is_busy()) {
            if command == "quit" {
                self.is_quitting = true;
            }
            if self.is_quitting || command == "stop" {
                self.events.stop_search();
            }
            self.events.defer(line);
            return;
        }

        if needs_engine {
            self.send_best_move();
        }
        if let Err(error) = self.execute(&line) {
            say!("info string error: {error}");
        }
    }

    fn execute(&mut self, line: &str) -> Result<(), UciError> {
        let (command, arguments) = split_word(line);
        if command == "position" {
            self.has_position = false;
        }
        ensure_whole(line)?;

        match command.as_str() {
            "uci" => self.identify(),
            "isready" => say!("readyok"),
            "setoption" => self.set_option(arguments)?,
            "ucinewgame" => self.session.engine().clear(),
            "position" => self.set_position(arguments)?,
            "go" => self.go(arguments),
            "stop" => self.send_best_move(),
            "ponderhit" => self.ponder_hit(),
            "result" => say!("result {}", self.game()?.outcome().map_or("*".into(), |outcome| outcome.to_string())),
            "d" => display(self.game()?),
            "debug" | "register" => {}
            _ => return Err(UciError::UnknownCommand { suggestion: did_you_mean(&command, COMMANDS), command }),
        }
        Ok(())
    }

    fn game(&self) -> Result<&Game, UciError> {
        if self.has_position { Ok(self.session.game()) } else { Err(UciError::NoPosition) }
    }

    fn identify(&self) {
        say!("id name {NAME_AND_VERSION}\nid author the Hensoku developers");
        for option in OPTIONS {
            let description = match option.option_type {
                OptionType::Spin { default, min, max, .. } => format!("spin default {default} min {min} max {max}"),
                OptionType::Check(_) => "check default false".into(),
                OptionType::Path(_) => "string default <empty>".into(),
                OptionType::Button(_) => "button".into(),
                OptionType::Variant => {
                    let games = self.session.catalogue.listings().map(|listing| format!(" var {}", listing.name));
                    format!("combo default {DEFAULT_GAME}{}", games.collect::<String>())
                }
            };
            say!("option name {} type {description}", option.name);
        }
        say!("uciok");
    }

    fn set_option(&mut self, arguments: &str) -> Result<(), UciError> {
        let (keyword, rest) = split_word(arguments);
        if keyword != "name" {
            return Err(UciError::BadSetOption);
        }
        let (name, value) = split_at_keyword(rest, "value");
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");

        let old_variant = self.session.game().variant.clone();
        options::set(&mut self.session, &name, value)?;
        let new_variant = &self.session.game().variant;

        if new_variant.name() != old_variant.name() {
            return self.set_position("startpos");
        }
        let is_recompiled = !Arc::ptr_eq(new_variant, &old_variant);
        if is_recompiled && self.has_position {
            return self.set_position(&self.position_arguments.clone());
        }
        Ok(())
    }

    fn set_position(&mut self, arguments: &str) -> Result<(), UciError> {
        self.position_arguments = arguments.into();
        self.has_position = false;

        let game = self.session.sitting.edit();
        let (start, moves) = split_at_keyword(arguments, "moves");
        let (keyword, fen) = split_word(start);
        match keyword.as_str() {
            "startpos" if fen.is_empty() => game.restart(),
            "fen" => {
                for warning in game.set_fen(fen)? {
                    say!("info string warning: {warning}");
                }
            }
            _ => return Err(UciError::BadPosition { start: start.into() }),
        }
        game.play_text(moves)?;

        self.has_position = true;
        Ok(())
    }
}

fn display(game: &Game) {
    let announcement = game.announcement().map(|words| format!("Umpire: {words}\n")).unwrap_or_default();
    say!("\n{}\n{announcement}Fen: {}", drawing::diagram(game), game.fen());
}

/// The text before a word, and the text after it.
fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut offset = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        if word.trim().eq_ignore_ascii_case(keyword) {
            return (text[..offset].trim(), text[offset + word.len()..].trim());
        }
        offset += word.len();
    }
    (text.trim(), "")
}
