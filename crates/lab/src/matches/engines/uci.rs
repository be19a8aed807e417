//! An engine that speaks UCI, USI or UCCI.

use super::process::Process;
use super::uci_options::Handshake;
use super::{EngineSeat, Environment};
use crate::matches::config::{EngineConfig, EngineLimits};
use crate::referee::{Answer, Clock, Evaluation, ProtocolError, Request, Seat, SeatError, TimeLimit};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::{Outcome, WHOLE};
use hensoku_play::protocol::Dialect;
use std::time::{Duration, Instant};

/// For a search of one ply.
const TRIAL_TIMEOUT: Duration = Duration::from_secs(10);

pub struct UciEngine<'a> {
    process: Process<'a>,
    dialect: Dialect,
    /// The dialect in which it writes steps.
    notation: Dialect,
    /// What it wants in place of USI's star.
    drop_sign: &'static str,
    counts_seconds: bool,
    limits: EngineLimits,
    side: Army,
    /// The `position` command so far, and how many steps it has.
    position: String,
    steps_sent: usize,
}

impl<'a> UciEngine<'a> {
    pub fn connect(
        mut process: Process<'a>,
        dialect: Dialect,
        config: &EngineConfig,
        environment: &Environment,
    ) -> Result<Self, SeatError> {
        let handshake = Handshake::perform(&mut process, dialect, config, environment)?;
        let mut engine = Self {
            process,
            dialect,
            notation: dialect,
            drop_sign: handshake.drop_sign(),
            counts_seconds: handshake.counts_seconds(),
            limits: config.limits,
            side: Army::WHITE,
            position: String::new(),
            steps_sent: 0,
        };
        if dialect == Dialect::Ucci {
            engine.find_out_notation(environment.start)?;
        }
        Ok(engine)
    }

    /// Sjaak II counts the ranks from 1 even in UCCI, which a first move shows.
    fn find_out_notation(&mut self, game: &Game) -> Result<(), SeatError> {
        let mut start = game.clone();
        start.restart();
        self.process.send("position startpos\ngo depth 1");
        let Answer::Text { text, .. } = self.receive_answer(Instant::now() + TRIAL_TIMEOUT)? else { return Ok(()) };
        let is_legal_in = |dialect: Dialect| start.read_step(&dialect.read_steps(&start, &text)).is_ok();
        if !is_legal_in(Dialect::Ucci) && is_legal_in(Dialect::Uci) {
            self.notation = Dialect::Uci;
        }
        Ok(())
    }

    fn add_steps(&mut self, game: &Game) {
        for step in game.steps_in(self.steps_sent..game.played()) {
            let is_rest_of_move = game.variant.spec().has_split_moves && !game.begins_turn(self.steps_sent);
            self.position += match self.steps_sent {
                0 => " moves ",
                _ if is_rest_of_move => ",",
                _ => " ",
            };
            self.position += &self.notation.write_steps(game, &game.step_text(step)).replace('*', self.drop_sign);
            self.steps_sent += 1;
        }
    }

    fn go_command(&self, request: &Request) -> String {
        let mut command = String::from("go");
        if let Some(own) = request.own_clock() {
            command += &self.clock_words(request, own);
        }
        if let TimeLimit::PerTurn(time) = self.limits.time {
            let time = self.reading(time);
            command += &match self.dialect {
                Dialect::Uci => format!(" movetime {time}"),
                Dialect::Usi => format!(" btime 0 wtime 0 byoyomi {time}"),
                Dialect::Ucci => format!(" time {time} movestogo 1"),
            };
        }
        if let Some(depth) = self.limits.depth {
            command += &format!(" depth {depth}");
        }
        if let Some(nodes) = self.limits.nodes {
            command += &format!(" nodes {nodes}");
        }
        command
    }

    fn clock_words(&self, request: &Request, own: Clock) -> String {
        // White's clock is the first side's, and Black's is that of whichever other seat is to act.
        let mover = request.game.seat_to_act();
        let is_white = request.game.side_to_act() == Army::WHITE;
        let other = request.clocks.of(if is_white { Army(mover.0 + 1) } else { Army::WHITE }).unwrap_or(own);
        let moves_to_go = own.moves_to_go.map(|moves| format!(" movestogo {moves}")).unwrap_or_default();

        let words = |prefix: &str, increment_word: &str, clock: Clock| {
            let increment = self.in_units(clock.control.increment);
            format!(" {prefix}time {} {prefix}{increment_word} {increment}", self.reading(clock.left))
        };
        if self.dialect == Dialect::Ucci {
            return words("", "increment", own) + &moves_to_go + &words("opp", "increment", other);
        }
        let side_words = |side, clock| words(&self.dialect.clock_prefix(side).to_string(), "inc", clock);
        let white = if is_white { own } else { other };
        let black = if is_white { other } else { own };
        side_words(Army::WHITE, white) + &side_words(Army::BLACK, black) + &moves_to_go
    }

    /// Engines take a time of 0 for no limit.
    fn reading(&self, time: Duration) -> u128 {
        self.in_units(time).max(1)
    }

    fn in_units(&self, time: Duration) -> u128 {
        if self.counts_seconds { time.as_secs().into() } else { time.as_millis() }
    }

    /// The move is in the engine's notation.
    fn receive_answer(&mut self, deadline: Instant) -> Result<Answer, SeatError> {
        let mut evaluation = None;
        loop {
            let line = self.process.receive(deadline)?;
            let words: Vec<&str> = line.split_whitespace().collect();
            match words[..] {
                ["nobestmove", ..] | ["bestmove", .., "resign"] => return Err(SeatError::Resigned),
                ["bestmove", "win"] => return Err(ProtocolError::FalseClaim(line).into()),
                ["bestmove"] => return Ok(Answer::Text { text: String::new(), evaluation }),
                ["bestmove", text, ..] => return Ok(Answer::Text { text: text.into(), evaluation }),
                ["info", kind, ..] if kind != "string" => evaluation = self.read_info(&words).or(evaluation),
                _ => {}
            }
        }
    }

    /// The evaluation in an `info` line, if it is of the best line.
    fn read_info(&self, words: &[&str]) -> Option<Evaluation> {
        let number = |key: &str| words.windows(2).find(|pair| pair[0] == key)?[1].parse::<i64>().ok();
        if number("multipv").unwrap_or(1) != 1 {
            return None;
        }
        // USI counts a mate in plies.
        let in_turns = |length: i64| if self.dialect == Dialect::Usi { length - length / 2 } else { length };
        let mate = number("mate").map(in_turns);
        let score = number("cp").or(mate).or(number("score"))?;
        Some(Evaluation::reported(number("depth").unwrap_or(0) as u32, score, mate.is_some()))
    }
}

impl EngineSeat for UciEngine<'_> {
    fn new_game(&mut self, start: &Game, side: Army) -> Result<(), SeatError> {
        self.position = match start.start_fen() {
            Some(_) => format!("position {}", self.dialect.write_position(start)),
            None => "position startpos".into(),
        };
        self.steps_sent = 0;
        self.side = side;

        let mut lines = Vec::new();
        // An engine of USI loads its files at `isready`, which has to come first.
        if self.dialect == Dialect::Usi {
            self.process.send("isready");
            lines = self.process.receive_until("readyok")?;
        }
        self.process.send(format!("{}newgame\nisready", self.dialect.greeting()));
        lines.extend(self.process.receive_until("readyok")?);
        if let Some(complaint) = lines.iter().find_map(|line| line.strip_prefix("info string error: ")) {
            return Err(ProtocolError::Complaint(complaint.into()).into());
        }
        Ok(())
    }

    fn game_over(&mut self, outcome: &Outcome) {
        if self.dialect == Dialect::Usi {
            self.process.send(match outcome.share(self.side) {
                WHOLE => "gameover win",
                0 => "gameover lose",
                _ => "gameover draw",
            });
        }
    }
}

impl Seat for UciEngine<'_> {
    fn answer(&mut self, request: &Request) -> Result<Answer, SeatError> {
        self.add_steps(request.game);
        self.process.send(format!("{}\n{}", self.position, self.go_command(request)));

        let mut answer = self.receive_answer(request.deadline)?;
        if let Answer::Text { text, .. } = &mut answer {
            *text = self.notation.read_steps(request.game, text);
        }
        Ok(answer)
    }
}
