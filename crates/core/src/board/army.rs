//! The armies that share a board.

use std::ops::{Index, IndexMut};

/// The most armies on one board.
pub const MAX_ARMIES: usize = 4;

/// An army, numbered in the order of play. The seat that starts with it has the same number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Army(pub u8);

/// One value for each army.
pub type PerArmy<T> = [T; MAX_ARMIES];

impl Army {
    pub const WHITE: Self = Self(0);
    pub const BLACK: Self = Self(1);

    /// Always below `MAX_ARMIES`, so that indexing a `PerArmy` needs no bounds check.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_ARMIES
    }

    /// The other army of two.
    #[inline]
    pub fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The army opposite, of four.
    #[inline]
    pub fn partner(self) -> Self {
        Self(self.0 ^ 2)
    }
}

impl<T> Index<Army> for PerArmy<T> {
    type Output = T;

    #[inline]
    fn index(&self, army: Army) -> &T {
        &self[army.index()]
    }
}

impl<T> IndexMut<Army> for PerArmy<T> {
    #[inline]
    fn index_mut(&mut self, army: Army) -> &mut T {
        &mut self[army.index()]
    }
}
