//! Scores: centipawns, chances of winning, and distances to a forced win.

use hensoku_core::ruleset::WHOLE;

pub type Score = i32;

pub const INFINITE: Score = 32_000;
/// A win on the spot: the mate score. Each turn until the win takes one off.
pub const WIN: Score = 31_000;
/// Every forced win scores at least this.
pub const FORCED: Score = 30_000;
/// In games of chance a score is the expected share of the point, from `-CERTAIN` to `CERTAIN`.
pub const CERTAIN: Score = 20_000;

/// The lead in centipawns that is taken to earn three quarters of the point.
pub const HALF_WON: Score = 400;

/// Whether a score is a forced win or loss.
#[inline]
pub fn is_forced(score: Score) -> bool {
    score.abs() >= FORCED
}

/// The score of a win so many turns from the root.
#[inline]
pub fn win_in(turns: i32) -> Score {
    WIN - turns
}

/// The score of a loss so many turns from the root.
#[inline]
pub fn loss_in(turns: i32) -> Score {
    turns - WIN
}

#[inline]
pub const fn to_expectation(centipawns: Score) -> Score {
    centipawns * CERTAIN / (centipawns.abs() + HALF_WON)
}

#[inline]
pub fn to_centipawns(expectation: Score) -> Score {
    (expectation * HALF_WON / (CERTAIN - expectation.abs()).max(1)).clamp(-CERTAIN, CERTAIN)
}

/// The score of a game that has ended `height` turns from the root.
pub fn of_share(share: u8, height: i32, has_chance: bool) -> Score {
    let expectation = (2 * Score::from(share) - Score::from(WHOLE)) * CERTAIN / Score::from(WHOLE);
    match share {
        0 => loss_in(height),
        WHOLE => win_in(height),
        _ if has_chance => expectation,
        _ => to_centipawns(expectation),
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

    /// The null window that asks only whether the value is above `alpha`.
    #[inline]
    pub fn null_above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// Whether it is wider than a null window, as at a PV node.
    #[inline]
    pub fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The window as the other camp sees it.
    #[inline]
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
