//! Scores: centipawns, chances of winning, and distances to a forced win.

use hensoku_core::ruleset::WHOLE;

pub type Score = i32;

pub const INFINITE: Score = 32_000;
/// A win on the spot. Each turn until the win takes one off.
pub const WIN: Score = 31_000;
/// Every forced win scores at least this.
pub const FORCED: Score = 30_000;
/// In games of chance a score is the expected share of the point, from `-CERTAIN` to `CERTAIN`.
pub const CERTAIN: Score = 20_000;

/// The lead in centipawns that is taken to earn three quarters of the point.
const HALF_WON: Score = 400;

pub fn is_forced(score: Score) -> bool {
    score.abs() >= FORCED
}

/// From centipawns to an expected share.
pub fn squash(centipawns: Score) -> Score {
    centipawns * CERTAIN / (centipawns.abs() + HALF_WON)
}

pub fn unsquash(expectation: Score) -> Score {
    (expectation * HALF_WON / (CERTAIN - expectation.abs()).max(1)).clamp(-CERTAIN, CERTAIN)
}

/// The score of a game that has ended `height` turns from the root.
pub fn of_share(share: u8, height: i32, has_chance: bool) -> Score {
    let expectation = (2 * Score::from(share) - Score::from(WHOLE)) * CERTAIN / Score::from(WHOLE);
    match share {
        0 => height - WIN,
        WHOLE => WIN - height,
        _ if has_chance => expectation,
        _ => unsquash(expectation),
    }
}

/// The scores between which a node's exact value matters.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// Asks only whether the value is above `alpha`.
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    pub fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }

    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A score as people read it, for the seat to act.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assessment {
    pub centipawns: i32,
    /// The seat's own turns until it wins by force, or, if negative, until it loses.
    pub mate: Option<i32>,
    /// The expected share of the point, from 0 to 1.
    pub expectation: f64,
}

impl Assessment {
    pub fn of(score: Score, has_chance: bool) -> Self {
        Self::among(2, score, has_chance)
    }

    /// The same where a level score is one share among so many `sides`.
    pub fn among(sides: i32, score: Score, has_chance: bool) -> Self {
        let bounded = score.clamp(-CERTAIN, CERTAIN);
        let mate = is_forced(score).then(|| score.signum() * ((WIN - score.abs() + sides - 1) / sides));
        let (centipawns, expectation) = match has_chance || mate.is_some() {
            true => (unsquash(bounded), bounded),
            false => (bounded, squash(bounded)),
        };
        let against_one = 0.5 + f64::from(expectation) / f64::from(2 * CERTAIN);
        Self { centipawns, mate, expectation: against_one.powf(f64::from(sides).log2()) }
    }
}
