//! The arguments of `go`.

use super::{Dialect, Uci, report};
use crate::protocol::MAX_PERFT_DEPTH;
use crate::protocol::error::UciError;
use crate::protocol::numbers::{milliseconds, read_number, seconds};
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::words::did_you_mean;
use hensoku_engine::search::Limits;
use std::time::Duration;

const KEYWORDS: [&str; 20] = [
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
    "byoyomi",
    "time",
    "increment",
    "opptime",
    "oppincrement",
    "oppmovestogo",
    "draw",
];

/// One late move loses the game, so besides the overhead a part of byoyomi is left unused, up to a limit.
const BYOYOMI_RESERVE_DIVISOR: u32 = 10;
const MAX_BYOYOMI_RESERVE: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub ponders: bool,
    pub perft_depth: Option<u32>,
    /// The time for a mating problem, which is what USI means by `mate`.
    pub tsume_time: Option<Duration>,
    turns_to_go: Option<u32>,
    /// The time for each move once the clock has run out.
    byoyomi: Duration,
    has_own_time: bool,
    is_infinite: bool,
}

impl Uci {
    /// Unknown words are reported and skipped.
    pub(super) fn parse_go(&self, text: &str, game: &Game) -> Result<Go, UciError> {
        let own_prefix = self.dialect.clock_prefix(game.side_to_act());
        let duration = if self.counts_seconds { seconds } else { milliseconds };
        let mut go = Go::default();

        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let word = word.to_lowercase();
            let is_unlimited = words.peek() == Some(&"infinite");
            let mut number = || read_number(&word, words.next().unwrap_or_default());
            match word.as_str() {
                "wtime" | "btime" | "winc" | "binc" | "time" | "increment" => {
                    go.set_clock(word.strip_prefix(own_prefix).unwrap_or(&word), duration(number()?));
                }
                "opptime" | "oppincrement" | "oppmovestogo" => _ = number()?,
                "byoyomi" => go.byoyomi = milliseconds(number()?),
                "movestogo" => go.turns_to_go = Some(number()? as u32),
                "depth" if is_unlimited => {}
                "depth" => go.limits.depth = Some(number()? as u32),
                "nodes" => go.limits.nodes = Some(number()? as u64),
                "mate" if self.dialect == Dialect::Usi => {
                    go.tsume_time = Some(if is_unlimited { Duration::MAX } else { milliseconds(number()?) });
                }
                "mate" => go.limits.mate = Some(number()? as u32),
                "movetime" => go.limits.time = Some(milliseconds(number()?)),
                "perft" => go.perft_depth = Some(parse_perft_depth(words.next().unwrap_or_default())?),
                "infinite" => go.is_infinite = true,
                "ponder" => go.ponders = true,
                // UCCI's offer of a draw, which a move declines.
                "draw" => {}
                "searchmoves" => {
                    let is_turn = |word: &&str| !KEYWORDS.contains(&word.to_lowercase().as_str());
                    let turns = std::iter::from_fn(|| words.next_if(is_turn));
                    go.limits.search_moves.extend(self.read_first_steps(turns, game)?);
                }
                _ => report(UciError::UnknownGoArgument { suggestion: did_you_mean(&word, KEYWORDS), word }),
            }
        }
        go.settle_limits(self.session.engine().overhead, game);
        Ok(go)
    }

    /// The first step of each turn. Words that are no steps are skipped, unless nothing would be left.
    pub(super) fn read_first_steps<'a>(
        &self,
        turns: impl Iterator<Item = &'a str>,
        game: &Game,
    ) -> Result<Vec<Step>, UciError> {
        let mut steps = Vec::new();
        let mut first_error = None;
        for turn in turns {
            match game.read_step(&self.dialect.read_steps(game, turn.split(',').next().unwrap_or(turn))) {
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
}

impl Go {
    /// The other side's readings still have their prefix, and show only that there is a clock.
    fn set_clock(&mut self, reading: &str, time: Duration) {
        let clock = self.limits.clock.get_or_insert_default();
        match reading {
            "time" => {
                clock.left = time;
                self.has_own_time = true;
            }
            "inc" | "increment" => clock.increment = time,
            _ => {}
        }
    }

    fn settle_limits(&mut self, overhead: Duration, game: &Game) {
        if let Some(clock) = &mut self.limits.clock {
            clock.turns_to_go = self.turns_to_go.filter(|&turns| turns > 0);
        }
        if !self.byoyomi.is_zero() {
            self.add_byoyomi(overhead, game);
        }
        // A time that is not given is no limit, but a search with no other limit would never be answered.
        let without_clock = Limits { clock: None, ..self.limits.clone() };
        if !self.has_own_time && without_clock.is_bounded() {
            self.limits = without_clock;
        }
        if self.is_infinite {
            self.limits = Limits { search_moves: self.limits.search_moves.clone(), ..Limits::default() };
        }
    }

    /// Byoyomi cannot be saved up, so the move takes all of it, after its usual part of the clock.
    fn add_byoyomi(&mut self, overhead: Duration, game: &Game) {
        let on_clock = Limits { clock: self.limits.clock.take(), ..Limits::default() };
        let reserve = overhead + (self.byoyomi / BYOYOMI_RESERVE_DIVISOR).min(MAX_BYOYOMI_RESERVE);
        let time = (on_clock.usual_time(overhead, game).unwrap_or_default() + self.byoyomi).saturating_sub(reserve);
        self.limits.time = Some(time.min(self.limits.time.unwrap_or(Duration::MAX)));
    }
}

fn parse_perft_depth(text: &str) -> Result<u32, UciError> {
    match text.parse() {
        Ok(depth) if depth <= MAX_PERFT_DEPTH => Ok(depth),
        _ => Err(UciError::BadPerftDepth { text: text.into() }),
    }
}
