//! A value that differs between the middlegame and the ending.

pub use crate::net::FULL_PHASE;
use hensoku_core::cpu::rarely;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};

/// Centipawns in the middlegame and in the ending, in the two halves of a word, so that one instruction adds both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phased(i64);

#[inline(always)]
pub const fn phased(middlegame: i32, ending: i32) -> Phased {
    Phased(((ending as i64) << 32) + middlegame as i64)
}

impl Phased {
    #[inline(always)]
    pub fn middlegame(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn ending(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    #[inline(always)]
    pub fn at(self, phase: i32) -> i32 {
        (self.middlegame() * phase + self.ending() * (FULL_PHASE - phase)) / FULL_PHASE
    }

    #[inline(always)]
    pub fn percent(self, percent: i32) -> Self {
        if !rarely(percent != 100) {
            self
        } else {
            phased(self.middlegame() * percent / 100, self.ending() * percent / 100)
        }
    }

    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self(0) }
    }

    /// The same as 25 percent, but it is no rare case.
    #[inline(always)]
    pub fn quarter(self) -> Self {
        phased(self.middlegame() / 4, self.ending() / 4)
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
        Self(self.0 + other.0)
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
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Phased {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * i64::from(factor))
    }
}

impl Sum for Phased {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::default(), Add::add)
    }
}
