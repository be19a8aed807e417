//! Tapered scores: one value for the middlegame and one for the endgame, interpolated by the game phase.

use crate::net::FULL_PHASE;
use hensoku_core::cpu::rarely;
use std::ops::{Add, AddAssign, Mul, Sub};

/// Centipawns in the middlegame and in the endgame, in the two halves of a word, so that one instruction adds both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered(i64);

#[inline]
pub const fn tapered(middlegame: i32, endgame: i32) -> Tapered {
    Tapered(((endgame as i64) << 32) + middlegame as i64)
}

impl Tapered {
    pub const ZERO: Self = Self(0);

    #[inline]
    pub fn middlegame(self) -> i32 {
        self.0 as i32
    }

    #[inline]
    pub fn endgame(self) -> i32 {
        // A negative middlegame value has borrowed from the upper half. Rounding gives that back.
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    /// Centipawns in a game phase, from `FULL_PHASE` for the middlegame down to 0 for the endgame.
    #[inline(always)]
    pub fn interpolate(self, phase: i32) -> i32 {
        (self.middlegame() * phase + self.endgame() * (FULL_PHASE - phase)) / FULL_PHASE
    }

    /// Scales both values. Most games ask for 100 percent, which costs only a test.
    #[inline(always)]
    pub fn percent(self, percent: i32) -> Self {
        if rarely(percent != 100) {
            return tapered(self.middlegame() * percent / 100, self.endgame() * percent / 100);
        }
        self
    }

    /// The same as 25 percent, but not marked as a rare case.
    #[inline(always)]
    pub fn quarter(self) -> Self {
        tapered(self.middlegame() / 4, self.endgame() / 4)
    }

    /// This score if the condition holds, and otherwise zero, without a branch.
    #[inline]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::ZERO }
    }

    /// This score for each of `count` things.
    #[inline]
    pub fn times(self, count: u32) -> Self {
        self * count as i32
    }
}

impl Add for Tapered {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Tapered {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Tapered {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * i64::from(factor))
    }
}
