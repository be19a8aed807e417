//! The arguments of `go`.

use super::report;
use crate::protocol::MAX_PERFT_DEPTH;
use crate::protocol::error::UciError;
use crate::protocol::numbers::{milliseconds, read_number};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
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
    /// Unknown words are reported and skipped.
    pub fn parse(text: &str, game: &Game) -> Result<Self, UciError> {
        let own_prefix = if game.side_to_act() == Army::WHITE { 'w' } else { 'b' };
        let mut go = Self::default();
        let mut turns_to_go = None;
        let mut is_infinite = false;
        let mut has_own_time = false;

        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let word = word.to_lowercase();
            let mut number = || read_number(&word, words.next().unwrap_or_default());
            match word.as_str() {
                "wtime" | "btime" | "winc" | "binc" => {
                    let time = milliseconds(number()?);
                    let clock = go.limits.clock.get_or_insert_default();
                    match word.strip_prefix(own_prefix) {
                        Some("time") => {
                            clock.left = time;
                            has_own_time = true;
                        }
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
                    let is_turn = |word: &&str| !KEYWORDS.contains(&word.to_lowercase().as_str());
                    let turns = std::iter::from_fn(|| words.next_if(is_turn));
                    go.limits.search_moves.extend(read_search_moves(turns, game)?);
                }
                _ => report(UciError::UnknownGoArgument { suggestion: did_you_mean(&word, KEYWORDS), word }),
            }
        }

        if let Some(clock) = &mut go.limits.clock {
            clock.turns_to_go = turns_to_go.filter(|&turns| turns > 0);
        }
        // A time that is not given is no limit, but a search with no other limit would never be answered.
        let without_clock = Limits { clock: None, ..go.limits.clone() };
        if !has_own_time && without_clock.is_bounded() {
            go.limits = without_clock;
        }
        if is_infinite {
            go.limits = Limits { search_moves: go.limits.search_moves, ..Limits::default() };
        }
        Ok(go)
    }
}

/// The first step of each turn. Words that are no steps are skipped, unless nothing would be left.
fn read_search_moves<'a>(turns: impl Iterator<Item = &'a str>, game: &Game) -> Result<Vec<Step>, UciError> {
    let mut steps = Vec::new();
    let mut first_error = None;
    for turn in turns {
        match game.read_step(turn.split(',').next().unwrap_or(turn)) {
            Ok(step) => steps.push(step),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    match first_error {
        Some(error) if steps.is_empty() => return Err(error.into()),
        Some(error) => report(error.into()),
        None => {}
    }
    Ok(steps)
}

fn parse_perft_depth(text: &str) -> Result<u32, UciError> {
    match text.parse() {
        Ok(depth) if depth <= MAX_PERFT_DEPTH => Ok(depth),
        _ => Err(UciError::BadPerftDepth { text: text.into() }),
    }
}
