//! What an entry holds: a result with its distance, or in a game of chance an expected share.

use hensoku_core::ruleset::WHOLE;
use std::ops::Neg;

const DISTANCE_BITS: u32 = 12;
const MAX_DISTANCE: i16 = (1 << DISTANCE_BITS) - 1;
const HALF: i16 = WHOLE as i16 / 2;

/// A result for the side to act, and how many turns away it is. The better value is the greater: a larger share, and
/// then a sooner win or a later loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub i16);

impl Value {
    pub const DRAW: Self = Self(0);
    /// Worse than any result.
    pub const NONE: Self = Self(-i16::MAX);
    /// One more than the highest `urgency`.
    pub const URGENCIES: usize = (HALF as usize + 1) << DISTANCE_BITS;

    /// A game that is over.
    #[inline]
    pub fn of_share(share: u8) -> Self {
        let margin = i16::from(share) - HALF;
        Self(margin.signum() * ((margin.abs() << DISTANCE_BITS) | MAX_DISTANCE))
    }

    #[inline]
    pub fn share(self) -> u8 {
        (HALF + self.0 / (1 << DISTANCE_BITS)) as u8
    }

    /// In turns of either side. A draw has none.
    #[inline]
    pub fn distance(self) -> u16 {
        if self == Self::DRAW { 0 } else { (MAX_DISTANCE - (self.0.abs() & MAX_DISTANCE)) as u16 }
    }

    /// The order in which retrograde analysis finds values, from the highest.
    #[inline]
    pub fn urgency(self) -> usize {
        self.0.unsigned_abs().into()
    }

    /// The same result, a turn later if `takes_turn`.
    #[inline]
    pub fn later(self, takes_turn: bool) -> Self {
        let can_grow = self.0.abs() & MAX_DISTANCE != 0;
        Self(self.0 - self.0.signum() * i16::from(takes_turn & can_grow))
    }

    /// What a step that resets the count of no progress comes to: the result itself, unless the next count overtakes it.
    #[inline]
    pub fn after_reset(self, limit: u16) -> Self {
        if self.distance() <= limit { Self::of_share(self.share()) } else { Self::DRAW }
    }

    /// The value for the other side, if `is_other`.
    #[inline]
    pub fn flipped_if(self, is_other: bool) -> Self {
        if is_other { -self } else { self }
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The stored share of a certain win. It is even, so that a draw is exact too.
const CERTAIN: u16 = u16::MAX - 1;

/// An expected share in 16 bits. Only what is certain is stored as certain.
pub fn pack_share(share: f32) -> u16 {
    let rounded = (share * f32::from(CERTAIN) + 0.5) as u16;
    if share > 0.0 && share < 1.0 { rounded.clamp(1, CERTAIN - 1) } else { rounded }
}

pub fn unpack_share(stored: u16) -> f32 {
    f32::from(stored) / f32::from(CERTAIN)
}

/// The part of the point that an `Outcome` gives.
pub fn fraction(share: u8) -> f32 {
    f32::from(share) / f32::from(WHOLE)
}

/// The mean of shares with their odds. Rounding never makes it certain.
#[inline]
pub fn mean_share(shares: impl Iterator<Item = (f32, u32)>) -> f32 {
    let mut sum = 0.0;
    let mut total_odds = 0;
    let mut is_won = true;
    for (share, odds) in shares {
        sum += f64::from(share) * f64::from(odds);
        total_odds += odds;
        is_won &= share == 1.0;
    }
    let mean = (sum / f64::from(total_odds)) as f32;
    if is_won || mean == 0.0 { mean } else { mean.clamp(f32::EPSILON, 1.0 - f32::EPSILON) }
}
