//! The arithmetic of Ballard's Star1 and Star2: bounds on an average of scores, which narrow as rolls are searched.

use super::score::{CERTAIN, INFINITE, Score, Window};
use hensoku_core::position::Step;

/// One outcome of a chance node.
#[derive(Clone, Copy)]
pub struct Roll {
    pub step: Step,
    /// Its weight in the average.
    pub odds: i32,
    /// What it is known to be worth at least.
    pub floor: Score,
}

/// Bounds on the sum of a chance node's scores, each weighted by its odds.
pub struct StarBounds {
    total_odds: i64,
    lower_sum: i64,
    upper_sum: i64,
    /// For the average.
    pub window: Window,
}

impl StarBounds {
    pub fn new(rolls: &[Roll], window: Window) -> Self {
        let total_odds: i64 = rolls.iter().map(|roll| i64::from(roll.odds)).sum();
        Self {
            total_odds,
            lower_sum: -i64::from(CERTAIN) * total_odds,
            upper_sum: i64::from(CERTAIN) * total_odds,
            // A bound beyond certainty is about distances to mate, which an average cannot tell.
            window: Window { alpha: window.alpha.min(CERTAIN - 1), beta: window.beta.max(1 - CERTAIN) },
        }
    }

    /// The scores of one roll outside which the other rolls no longer matter.
    pub fn window_for(&self, roll: &Roll) -> Window {
        let odds = i64::from(roll.odds);
        let highest_failing_sum = i64::from(self.window.alpha + 1) * self.total_odds - 1;
        let lowest_cutting_sum = i64::from(self.window.beta) * self.total_odds;

        let alpha = i64::from(CERTAIN) + (highest_failing_sum - self.upper_sum).div_euclid(odds);
        let beta = i64::from(roll.floor) - (self.lower_sum - lowest_cutting_sum).div_euclid(odds);
        Window {
            alpha: if alpha <= i64::from(-CERTAIN) { -INFINITE } else { alpha as Score },
            beta: if beta >= i64::from(CERTAIN) { INFINITE } else { beta as Score },
        }
    }

    /// Notes that a roll is worth at least `score`.
    pub fn raise_floor(&mut self, roll: &mut Roll, score: Score) {
        let floor = score.clamp(roll.floor, CERTAIN);
        self.lower_sum += i64::from(floor - roll.floor) * i64::from(roll.odds);
        roll.floor = floor;
    }

    /// Notes, once for each roll, that it is worth at most `score`.
    pub fn lower_ceiling(&mut self, roll: &Roll, score: Score) {
        self.upper_sum -= i64::from(CERTAIN - score.clamp(-CERTAIN, CERTAIN)) * i64::from(roll.odds);
    }

    /// What the average is at least.
    pub fn lower_bound(&self) -> Score {
        self.lower_sum.div_euclid(self.total_odds) as Score
    }

    /// The lower bound, if it has reached beta.
    pub fn fail_high(&self) -> Option<Score> {
        let bound = self.lower_bound();
        (bound >= self.window.beta).then_some(bound)
    }

    /// The upper bound, if it has fallen to alpha.
    pub fn fail_low(&self) -> Option<Score> {
        let bound = self.upper_sum.div_euclid(self.total_odds) as Score;
        (bound <= self.window.alpha).then_some(bound)
    }
}
