//! The Universal Chess Interface, and its dialects USI and UCCI.

mod dialect;
mod go;
mod perft;
mod position;
mod search;
mod setoption;
mod tsume;

use super::error::UciError;
use super::events::{Event, EventQueue};
use super::input::ensure_whole;
use super::session::Session;
use crate::drawing;
use crate::output::say;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::ruleset::fen::{has_sfen, to_sfen};
use hensoku_core::words::{did_you_mean, split_word};
use search::PendingSearch;
use std::time::{Duration, Instant};

pub use dialect::Dialect;

const COMMANDS: [&str; 19] = [
    "uci",
    "usi",
    "ucci",
    "debug",
    "register",
    "isready",
    "setoption",
    "ucinewgame",
    "usinewgame",
    "uccinewgame",
    "position",
    "banmoves",
    "go",
    "stop",
    "ponderhit",
    "gameover",
    "result",
    "d",
    "quit",
];

/// Commands that wait for a search to end.
const ENGINE_COMMANDS: [&str; 7] =
    ["setoption", "ucinewgame", "usinewgame", "uccinewgame", "position", "banmoves", "go"];

struct Uci {
    dialect: Dialect,
    /// Clocks are given in seconds, as a GUI may choose in UCCI.
    counts_seconds: bool,
    events: EventQueue,
    session: Session,
    /// The arguments of the last `position`, to set it up again when an option recompiles the game.
    position_arguments: String,
    /// False if the last `position` was refused, so that there is nothing to search.
    has_position: bool,
    /// The steps that UCCI's `banmoves` has ruled out in that position.
    banned_steps: Vec<Step>,
    search: Option<PendingSearch>,
    /// A `quit` waits among the deferred commands.
    is_quitting: bool,
    /// A `quit` that comes by then is the end of a script, and waits for its perfts.
    script_ends_by: Instant,
}

/// The first command chooses the dialect.
pub fn serve(mut events: EventQueue, mut session: Session) {
    let (first_command, _) = split_word(events.peek_line(Duration::ZERO).unwrap_or_default());
    let dialect = Dialect::ALL.into_iter().find(|dialect| dialect.greeting() == first_command).unwrap_or(Dialect::Uci);
    if dialect != Dialect::Uci
        && let Err(error) = session.choose_game(dialect.default_game())
    {
        report(UciError::Option(error.into()));
    }
    let mut uci = Uci {
        dialect,
        counts_seconds: false,
        events,
        session,
        position_arguments: "startpos".into(),
        has_position: true,
        banned_steps: Vec::new(),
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
    if dialect == Dialect::Ucci {
        say!("bye");
    }
}

impl Uci {
    /// Carries out a command, or puts it off until the search or the perft has ended.
    fn receive(&mut self, command: &str, line: String) {
        self.watch_for_script(command);
        let stops_all = matches!(command, "stop" | "gameover") || (command == "quit" && !self.is_in_script());
        let needs_engine = ENGINE_COMMANDS.contains(&command);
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
            "uci" | "usi" | "ucci" => self.identify(),
            "isready" => say!("readyok"),
            "setoption" => self.set_option(arguments)?,
            "ucinewgame" | "usinewgame" | "uccinewgame" => self.session.engine().clear(),
            "position" => self.set_position(arguments)?,
            "banmoves" => self.banned_steps = self.read_first_steps(arguments.split_whitespace(), self.game()?)?,
            "go" => self.go(arguments),
            "stop" | "gameover" => self.send_best_move(),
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
}

fn report(error: UciError) {
    say!("info string error: {error}");
}

fn display(game: &Game) {
    let announcement = game.announcement().map(|words| format!("Umpire: {words}\n")).unwrap_or_default();
    say!("\n{}\n{announcement}Fen: {}", drawing::diagram(game), game.fen());
    if has_sfen(game.variant.spec())
        && let Some(sfen) = to_sfen(&game.fen(), game.move_number())
    {
        say!("Sfen: {sfen}");
    }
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
