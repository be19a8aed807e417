//! The first player's result in a match of self-play.

use crate::matches::Score;
use std::fmt;

/// A match of fewer rounds shows nothing.
const FEWEST_ROUNDS: usize = 10;

#[derive(Clone, Copy)]
pub struct Outcome {
    rounds: usize,
    sides: usize,
    score: Score,
}

impl Outcome {
    /// For each round, the points that were won and the games that were played.
    pub fn of(rounds: &[(f64, f64)], sides: usize) -> Self {
        Self { rounds: rounds.len(), sides, score: Score::of(rounds, sides) }
    }

    pub fn games(&self) -> usize {
        self.rounds * self.sides
    }

    /// How likely it is that the first player is the stronger.
    pub fn superiority(&self) -> f64 {
        match self.score.superiority() {
            _ if self.rounds < FEWEST_ROUNDS => 0.5,
            Some(superiority) => superiority,
            None if self.score.elo().abs() < 1.0 => 0.5,
            None => (self.score.elo() > 0.0).into(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.score.elo_margin().filter(|margin| margin.is_finite()) {
            Some(margin) => write!(out, "{:+.0} ± {margin:.0} Elo", self.score.elo())?,
            None => write!(out, "{:.0}%", 100.0 * self.score.mean)?,
        }
        write!(out, " in {} games", self.games())
    }
}
