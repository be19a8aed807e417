//! A value that differs between the middlegame and the ending.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};

/// The phase when all the men are there. The ending is 0.
pub const FULL_PHASE: i32 = 256;

/// Centipawns in the middlegame, and in the ending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phased(pub i32, pub i32);

impl Phased {
    #[inline(always)]
    pub fn at(self, phase: i32) -> i32 {
        (self.0 * phase + self.1 * (FULL_PHASE - phase)) / FULL_PHASE
    }

    #[inline(always)]
    pub fn percent(self, percent: i32) -> Self {
        Self(self.0 * percent / 100, self.1 * percent / 100)
    }

    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        self * i32::from(condition)
    }

    /// This value for each of `count` things.
    #[inline(always)]
    pub fn each(self, count: u32) -> Self {
        self * count as i32
    }
}

impl Add for Phased {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Phased {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Phased {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i32> for Phased {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Sum for Phased {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::default(), Add::add)
    }
}
