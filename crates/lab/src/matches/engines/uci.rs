//! An engine that speaks UCI.

use super::handshake::option_named;
use super::process::Process;
use super::{EngineSeat, Environment, VARIANT_PATH};
use crate::matches::config::{EngineConfig, EngineLimits, EngineOption};
use crate::referee::{Answer, Clock, Evaluation, ProtocolError, Request, Seat, SeatError, TimeLimit};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::variant::DEFAULT_GAME;

/// What an engine answers to `uci`.
struct Handshake(Vec<String>);

impl Handshake {
    fn receive(process: &mut Process) -> Result<Self, SeatError> {
        process.send("uci");
        process.receive_until("uciok").map(Self)
    }

    /// Hensoku combines games that it does not list. Other engines list all that they play, and read variant files of
    /// their own kind.
    fn is_hensoku(&self) -> bool {
        self.0.iter().any(|line| line.starts_with("id name Hensoku"))
    }

    /// Each option's name, and what follows `type`.
    fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|line| line.strip_prefix("option name ")?.split_once(" type "))
    }

    fn has_option(&self, wanted: &str) -> bool {
        self.options().any(|(name, _)| name == wanted)
    }

    fn variants(&self) -> Vec<&str> {
        let declarations = self.options().filter(|&(name, _)| name == "UCI_Variant");
        declarations.flat_map(|(_, declaration)| declaration.split(" var ").skip(1)).map(str::trim).collect()
    }

    fn option_command(&self, option: &EngineOption) -> Result<String, ProtocolError> {
        let known: Vec<&str> = self.options().map(|(name, _)| name).collect();
        let mut command = format!("setoption name {}", option_named(&option.name, &known)?);
        if !option.value.is_empty() {
            command += &format!(" value {}", option.value);
        }
        Ok(command)
    }
}

pub struct UciEngine<'a> {
    process: Process<'a>,
    limits: EngineLimits,
    /// The `position` command so far, and how many steps it has.
    position: String,
    steps_sent: usize,
}

impl<'a> UciEngine<'a> {
    pub fn connect(
        mut process: Process<'a>,
        config: &EngineConfig,
        environment: &Environment,
    ) -> Result<Self, SeatError> {
        let mut handshake = Handshake::receive(&mut process)?;
        let mut options = config.options.clone();
        if handshake.is_hensoku()
            && let Some(variant_path) = environment.variant_path_option()
        {
            options.insert(0, variant_path);
        }

        // A network is checked against the game, so it is named after that.
        let mut network_commands = Vec::new();
        for option in &options {
            let command = handshake.option_command(option)?;
            if option.name.eq_ignore_ascii_case("EvalFile") {
                network_commands.push(command);
            } else {
                process.send(command);
            }
        }

        // Variant files add to the games that the engine lists.
        if options.iter().any(|option| option.name.eq_ignore_ascii_case(VARIANT_PATH)) {
            handshake = Handshake::receive(&mut process)?;
        }
        set_variant(&mut process, &handshake, config, environment)?;
        for command in network_commands {
            process.send(command);
        }
        Ok(Self { process, limits: config.limits, position: String::new(), steps_sent: 0 })
    }

    fn go_command(&self, request: &Request) -> String {
        let mut command = String::from("go");
        if let Some(own) = request.own_clock() {
            // White's clock is the first side's, and Black's is that of whichever other seat is to act.
            let mover = request.game.seat_to_act();
            let is_white = request.game.side_to_act() == Army::WHITE;
            let white = if is_white { mover } else { Army::WHITE };
            let black = if is_white { Army(mover.0 + 1) } else { mover };
            command += &clock_words('w', request.clocks.of(white).unwrap_or(own));
            command += &clock_words('b', request.clocks.of(black).unwrap_or(own));
            if let Some(moves) = own.moves_to_go {
                command += &format!(" movestogo {moves}");
            }
        }
        if let TimeLimit::PerTurn(time) = self.limits.time {
            command += &format!(" movetime {}", time.as_millis().max(1));
        }
        if let Some(depth) = self.limits.depth {
            command += &format!(" depth {depth}");
        }
        if let Some(nodes) = self.limits.nodes {
            command += &format!(" nodes {nodes}");
        }
        command
    }
}

fn set_variant(
    process: &mut Process,
    handshake: &Handshake,
    config: &EngineConfig,
    environment: &Environment,
) -> Result<(), SeatError> {
    let variant = &environment.start.variant;
    let has_chess960 = handshake.has_option("UCI_Chess960");
    let needs_no_name = variant.name() == DEFAULT_GAME || (has_chess960 && environment.is_shuffled_chess());

    if let Some(name) = environment.variant_name_among(config, &handshake.variants()) {
        process.send(format!("setoption name UCI_Variant value {name}"));
    } else if handshake.is_hensoku() {
        process.send(format!("setoption name UCI_Variant value {}", variant.name()));
    } else if !needs_no_name {
        return Err(environment.unsupported_variant());
    }

    if has_chess960 && variant.spec().is_shuffled() {
        process.send("setoption name UCI_Chess960 value true");
    }
    Ok(())
}

fn clock_words(colour: char, clock: Clock) -> String {
    let time = clock.left.as_millis().max(1);
    let increment = clock.control.increment.as_millis();
    format!(" {colour}time {time} {colour}inc {increment}")
}

impl EngineSeat for UciEngine<'_> {
    fn new_game(&mut self, start: &Game, _: Army) -> Result<(), SeatError> {
        self.position = match start.start_fen() {
            Some(fen) => format!("position fen {fen}"),
            None => "position startpos".into(),
        };
        self.steps_sent = 0;

        self.process.send("ucinewgame\nisready");
        let lines = self.process.receive_until("readyok")?;
        if let Some(complaint) = lines.iter().find_map(|line| line.strip_prefix("info string error: ")) {
            return Err(ProtocolError::Complaint(complaint.into()).into());
        }
        Ok(())
    }
}

impl Seat for UciEngine<'_> {
    fn answer(&mut self, request: &Request) -> Result<Answer, SeatError> {
        let game = request.game;
        for step in game.steps_in(self.steps_sent..game.played()) {
            self.position += if self.steps_sent == 0 { " moves " } else { " " };
            self.position += &game.step_text(step);
            self.steps_sent += 1;
        }
        self.process.send(format!("{}\n{}", self.position, self.go_command(request)));

        let mut evaluation = None;
        loop {
            let line = self.process.receive(request.deadline)?;
            let words: Vec<&str> = line.split_whitespace().collect();
            match words[..] {
                ["bestmove"] => return Ok(Answer::Text { text: String::new(), evaluation }),
                ["bestmove", text, ..] => return Ok(Answer::Text { text: text.into(), evaluation }),
                ["info", kind, ..] if kind != "string" => evaluation = read_info(&words).or(evaluation),
                _ => {}
            }
        }
    }
}

/// The evaluation in an `info` line, if it is of the best line.
fn read_info(words: &[&str]) -> Option<Evaluation> {
    let number = |key: &str| words.windows(2).find(|pair| pair[0] == key)?[1].parse::<i64>().ok();
    if number("multipv").unwrap_or(1) != 1 {
        return None;
    }
    let mate = number("mate");
    let score = number("cp").or(mate)?;
    Some(Evaluation::reported(number("depth").unwrap_or(0) as u32, score, mate.is_some()))
}
