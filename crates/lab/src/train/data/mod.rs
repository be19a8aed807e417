//! Training data: games of self-play, packed into blocks on disk.

mod block;
mod format_one;
mod heading;
mod set;
mod writer;

use hensoku_core::position::Step;
use serde::{Deserialize, Serialize};
pub use set::{BlockIndex, DataSet};
pub use writer::GameWriter;

/// A game as it is stored. Replaying it gives its positions, so each takes a few bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayedGame {
    /// A FEN, unless it begins as the rules say.
    pub start: Option<String>,
    pub plies: Vec<Ply>,
    /// Each side's share of the point, in twelfths.
    pub shares: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ply {
    pub step: StepNumber,
    /// Centipawns for the side to act, if a search began here.
    pub score: Option<i16>,
}

/// A step's place among the legal steps, in their sorted order, which no change to the move generator disturbs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepNumber(u32);

impl StepNumber {
    pub fn of(step: Step, legal: &[Step]) -> Self {
        debug_assert!(legal.contains(&step));
        Self(legal.iter().filter(|&&other| other < step).count() as u32)
    }

    pub fn among(self, legal: &mut [Step]) -> Option<Step> {
        let place = self.0 as usize;
        (place < legal.len()).then(|| *legal.select_nth_unstable(place).1)
    }
}

impl PlayedGame {
    /// The steps from the first search on. The random opening before that teaches nothing.
    pub fn positions(&self) -> usize {
        self.plies.iter().skip_while(|ply| ply.score.is_none()).count()
    }
}

/// How much self-play there is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Amount {
    pub games: u64,
    pub positions: u64,
}

impl Amount {
    pub fn of(games: &[PlayedGame]) -> Self {
        Self { games: games.len() as u64, positions: games.iter().map(|game| game.positions() as u64).sum() }
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        Self {
            games: self.games.saturating_sub(other.games),
            positions: self.positions.saturating_sub(other.positions),
        }
    }
}

impl std::ops::Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games.saturating_add(other.games),
            positions: self.positions.saturating_add(other.positions),
        }
    }
}
