//! Arrays indexed by cell.

use super::{Cell, Cells};
use std::array;
use std::ops::{Index, IndexMut};

/// One value for each cell of a board class. Indexing needs no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerCell<T, const W: usize>([[T; 64]; W]);

impl<T, const W: usize> PerCell<T, W> {
    pub fn from_fn(mut value: impl FnMut(Cell) -> T) -> Self {
        Self(array::from_fn(|word| array::from_fn(|bit| value((word * 64 + bit) as Cell))))
    }

    /// The values in rows of 64, one row for each word of a bitboard.
    #[inline]
    pub fn words(&self) -> &[[T; 64]; W] {
        &self.0
    }
}

impl<T: Default, const W: usize> Default for PerCell<T, W> {
    fn default() -> Self {
        Self::from_fn(|_| T::default())
    }
}

impl<T, const W: usize> Index<Cell> for PerCell<T, W> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0.as_flattened()[usize::from(cell) % (64 * W)]
    }
}

impl<T, const W: usize> IndexMut<Cell> for PerCell<T, W> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0.as_flattened_mut()[usize::from(cell) % (64 * W)]
    }
}

/// For each cell, a set of cells.
pub type CellMap<const W: usize> = PerCell<Cells<W>, W>;

impl<const W: usize> CellMap<W> {
    /// For each cell, the cells whose sets hold it.
    pub fn reversed(&self) -> Self {
        let mut reverse = Self::default();
        for from in Cells::<W>::ALL {
            for to in self[from] {
                reverse[to] |= Cells::one(from);
            }
        }
        reverse
    }

    /// The union of the sets of some cells.
    #[inline(always)]
    pub fn union<const V: usize>(&self, cells: Cells<V>) -> Cells<V> {
        cells.iter().fold(Cells::NONE, |all, cell| all | self[cell].resized())
    }
}
