//! The arguments of `go`.

use crate::protocol::{Refusal, read_number, seconds};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::words::{did_you_mean, quoted};
use hensoku_engine::search::{Clock, Limits};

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
    pub fn read(text: &str, game: &Game) -> Result<Self, Refusal> {
        let (mut go, mut words) = (Self::default(), text.split_whitespace().peekable());
        let (mut clock, mut is_timed, mut is_infinite) = (Clock::default(), false, false);
        let own_letter = if game.side_to_act() == Army::WHITE { 'w' } else { 'b' };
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
                        go.limits.search_moves.push(game.read_step(turn.split(',').next().unwrap_or(turn))?);
                    }
                }
                _ => return Err(format!("go has no argument {}{}", quoted(&word), did_you_mean(&word, WORDS)).into()),
            }
        }
        go.limits.clock = is_timed.then_some(clock);
        if is_infinite {
            go.limits = Limits { search_moves: go.limits.search_moves, ..Limits::default() };
        }
        Ok(go)
    }
}

fn read_depth(text: &str) -> Result<u32, Refusal> {
    let (depth, seldepth) = (text.parse().ok(), crate::protocol::MAX_PERFT_DEPTH);
    Ok(depth
        .filter(|&depth| depth <= seldepth)
        .ok_or_else(|| format!("perft needs a depth from 0 to {seldepth}, not {}", quoted(text)))?)
}
