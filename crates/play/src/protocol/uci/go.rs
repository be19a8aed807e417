//! The arguments of `go`.

use crate::protocol::MAX_PERFT_DEPTH;
use crate::protocol::error::UciError;
use crate::protocol::numbers::{milliseconds, read_number};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::words::did_you_mean;
use hensoku_engine::search::Limits;

const KEYWORDS: [&str; 13] = [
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
    pub perft_depth: Option<u32>,
}

impl Go {
    pub fn parse(text: &str, game: &Game) -> Result<Self, UciError> {
        let own_prefix = if game.side_to_act() == Army::WHITE { 'w' } else { 'b' };
        let mut go = Self::default();
        let mut turns_to_go = None;
        let mut is_infinite = false;

        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let word = word.to_lowercase();
            let mut number = || read_number(&word, words.next().unwrap_or_default());
            match word.as_str() {
                "wtime" | "btime" | "winc" | "binc" => {
                    let time = milliseconds(number()?);
                    let clock = go.limits.clock.get_or_insert_default();
                    match word.strip_prefix(own_prefix) {
                        Some("time") => clock.left = time,
                        Some(_) => clock.increment = time,
                        None => {}
                    }
                }
                "movestogo" => turns_to_go = Some(number()? as u32),
                "depth" => go.limits.depth = Some(number()? as u32),
                "nodes" => go.limits.nodes = Some(number()? as u64),
                "mate" => go.limits.mate = Some(number()? as u32),
                "movetime" => go.limits.time = Some(milliseconds(number()?)),
                "perft" => go.perft_depth = Some(parse_perft_depth(words.next().unwrap_or_default())?),
                "infinite" => is_infinite = true,
                "ponder" => go.ponders = true,
                "searchmoves" => {
                    while let Some(turn) = words.next_if(|word| !KEYWORDS.contains(word)) {
                        let first_step = turn.split(',').next().unwrap_or(turn);
                        go.limits.search_moves.push(game.read_step(first_step)?);
                    }
                }
                _ => return Err(UciError::UnknownGoArgument { suggestion: did_you_mean(&word, KEYWORDS), word }),
            }
        }

        if let Some(clock) = &mut go.limits.clock {
            clock.turns_to_go = turns_to_go.filter(|&turns| turns > 0);
        }
        if is_infinite {
            go.limits = Limits { search_moves: go.limits.search_moves, ..Limits::default() };
        }
        Ok(go)
    }
}

fn parse_perft_depth(text: &str) -> Result<u32, UciError> {
    match text.parse() {
        Ok(depth) if depth <= MAX_PERFT_DEPTH => Ok(depth),
        _ => Err(UciError::BadPerftDepth { text: text.into() }),
    }
}
