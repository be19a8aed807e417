//! Scores as people read them.

use super::score::{self, CERTAIN, Score, WIN, is_forced};

/// How good a position is for the seat to act.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assessment {
    pub centipawns: i32,
    /// The seat's own turns until it wins by force, or, if negative, until it loses.
    pub mate: Option<i32>,
    /// The expected share of the point, from 0 to 1.
    pub expectation: f64,
}

impl Assessment {
    /// From a score of the search, in a game of two sides.
    pub fn of(score: Score, has_chance: bool) -> Self {
        Self::among(2, score, has_chance)
    }

    /// The same where a level score is one share among so many `sides`.
    pub(super) fn among(sides: i32, score: Score, has_chance: bool) -> Self {
        let turns_to_end = WIN - score.abs();
        let mate = is_forced(score).then(|| score.signum() * ((turns_to_end + sides - 1) / sides));

        let bounded = score.clamp(-CERTAIN, CERTAIN);
        let is_expectation = has_chance || mate.is_some();
        let centipawns = if is_expectation { score::to_centipawns(bounded) } else { bounded };
        let expectation = if is_expectation { bounded } else { score::to_expectation(bounded) };

        let against_one = 0.5 + f64::from(expectation) / f64::from(2 * CERTAIN);
        Self { centipawns, mate, expectation: against_one.powf(f64::from(sides).log2()) }
    }
}
