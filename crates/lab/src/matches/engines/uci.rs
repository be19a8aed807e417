//! An engine that speaks UCI.

use super::greeting::option_named;
use super::process::Process;
use super::{Answer, Fault, Player, Request, Thought, Venue};
use crate::matches::{Entrant, Pace};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::variant::DEFAULT_GAME;
use hensoku_core::words::quoted;

pub struct Uci<'a> {
    process: Process<'a>,
    pace: Pace,
    /// The `position` command so far, and the steps in it.
    position: String,
    told: usize,
}

/// What follows `option name`, on each line that has it.
fn declarations(lines: &[String]) -> impl Iterator<Item = (&str, &str)> {
    lines.iter().filter_map(|line| line.strip_prefix("option name ")?.split_once(" type "))
}

impl<'a> Uci<'a> {
    pub fn greet(mut process: Process<'a>, entrant: &Entrant, venue: &Venue) -> Result<Self, Fault> {
        process.send("uci");
        let mut lines = process.receive_until("uciok")?;
        // Other engines list every game that they play, and read variant files of their own kind.
        let combines = lines.iter().any(|line| line.starts_with("id name Hensoku"));
        let known: Vec<&str> = declarations(&lines).map(|(name, _)| name).collect();
        let options: Vec<(String, String)> =
            venue.variant_path().filter(|_| combines).into_iter().chain(entrant.options.clone()).collect();
        // A network is checked against the game, so it is named after that.
        let mut networks = Vec::new();
        for (name, value) in &options {
            let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
            let command = format!("setoption name {}{value}", option_named(name, &known)?);
            if name.eq_ignore_ascii_case("EvalFile") { networks.push(command) } else { process.send(command) }
        }
        let has_chess960 = known.contains(&"UCI_Chess960");
        if options.iter().any(|(name, _)| name.eq_ignore_ascii_case("VariantPath")) {
            process.send("uci");
            lines = process.receive_until("uciok")?;
        }
        let games = declarations(&lines)
            .filter(|&(name, _)| name == "UCI_Variant")
            .flat_map(|(_, form)| form.split(" var ").skip(1));
        let (games, variant): (Vec<String>, _) = (games.map(|name| name.trim().into()).collect(), &venue.start.variant);
        match venue.name_among(entrant, &games).or(combines.then(|| variant.name())) {
            Some(name) => process.send(format!("setoption name UCI_Variant value {name}")),
            None if variant.name() == DEFAULT_GAME || has_chess960 && venue.is_shuffled_chess() => {}
            None => return Err(venue.lacks_game()),
        }
        if has_chess960 && variant.spec().is_shuffled() {
            process.send("setoption name UCI_Chess960 value true");
        }
        networks.into_iter().for_each(|command| process.send(command));
        Ok(Self { process, pace: entrant.pace, position: String::new(), told: 0 })
    }

    fn go(&self, request: &Request) -> String {
        let (seat, own) = (request.game.seat_to_act(), request.own_clock());
        // White's is the first side's, and Black's is whichever other seat is to act.
        let seats =
            if request.game.side_to_act() == Army::WHITE { [seat, Army(seat.0 + 1)] } else { [Army::WHITE, seat] };
        let clocks = ['w', 'b'].into_iter().zip(seats).filter_map(|(letter, seat)| {
            let clock = own.map(|own| request.clocks[seat.index()].unwrap_or(own))?;
            Some(format!(
                " {letter}time {} {letter}inc {}",
                clock.left.as_millis().max(1),
                clock.control.increment.as_millis()
            ))
        });
        let limits = [
            own.and_then(|clock| clock.moves_to_go).map(|moves| format!(" movestogo {moves}")),
            self.pace.per_turn.map(|time| format!(" movetime {}", time.as_millis().max(1))),
            self.pace.depth.map(|depth| format!(" depth {depth}")),
            self.pace.nodes.map(|nodes| format!(" nodes {nodes}")),
        ];
        std::iter::once("go".into()).chain(clocks).chain(limits.into_iter().flatten()).collect()
    }
}

impl Player for Uci<'_> {
    fn begin(&mut self, start: &Game, _: Army) -> Result<(), Fault> {
        self.position = start.set_up().map_or("position startpos".into(), |fen| format!("position fen {fen}"));
        self.told = 0;
        self.process.send("ucinewgame\nisready");
        let lines = self.process.receive_until("readyok")?;
        let complaint = lines.iter().find_map(|line| line.strip_prefix("info string error: "));
        complaint.map_or(Ok(()), |words| Err(Fault::Objects(format!("says {}", quoted(words)))))
    }

    fn answer(&mut self, request: &Request) -> Result<Answer, Fault> {
        for step in request.game.steps_in(self.told..request.game.played()) {
            self.position += if self.told == 0 { " moves " } else { " " };
            self.position += &request.game.step_text(step);
            self.told += 1;
        }
        self.process.send(format!("{}\n{}", self.position, self.go(request)));
        let mut thought = None;
        loop {
            let line = self.process.receive(request.deadline)?;
            let words: Vec<&str> = line.split_whitespace().collect();
            match words[..] {
                ["bestmove", ..] => return Ok(Answer { text: words.get(1).unwrap_or(&"").to_string(), thought }),
                ["info", kind, ..] if kind != "string" => thought = read_thought(&words).or(thought),
                _ => {}
            }
        }
    }
}

fn read_thought(words: &[&str]) -> Option<Thought> {
    let number = |key: &str| words.windows(2).find(|pair| pair[0] == key).and_then(|pair| pair[1].parse::<i64>().ok());
    let score = number("cp").or(number("mate")).filter(|_| number("multipv").unwrap_or(1) == 1)?;
    Some(Thought::new(number("depth").unwrap_or(0) as u32, score, number("mate").is_some()))
}
