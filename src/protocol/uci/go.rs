//! The arguments of `go`.

use crate::board::Army;
use crate::protocol::{Refusal, read_number, seconds};
use crate::record::Record;
use crate::search::{Clock, Limits};
use crate::words::{did_you_mean, quoted};

const WORDS: [&str; 13] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "perft",
    "infinite",
    "ponder",
    "searchmoves",
];

#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub ponders: bool,
    pub perft: Option<u32>,
}

impl Go {
    pub fn read(text: &str, record: &Record) -> Result<Self, Refusal> {
        let (mut go, mut words) = (Self::default(), text.split_whitespace().peekable());
        let (mut clock, mut is_timed, mut is_infinite) = (Clock::default(), false, false);
        let own_letter = if record.side_to_act() == Army::WHITE { 'w' } else { 'b' };
        while let Some(word) = words.next() {
            let word = word.to_lowercase();
            let mut number = || read_number(&word, words.next().unwrap_or_default());
            match word.as_str() {
                "wtime" | "btime" | "winc" | "binc" => {
                    let time = seconds(number()? / 1000.0);
                    is_timed = true;
                    match word.strip_prefix(own_letter) {
                        Some("time") => clock.left = time,
                        Some(_) => clock.increment = time,
                        None => {}
                    }
                }
                "movestogo" => clock.turns_to_go = Some(number()? as u32).filter(|&turns| turns > 0),
                "depth" => go.limits.depth = Some(number()? as u32),
                "nodes" => go.limits.nodes = Some(number()? as u64),
                "mate" => go.limits.mate = Some(number()? as u32),
                "movetime" => go.limits.time = Some(seconds(number()? / 1000.0)),
                "perft" => go.perft = Some(read_depth(words.next().unwrap_or_default())?),
                "infinite" => is_infinite = true,
                "ponder" => go.ponders = true,
                "searchmoves" => {
                    while let Some(turn) = words.next_if(|word| !WORDS.contains(word)) {
                        go.limits.first_steps.push(record.read_step(turn.split(',').next().unwrap_or(turn))?);
                    }
                }
                _ => return Err(format!("go has no argument {}{}", quoted(&word), did_you_mean(&word, WORDS)).into()),
            }
        }
        go.limits.clock = is_timed.then_some(clock);
        if is_infinite {
            go.limits = Limits { first_steps: go.limits.first_steps, ..Limits::default() };
        }
        Ok(go)
    }
}

fn read_depth(text: &str) -> Result<u32, Refusal> {
    let (depth, deepest) = (text.parse().ok(), crate::protocol::DEEPEST_PERFT);
    Ok(depth
        .filter(|&depth| depth <= deepest)
        .ok_or_else(|| format!("perft needs a depth from 0 to {deepest}, not {}", quoted(text)))?)
}
