//! The Universal Chess Interface.

mod go;

use super::Refusal;
use super::link::{Event, Link, ensure_whole};
use super::options::{self, Form, SETTINGS};
use super::session::Session;
use crate::drawing;
use crate::output::say;
use go::Go;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_core::words::{did_you_mean, quoted, split_word};
use hensoku_engine::perft;
use hensoku_engine::search::{Report, thread_pool};

const COMMANDS: [&str; 11] =
    ["uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "result", "d", "quit"];

struct Uci {
    link: Link,
    session: Session,
    /// The arguments of the last `position`, to set it up again when an option recompiles the game.
    position: String,
    /// The last `position` was refused, so there is nothing to search.
    is_lost: bool,
    answer: Option<Answer>,
    is_quitting: bool,
}

/// A `bestmove` that is owed.
struct Answer {
    /// The position being searched, which is after the roll if the engine had to make one.
    game: Game,
    roll: Option<Step>,
    /// It may not be given before `stop` or `ponderhit`.
    is_held: bool,
    is_bounded: bool,
    /// The search's last word, if it ended while the answer was held.
    report: Option<Report>,
}

pub fn serve(link: Link, session: Session) {
    let mut uci = Uci { link, session, position: "startpos".into(), is_lost: false, answer: None, is_quitting: false };
    loop {
        match uci.link.next() {
            Event::Line(line) if split_word(&line).0 == "quit" && !uci.link.has_backlog() => break,
            Event::Line(line) => uci.receive(line).unwrap_or_else(|refusal| say!("info string error: {refusal}")),
            Event::Progress(report) => uci.answer.iter().for_each(|answer| answer.inform(&report)),
            Event::Finished => match &mut uci.answer {
                Some(answer) if answer.is_held => answer.report = uci.link.finish(),
                _ => uci.give_answer(),
            },
            Event::Closed => break,
        }
    }
    uci.give_answer();
}

impl Uci {
    /// Carries out a command, or puts it off until the search has ended.
    fn receive(&mut self, line: String) -> Result<(), Refusal> {
        let (command, rest) = split_word(&line);
        let needs_engine = ["setoption", "ucinewgame", "position", "go"].contains(&command.as_str());
        if self.link.has_backlog() || self.link.is_busy() && needs_engine {
            self.is_quitting |= command == "quit";
            if self.is_quitting || command == "stop" {
                self.link.stop();
            }
            self.link.defer(line);
            return Ok(());
        }
        if needs_engine {
            self.give_answer();
        }
        ensure_whole(&line).inspect_err(|_| self.is_lost |= command == "position")?;
        match command.as_str() {
            "uci" => self.identify(),
            "isready" => say!("readyok"),
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.session.engine().clear(),
            "position" => self.set_position(rest)?,
            "go" => self.go(rest),
            "stop" => self.give_answer(),
            "ponderhit" => self.end_pondering(),
            "result" => say!("result {}", self.game()?.outcome().map_or("*".into(), |outcome| outcome.to_string())),
            "d" => {
                let game = self.game()?;
                let announcement = game.announcement().map_or(String::new(), |words| format!("Umpire: {words}\n"));
                say!("\n{}\n{announcement}Fen: {}", drawing::diagram(game), game.fen());
            }
            "debug" | "register" => {}
            _ => return Err(format!("unknown command {}{}", quoted(&command), did_you_mean(&command, COMMANDS)).into()),
        }
        Ok(())
    }

    fn game(&self) -> Result<&Game, Refusal> {
        if self.is_lost {
            Err("there is no position, since the last one was refused".into())
        } else {
            Ok(&self.session.game)
        }
    }

    fn identify(&self) {
        say!("id name {}\nid author the Hensoku developers", crate::NAME_AND_VERSION);
        for setting in SETTINGS {
            let form = match setting.form {
                Form::Spin { default, min, max, .. } => format!("spin default {default} min {min} max {max}"),
                Form::Check(_) => "check default false".into(),
                Form::Path(_) => "string default <empty>".into(),
                Form::Button(_) => "button".into(),
                Form::Game => {
                    let games = self.session.catalogue.listings().map(|listing| format!(" var {}", listing.name));
                    format!("combo default {DEFAULT_GAME}{}", games.collect::<String>())
                }
            };
            say!("option name {} type {form}", setting.name);
        }
        say!("uciok");
    }

    fn set_option(&mut self, text: &str) -> Result<(), Refusal> {
        let (keyword, rest) = split_word(text);
        if keyword != "name" {
            return Err("write setoption name NAME value VALUE".into());
        }
        let (name, value) = split_at_keyword(rest, "value");
        let before = self.session.game.variant.clone();
        options::set(&mut self.session, &name.split_whitespace().collect::<Vec<_>>().join(" "), value)?;
        match &self.session.game.variant {
            now if std::sync::Arc::ptr_eq(now, &before) => Ok(()),
            now if now.name() == before.name() && self.is_lost => Ok(()),
            now if now.name() == before.name() => self.set_position(&self.position.clone()),
            _ => self.set_position("startpos"),
        }
    }

    fn set_position(&mut self, text: &str) -> Result<(), Refusal> {
        (self.position, self.is_lost) = (text.into(), true);
        let (start, moves) = split_at_keyword(text, "moves");
        let game = &mut self.session.game;
        match split_word(start) {
            (word, "") if word == "startpos" => game.restart(),
            (word, fen) if word == "fen" => {
                game.set_fen(fen)?.iter().for_each(|warning| say!("info string warning: {warning}"))
            }
            _ => return Err(format!("position needs startpos or fen, and then moves, not {}", quoted(start)).into()),
        }
        game.play_text(moves)?;
        self.is_lost = false;
        Ok(())
    }

    /// A GUI waits for `bestmove` whatever went wrong.
    fn go(&mut self, text: &str) {
        if let Err(refusal) = self.begin_search(text) {
            say!("info string error: {refusal}\nbestmove (none)");
        }
    }

    fn begin_search(&mut self, text: &str) -> Result<(), Refusal> {
        let mut game = self.game()?.clone();
        let Go { mut limits, ponders, perft } = Go::read(text, &game)?;
        if let Some(depth) = perft {
            let pool = thread_pool(self.session.engine().threads)?;
            let counts = if depth == 0 { Vec::new() } else { pool.install(|| perft::divide(&game, depth)) };
            let listing: String = counts.iter().map(|(step, leaves)| format!("{step}: {leaves}\n")).collect();
            say!(
                "{listing}\nNodes searched: {}",
                counts.iter().map(|(_, leaves)| leaves).sum::<u64>() + u64::from(depth == 0)
            );
            return Ok(());
        }
        let (seat, roll) = (game.seat_to_act(), game.roll(&mut self.session.engine().random));
        if let Some(roll) = roll {
            limits.search_moves.clear();
            if game.turn().actor != Some(seat) {
                say!("bestmove {}", game.step_text(roll));
                return Ok(());
            }
        }
        self.session.eval_warning.take().inspect(|warning| say!("info string warning: {warning}"));
        let is_bounded = limits.is_bounded();
        self.link.start(&self.session.engine, game.clone(), limits, ponders)?;
        self.answer = Some(Answer { game, roll, is_held: ponders || !is_bounded, is_bounded, report: None });
        if self.is_quitting {
            self.link.stop();
        }
        Ok(())
    }

    fn end_pondering(&mut self) {
        self.link.end_pondering();
        if let Some(answer) = self.answer.as_mut().filter(|answer| answer.is_bounded) {
            answer.is_held = false;
            if answer.report.is_some() {
                self.give_answer();
            }
        }
    }

    /// Ends the search, if there is one, with its `bestmove`.
    fn give_answer(&mut self) {
        let Some(mut answer) = self.answer.take() else { return };
        let Some(report) = self.link.finish().or(answer.report.take()) else { return };
        report.notes.iter().for_each(|note| say!("info string umpire: {note}"));
        answer.inform(&report);
        match &answer.turn_texts(&report.lines[0].steps)[..] {
            [] => say!("bestmove (none)"),
            [turn] => say!("bestmove {turn}"),
            [turn, reply, ..] => say!("bestmove {turn} ponder {reply}"),
        }
    }
}

impl Answer {
    fn turn_texts(&self, steps: &[Step]) -> Vec<String> {
        let mut turns = self.game.turn_texts(steps);
        if let (Some(roll), Some(first)) = (self.roll, turns.first_mut()) {
            *first = format!("{},{first}", self.game.step_text(roll));
        }
        turns
    }

    fn inform(&self, report: &Report) {
        for (rank, line) in (1..).zip(&report.lines) {
            let score = line
                .assessment
                .mate
                .map_or(format!("cp {}", line.assessment.centipawns), |turns| format!("mate {turns}"));
            if line.steps.is_empty() {
                return say!("info depth 0 score {score}");
            }
            say!(
                "info depth {} seldepth {} multipv {rank} score {score} nodes {} nps {} hashfull {} time {} pv {}",
                report.depth,
                report.seldepth,
                report.nodes,
                report.nodes_per_second(),
                report.hashfull,
                report.time.as_millis(),
                self.turn_texts(&line.steps).join(" ")
            );
        }
    }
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
