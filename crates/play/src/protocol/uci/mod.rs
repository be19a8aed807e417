//! The Universal Chess Interface.

mod go;
mod perft;
mod position;
mod search;

use super::error::UciError;
use super::events::{Event, EventQueue};
use super::input::ensure_whole;
use super::options::{self, OPTIONS, OptionType};
use super::session::Session;
use crate::output::say;
use crate::{NAME_AND_VERSION, drawing};
use hensoku_core::game::Game;
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_core::words::{did_you_mean, split_word};
use search::PendingSearch;
use std::sync::Arc;
use std::time::Instant;

const COMMANDS: [&str; 13] = [
    "uci",
    "debug",
    "register",
    "isready",
    "setoption",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "result",
    "d",
    "quit",
];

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
    /// A `quit` that comes by then is the end of a script, and waits for its perfts.
    script_ends_by: Instant,
}

pub fn serve(events: EventQueue, session: Session) {
    let mut uci = Uci {
        events,
        session,
        position_arguments: "startpos".into(),
        has_position: true,
        search: None,
        is_quitting: false,
        script_ends_by: Instant::now(),
    };
    loop {
        match uci.events.next() {
            Event::Line(line) => {
                let (_, from_command) = split_before_any(&line, &COMMANDS);
                let (command, _) = split_word(from_command);
                if command == "quit" && !uci.events.has_backlog() && !uci.events.is_counting() {
                    break;
                }
                uci.receive(&command, line);
            }
            Event::Progress(report) => uci.on_progress(&report),
            Event::Finished if uci.events.is_counting() => uci.on_perft_finished(),
            Event::Finished => uci.on_search_finished(),
            Event::Closed => break,
        }
    }
    uci.send_best_move();
}

impl Uci {
    /// Carries out a command, or puts it off until the search or the perft has ended.
    fn receive(&mut self, command: &str, line: String) {
        self.watch_for_script(command);
        let stops_all = command == "stop" || (command == "quit" && !self.is_in_script());
        let needs_engine = matches!(command, "setoption" | "ucinewgame" | "position" | "go");
        let must_wait = if self.events.is_counting() { command != "isready" } else { needs_engine };
        if self.events.has_backlog() || (must_wait && self.events.is_busy()) {
            if command == "quit" {
                self.is_quitting = true;
            }
            if self.is_quitting || stops_all {
                self.events.stop_search();
            }
            if stops_all {
                self.events.overrule_deferred();
                self.stop_perft();
            }
            self.events.defer(line);
            return;
        }

        if needs_engine {
            self.send_best_move();
        }
        if let Err(error) = self.execute(&line) {
            report(error);
        }
    }

    /// As UCI asks, words that are no command are skipped, and the rest of the line is obeyed.
    fn execute(&mut self, line: &str) -> Result<(), UciError> {
        let (unknown, from_command) = split_before_any(line, &COMMANDS);
        let (command, arguments) = split_word(from_command);
        if command == "position" {
            self.has_position = false;
        }
        ensure_whole(line)?;
        if !unknown.is_empty() {
            let (command, _) = split_word(unknown);
            report(UciError::UnknownCommand { suggestion: did_you_mean(&command, COMMANDS), command });
        }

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
            _ => {}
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
        let (unknown, arguments) = split_before_any(arguments, &["name"]);
        let (keyword, rest) = split_word(arguments);
        if keyword != "name" {
            return Err(UciError::BadSetOption);
        }
        if !unknown.is_empty() {
            report(UciError::UnknownArgument { command: "setoption", text: unknown.into() });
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
}

fn report(error: UciError) {
    say!("info string error: {error}");
}

fn display(game: &Game) {
    let announcement = game.announcement().map(|words| format!("Umpire: {words}\n")).unwrap_or_default();
    say!("\n{}\n{announcement}Fen: {}", drawing::diagram(game), game.fen());
}

/// The text before a word, and the text after it.
fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let (before, from_keyword) = split_before_any(text, &[keyword]);
    let (_, after) = split_word(from_keyword);
    (before, after)
}

/// The text before the first of some words, and the text from there on.
fn split_before_any<'a>(text: &'a str, keywords: &[&str]) -> (&'a str, &'a str) {
    let mut offset = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        if keywords.iter().any(|keyword| word.trim().eq_ignore_ascii_case(keyword)) {
            break;
        }
        offset += word.len();
    }
    (text[..offset].trim(), text[offset..].trim())
}
