//! What self-play says of a game's design: who wins, how games go and end, and what each piece is worth.

mod estimate;
mod findings;
mod piece_values;
mod record;
mod regression;

use crate::referee::{Adjudication, Referee, SearchSeat, Seating, shuffled_array};
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::position::mix64;
use hensoku_core::ruleset::Outcome;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Limits, OutOfMemory};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

pub use estimate::Estimate;
pub use findings::{Ending, Findings, Length, LengthClass, SeatResult};
pub use piece_values::{PieceValue, PieceValues};
pub use record::GameRecord;

const HASH_MEGABYTES: usize = 2;
/// For each seat, so many turns are picked from among the best. Random moves would throw away the lead that the first
/// move gives, which is the very thing to be measured.
const VARIED_TURNS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum BalanceError {
    #[error("the game is over before it begins: {0}")]
    AlreadyOver(Outcome),
    #[error("stopped before any game had ended")]
    NoGames,
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

/// The games to play. They depend on the seed, and not on the threads or their speed.
pub struct Study {
    pub start: Game,
    /// The start is the user's own position, so its array is never shuffled.
    pub is_start_given: bool,
    pub evaluator: AnyEvaluator,
    pub games: usize,
    /// For each turn.
    pub nodes: u64,
    /// A game is drawn after so many moves. No other is adjudicated, since how games end is one of the findings.
    pub max_moves: u16,
    pub seed: u64,
}

impl Study {
    /// Plays on the current rayon pool, and calls `on_game` as each game ends. Once `stop` says so, it sums up the
    /// games that have ended.
    pub fn run(&self, stop: &(dyn Fn() -> bool + Sync), on_game: &(dyn Fn() + Sync)) -> Result<Findings, BalanceError> {
        self.run_watched(stop, &|_| on_game())
    }

    /// As [`Self::run`], for a caller that sums up the games while they are played.
    pub fn run_watched(
        &self,
        stop: &(dyn Fn() -> bool + Sync),
        on_game: &(dyn Fn(&GameRecord) + Sync),
    ) -> Result<Findings, BalanceError> {
        if let Some(outcome) = self.start.outcome() {
            return Err(BalanceError::AlreadyOver(outcome));
        }

        let numbers = (0..self.games).into_par_iter().with_max_len(1);
        let played = numbers.filter_map(|number| self.play_game(number, stop).transpose());
        let played = played.map(|record| record.inspect(on_game));
        let records: Vec<GameRecord> = played.collect::<Result<_, _>>()?;
        if records.is_empty() {
            return Err(BalanceError::NoGames);
        }
        Ok(Findings::new(self, &records))
    }

    /// `None` if it is stopped first.
    fn play_game(&self, number: usize, stop: &dyn Fn() -> bool) -> Result<Option<GameRecord>, OutOfMemory> {
        if stop() {
            return Ok(None);
        }

        let random = &mut Random::seed_from_u64(mix64(self.seed).wrapping_add(number as u64));
        let shuffled = if self.is_start_given { None } else { shuffled_array(&self.start, random) };
        let start = shuffled.unwrap_or_else(|| self.start.clone());
        let mut seat = self.seat(random)?;
        let mut referee = Referee::new(start, Adjudication::move_limit(self.max_moves), random.random());

        let Ok(ending) = referee.play(Seating::Alone(&mut seat), stop) else { return Ok(None) };
        Ok(Some(GameRecord::new(referee.game(), self.start.played(), ending.outcome)))
    }

    fn seat(&self, random: &mut Random) -> Result<SearchSeat, OutOfMemory> {
        let spec = self.start.variant.spec();
        let varied_turns = if spec.varies_by_itself() { 0 } else { VARIED_TURNS * spec.board.armies().len() };
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        let seat = SearchSeat::new(&self.evaluator, HASH_MEGABYTES, limits, random)?;
        Ok(seat.with_shortcuts().with_varied_turns(varied_turns))
    }
}
