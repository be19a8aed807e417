//! The XBoard protocol, version 2: its commands.

mod adapted;
mod clock;
mod extended;
mod extras;
mod game_file;
pub mod offer;
mod play;
mod stock;
pub mod wire;

use super::link::{Event, Link, ensure_whole};
use super::options::{self, Form, SETTINGS};
use super::session::{ForAnotherGame, Session};
use super::{Refusal, read_number, seconds};
use crate::output::say;
use clock::TimeControl;
use extras::Extras;
use hensoku_core::board::Army;
use hensoku_core::position::Step;
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_core::words::split_word;
use play::Activity;
use stock::{Adapter, Layout};
use wire::Notation;

/// Commands that change nothing that a running search depends on.
const HARMLESS: [&str; 22] = [
    "xboard", "accepted", "rejected", "random", "name", "rating", "ics", "computer", "time", "otim", "post", "nopost",
    "draw", "hint", "bk", ".", "lift", "put", "hover", "steps", "describe", "show",
];

/// Commands that call off the move being thought about.
const INTERRUPTING: [&str; 9] = ["new", "variant", "force", "result", "undo", "remove", "setboard", "analyze", "quit"];

struct XBoard {
    link: Link,
    session: Session,
    notation: Notation,
    /// The side that the engine plays, or `None` in force mode.
    seat: Option<Army>,
    /// A controller has given it that side, and tells it when to think.
    is_refereed: bool,
    activity: Option<Activity>,
    clock: TimeControl,
    /// The move number at which play began.
    first_move: u16,
    is_analysing: bool,
    posts: bool,
    ponders: bool,
    faces_engine: bool,
    /// The last `setboard` or `variant` was refused, so there is nothing to play.
    is_lost: bool,
    /// The reply that the engine expects to its last turn, and how it judged that turn.
    guess: Vec<Step>,
    last_score: Option<i32>,
    /// It is there while XBoard cannot follow the game by itself.
    adapter: Option<Adapter>,
    /// What the person will be told when the engine has moved.
    news: Vec<String>,
    /// The person has had a box about the first roll.
    has_told_roll: bool,
    extras: Extras,
    /// The side that the engine last played in this game.
    last_seat: Option<Army>,
    /// The last position of this game, if the game is in the game file.
    saved: Option<String>,
}

pub fn serve(link: Link, session: Session) {
    let mut xboard = XBoard {
        link,
        session,
        notation: Notation::XBoard,
        seat: Some(Army::BLACK),
        is_refereed: false,
        activity: None,
        clock: TimeControl::new(),
        first_move: 1,
        is_analysing: false,
        posts: false,
        ponders: false,
        faces_engine: false,
        is_lost: false,
        guess: Vec::new(),
        last_score: None,
        adapter: None,
        news: Vec::new(),
        has_told_roll: false,
        extras: Extras::new(),
        last_seat: None,
        saved: None,
    };
    loop {
        match xboard.link.next() {
            Event::Line(line) if split_word(&line).0 == "quit" => break,
            Event::Line(line) => xboard.receive(line),
            Event::Progress(report) => xboard.post(&report),
            Event::Finished => xboard.conclude(),
            Event::Closed => break,
        }
    }
    xboard.call_off();
    xboard.save_game("*");
}

impl XBoard {
    /// Carries out a command, or puts it off until the engine has moved.
    fn receive(&mut self, line: String) {
        let (command, rest) = split_word(&line);
        let is_harmless = HARMLESS.contains(&command.as_str());
        if command == "?" {
            return if self.is_thinking() {
                self.link.stop()
            };
        }
        let interrupts = INTERRUPTING.contains(&command.as_str());
        if self.link.has_backlog() || self.is_thinking() && !is_harmless && !interrupts {
            if interrupts {
                self.link.stop();
            }
            return self.link.defer(line);
        }
        let disturbs = !is_harmless && !["ping", "usermove"].contains(&command.as_str());
        if disturbs {
            self.call_off();
        }
        if let Err(refusal) = self.obey(&command, rest, &line) {
            let [cause, line] =
                [refusal.to_string(), line.chars().take(100).collect()].map(|text| wire::harmless(&text));
            // XBoard takes back a ply when it sees an `Error`.
            match &self.adapter {
                Some(_) => say!("tellusererror {cause}"),
                None => say!("Error ({cause}): {line}"),
            }
        }
        if disturbs && self.is_analysing {
            self.analyse();
        }
    }

    fn obey(&mut self, command: &str, rest: &str, line: &str) -> Result<(), Refusal> {
        ensure_whole(line).inspect_err(|_| self.is_lost |= command == "setboard")?;
        if self.obey_adapted(command, rest)? {
            return Ok(());
        }
        match command {
            "protover" => self.list_features(),
            "accepted" if rest == "hensoku" => self.notation = Notation::Own,
            _ if self.is_extended() && extended::COMMANDS.contains(&command) => self.obey_extended(command, rest)?,
            "ping" => say!("pong {rest}"),
            "new" => self.new_game()?,
            "variant" => self.choose_game(rest).map(|()| self.object_to_eval_file())?,
            "setboard" => self.set_board(rest),
            "usermove" => self.take_turn(rest),
            "force" => (self.seat, self.is_refereed) = (None, false),
            "result" => {
                (self.seat, self.is_refereed) = (None, false);
                self.reveal();
                self.save_game(&split_word(rest).0);
            }
            "lift" if !self.is_lost && !self.is_thinking() => {
                stock::targets(&self.session.game, rest).iter().for_each(|line| say!("{line}"))
            }
            "go" => self.take_seat()?,
            "playother" => {
                self.seat =
                    Some(Army((self.session.game.side_to_act().0 + 1) % self.session.game.variant.spec().sides()))
            }
            "undo" => self.take_back(1)?,
            "remove" => self.take_back(2)?,
            "analyze" => (self.is_analysing, self.seat) = (true, None),
            "exit" => self.is_analysing = false,
            "level" => self.clock.set_level(rest)?,
            "st" => self.clock.per_turn = Some(seconds(read_number(command, rest)?)),
            "sd" => self.clock.depth = Some(read_number(command, rest)? as u32),
            "time" => self.clock.left = seconds(read_number(command, rest)? / 100.0),
            "post" | "nopost" => self.posts = command == "post",
            "hard" | "easy" => self.ponders = command == "hard",
            "computer" => self.faces_engine = true,
            "hint" => self.hint(),
            "draw" => self.consider_draw(),
            "bk" => say!(" There is no opening book.\n"),
            "cores" => options::set(&mut self.session, "Threads", rest)?,
            "memory" => options::set(&mut self.session, "Hash", rest)?,
            "option" => self.set_option(rest)?,
            _ if HARMLESS.contains(&command) => {}
            _ if rest.is_empty() && command.contains(|c: char| c.is_ascii_digit() || c == '-') => self.take_turn(line),
            _ => return Err("unknown command".into()),
        }
        Ok(())
    }

    fn is_extended(&self) -> bool {
        self.notation == Notation::Own
    }

    fn list_features(&self) {
        say!("feature done=0");
        say!(
            "feature myname=\"{}\" ping=1 setboard=1 usermove=1 playother=1 analyze=1 draw=1 time=1",
            crate::NAME_AND_VERSION
        );
        say!("feature sigint=0 sigterm=0 colors=0 nps=0 debug=1 memory=1 smp=1 highlight=1 hensoku=1");
        let games = offer::games(&self.session.catalogue);
        say!("feature variants=\"{}\"", offer::names(&games).join(","));
        Extras::list(&games.iter().map(|listing| listing.name.clone()).collect::<Vec<_>>());
        for setting in SETTINGS.iter().filter(|setting| setting.is_for_xboard) {
            let form = match setting.form {
                Form::Spin { default, min, max, .. } => format!("-spin {default} {min} {max}"),
                Form::Check(_) => "-check 0".into(),
                Form::Path(_) | Form::Game => "-file ".into(),
                Form::Button(_) => "-button".into(),
            };
            say!("feature option=\"{} {form}\"", setting.name);
        }
        say!("feature done=1");
    }

    fn set_option(&mut self, text: &str) -> Result<(), Refusal> {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        if self.extras.set(name.trim(), value.trim()) {
            return Ok(());
        }
        let game = self.session.game.clone();
        let outcome = options::set(&mut self.session, name.trim(), value.trim());
        // New variant files take effect with the next game.
        if !std::sync::Arc::ptr_eq(&game.variant, &self.session.game.variant) {
            self.session.go_back_to(game);
        }
        // Options come before `variant`, so it is too soon to object to a file for another game.
        outcome.or_else(|refusal| if refusal.is::<ForAnotherGame>() { Ok(()) } else { Err(refusal) })
    }

    fn object_to_eval_file(&mut self) {
        self.session.eval_warning.take().inspect(|warning| say!("tellusererror {}", wire::harmless(warning)));
    }

    fn new_game(&mut self) -> Result<(), Refusal> {
        self.clock.begin_game();
        (self.seat, self.faces_engine, self.is_refereed) = ((!self.is_analysing).then_some(Army::BLACK), false, false);
        self.choose_game(DEFAULT_GAME)
    }

    fn choose_game(&mut self, name: &str) -> Result<(), Refusal> {
        self.save_game("*");
        (self.is_lost, self.adapter) = (true, None);
        let is_by_option = name == offer::ANY_GAME;
        self.session.choose_game(&if is_by_option { self.extras.chosen_game() } else { name.into() })?;
        self.begin_play();
        let game = &self.session.game;
        if self.is_extended() {
            return Ok(());
        } else if offer::is_followed(&game.variant) && !is_by_option {
            offer::announcement(game).iter().for_each(|line| say!("{line}"));
            return Ok(());
        }
        match Layout::of(game.variant.spec()) {
            Ok(layout) => self.adapter = Some(Adapter::new(layout, game)),
            Err(why) => say!("tellusererror {}", wire::harmless(&offer::excuse(&game.variant, why))),
        }
        self.adapter.iter_mut().filter(|_| self.faces_engine).for_each(|adapter| adapter.person = None);
        Ok(())
    }

    fn set_board(&mut self, text: &str) {
        self.save_game("*");
        let game = &mut self.session.game;
        let fen = match &mut self.adapter {
            Some(adapter) => adapter.set_board(game, text),
            None => Ok(self.notation.read_fen(game, text)),
        };
        match fen.and_then(|fen| game.set_fen(&fen).map_err(|error| error.to_string())) {
            Ok(warnings) => {
                warnings.iter().for_each(|warning| say!("# warning: {}", wire::harmless(warning)));
                self.begin_play();
            }
            Err(error) => {
                self.is_lost = true;
                say!(
                    "tellusererror Illegal position: {}",
                    wire::harmless(error.trim_start_matches("illegal position: "))
                );
            }
        }
    }

    fn begin_play(&mut self) {
        (self.is_lost, self.last_score, self.first_move) = (false, None, self.session.game.move_number());
        (self.last_seat, self.saved, self.has_told_roll) = (None, None, false);
        self.guess.clear();
    }

    fn take_back(&mut self, turns: usize) -> Result<(), Refusal> {
        let mut game = self.session.game.clone();
        if !(0..turns).all(|_| game.take_back_turn()) {
            return Err("no move to take back".into());
        }
        (self.session.game, self.last_score) = (game, None);
        self.guess.clear();
        Ok(())
    }
}
