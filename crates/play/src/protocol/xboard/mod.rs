//! The XBoard protocol, version 2, and the extended protocol that is built on it.

mod adapter;
mod clock;
mod commands;
pub mod dialect;
mod drawn_game;
mod extended;
mod game_file;
mod moves;
pub mod offer;
mod settings;
mod thinking;

use super::error::XBoardError;
use super::events::{Event, EventQueue};
use super::session::Session;
use crate::output::say;
use adapter::Adapter;
use clock::TimeControl;
use dialect::Notation;
use game_file::Record;
use hensoku_core::board::Army;
use hensoku_core::position::Step;
use hensoku_core::words::split_word;
use settings::Settings;
use thinking::Search;

pub use game_file::default_game_file;

/// Commands that change nothing that a running search depends on.
const HARMLESS_COMMANDS: [&str; 24] = [
    "xboard", "accepted", "rejected", "random", "name", "rating", "ics", "computer", "time", "otim", "post", "nopost",
    "draw", "hint", "bk", ".", "lift", "put", "hover", "steps", "describe", "show", "white", "black",
];

/// Commands that call off the move being thought about.
const INTERRUPTING_COMMANDS: [&str; 9] =
    ["new", "variant", "force", "result", "undo", "remove", "setboard", "analyze", "quit"];

struct XBoard {
    events: EventQueue,
    session: Session,
    settings: Settings,
    notation: Notation,
    clock: TimeControl,

    /// The side that the engine plays, or `None` in force mode.
    engine_side: Option<Army>,
    /// A controller has given the engine that side, and tells it when to think.
    is_refereed: bool,
    faces_engine: bool,
    is_analysing: bool,
    posts: bool,
    ponders: bool,

    /// False if the last `setboard` or `variant` was refused, so that there is nothing to play.
    has_position: bool,
    /// Present while XBoard cannot follow the game by itself.
    adapter: Option<Adapter>,
    /// What the person will be told when the engine has moved.
    news: Vec<String>,
    search: Option<Search>,
    progress: GameProgress,
}

/// What the engine keeps about the game in progress.
struct GameProgress {
    /// The move number at which play began.
    first_move_number: u16,
    /// The reply that the engine expects to its last turn.
    ponder_move: Vec<Step>,
    /// How it judged that turn, in centipawns.
    last_score: Option<i32>,
    /// The side that it last played.
    last_engine_side: Option<Army>,
    /// The person has had a box about the first roll.
    has_told_first_roll: bool,
    record: Record,
}

impl GameProgress {
    fn new(first_move_number: u16) -> Self {
        Self {
            first_move_number,
            ponder_move: Vec::new(),
            last_score: None,
            last_engine_side: None,
            has_told_first_roll: false,
            record: Record::default(),
        }
    }
}

pub fn serve(events: EventQueue, session: Session) {
    let mut xboard = XBoard::new(events, session);
    loop {
        match xboard.events.next() {
            Event::Line(line) => {
                let (command, _) = split_word(&line);
                if command == "quit" {
                    break;
                }
                xboard.receive(&command, line);
            }
            Event::Progress(report) => xboard.post(&report),
            Event::Finished => xboard.on_search_finished(),
            Event::Closed => break,
        }
    }
    xboard.cancel_search();
    xboard.abandon_game();
}

impl XBoard {
    fn new(events: EventQueue, session: Session) -> Self {
        Self {
            events,
            session,
            settings: Settings::default(),
            notation: Notation::XBoard,
            clock: TimeControl::default(),
            engine_side: Some(Army::BLACK),
            is_refereed: false,
            faces_engine: false,
            is_analysing: false,
            posts: false,
            ponders: false,
            has_position: true,
            adapter: None,
            news: Vec::new(),
            search: None,
            progress: GameProgress::new(1),
        }
    }

    /// Carries out a command, or puts it off until the engine has moved.
    fn receive(&mut self, command: &str, line: String) {
        if command == "?" {
            if self.is_thinking() {
                self.events.stop_search();
                self.events.overrule_deferred();
            }
            return;
        }

        let is_harmless = HARMLESS_COMMANDS.contains(&command);
        let interrupts = INTERRUPTING_COMMANDS.contains(&command);
        if self.events.has_backlog() || (self.is_thinking() && !is_harmless && !interrupts) {
            if interrupts {
                self.events.stop_search();
                self.events.overrule_deferred();
            }
            self.events.defer(line);
            return;
        }

        let disturbs_search = !is_harmless && !matches!(command, "ping" | "usermove");
        if disturbs_search {
            self.cancel_search();
        }
        if let Err(error) = self.execute(&line) {
            self.report_error(&error, &line);
        }
        if disturbs_search && self.is_analysing {
            self.analyse();
        }
    }

    fn report_error(&self, error: &XBoardError, line: &str) {
        if self.adapter.is_some() {
            // XBoard takes back a ply when it sees an `Error`.
            tell_error(error);
        } else {
            say!("Error ({}): {}", dialect::harmless(&error.to_string()), dialect::echo(line));
        }
    }

    fn is_extended(&self) -> bool {
        self.notation == Notation::Own
    }
}

/// Opens a box with an error.
fn tell_error(error: impl std::fmt::Display) {
    say!("tellusererror {}", dialect::harmless(&error.to_string()));
}
