//! Bitboards of one, two or four words.
//!
//! Operations on all the words are `#[inline(always)]`, so that they take a `tuned` kernel's instructions.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A cell's number on its board's lattice: a square, on boards of squares.
pub type Cell = u8;

/// A bitboard: a set of cells. `W`, the number of 64-bit words, is the board class: 1, 2 or 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells<const W: usize>(pub [u64; W]);

/// A set of cells on a board of any class, for code that runs at load time.
pub type Region = Cells<4>;

/// The bitboard of each single cell. A load costs less than putting the bit into the right word.
static SINGLE_CELLS: [Region; super::MAX_CELLS] = {
    let mut singles = [Region::NONE; super::MAX_CELLS];
    let mut cell = 0;
    while cell < singles.len() {
        singles[cell].0[cell / 64] = 1 << (cell % 64);
        cell += 1;
    }
    singles
};

/// An array with an expression's value for each word of a class.
///
/// It is written out word by word. Loops here are inlined thousands of times, and unrolling them takes the compiler
/// longer than all else.
macro_rules! each_word {
    ($class:ident, $word:ident => $value:expr) => {{
        let mut words = [0; $class];
        each_word!(@set words, $class, $word => $value; 0 1 2 3);
        words
    }};
    (@set $words:ident, $class:ident, $word:ident => $value:expr; $($index:literal)+) => {$(
        if const { $index < $class } {
            let $word = const { $index % $class };
            $words[$word] = $value;
        }
    )+};
}

impl<const W: usize> Cells<W> {
    pub const NONE: Self = Self([0; W]);
    pub const ALL: Self = Self([!0; W]);

    /// A word, or 0 beyond the last.
    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        if index < W { self.0[index] } else { 0 }
    }

    /// The set of a single cell.
    #[inline(always)]
    pub fn one(cell: Cell) -> Self {
        if W == 1 {
            return Self([1 << (cell % 64); W]);
        }
        SINGLE_CELLS[usize::from(cell) % (64 * W)].resized()
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        let word = self.0[usize::from(cell / 64) % W];
        (word >> (cell % 64)) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.word(0) | self.word(1) | self.word(2) | self.word(3)) == 0
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        (self & other).any()
    }

    /// The population count.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.word(0).count_ones() + self.word(1).count_ones() + self.word(2).count_ones() + self.word(3).count_ones()
    }

    /// All cells if `condition` holds, and otherwise none. It is arithmetic, for conditions that are hard to predict.
    #[inline(always)]
    pub fn all_if(condition: bool) -> Self {
        Self([u64::from(condition).wrapping_neg(); W])
    }

    /// This set if `condition` holds, and otherwise the empty one.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// The cell with the lowest number.
    #[inline(always)]
    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    #[inline]
    pub fn iter(self) -> CellsIter<W> {
        CellsIter { rest: self, base: 0 }
    }

    /// The cells of this set that pass a test.
    #[inline(always)]
    pub fn select(self, mut test: impl FnMut(Cell) -> bool) -> Self {
        let mut passed = Self::NONE;
        for cell in self {
            passed |= Self::one(cell).when(test(cell));
        }
        passed
    }

    /// Adds `delta`, which wraps, to every cell's number. The caller masks out cells that would leave the board.
    #[inline(always)]
    pub fn shifted(self, delta: u8) -> Self {
        let bits = u32::from(delta % 64);
        if W == 1 {
            return Self([self.0[0].rotate_left(bits); W]);
        }
        if W == 2 {
            let rotated = self.resized::<2>().bits().rotate_left(delta.into());
            return Cells::from_bits(rotated).resized();
        }

        // Each arm has constant places for its words, so that they stay in registers.
        match delta / 64 {
            0 => self.rotate_left(0, bits),
            1 => self.rotate_left(1, bits),
            2 => self.rotate_left(2, bits),
            _ => self.rotate_left(3, bits),
        }
    }

    /// Rotates a bitboard of four words by whole `words`, and then by fewer than 64 `bits`.
    #[inline(always)]
    fn rotate_left(self, words: usize, bits: u32) -> Self {
        let moved = Self(each_word!(W, word => self.0[(word + 4 - words) % W]));
        let carried = Self(each_word!(W, word => self.0[(word + 3 - words) % W]));
        // The carry takes two shifts, since a single one by 64 would overflow.
        Self(each_word!(W, word => (moved.0[word] << bits) | ((carried.0[word] >> 1) >> (63 - bits))))
    }

    /// The same cells in another board class.
    #[inline(always)]
    pub fn resized<const V: usize>(self) -> Cells<V> {
        Cells(each_word!(V, word => self.word(word)))
    }
}

impl Cells<2> {
    #[inline]
    pub fn bits(self) -> u128 {
        (u128::from(self.0[1]) << 64) | u128::from(self.0[0])
    }

    #[inline]
    pub(crate) fn from_bits(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }
}

impl<const W: usize> Default for Cells<W> {
    fn default() -> Self {
        Self::NONE
    }
}

/// The cells of a set, in rising order.
#[derive(Clone)]
pub struct CellsIter<const W: usize> {
    /// The words move down as they are used up, so that only the first is ever scanned.
    rest: Cells<W>,
    /// The cell that the lowest bit of `rest` stands for.
    base: u32,
}

impl<const W: usize> IntoIterator for Cells<W> {
    type Item = Cell;
    type IntoIter = CellsIter<W>;

    #[inline]
    fn into_iter(self) -> CellsIter<W> {
        self.iter()
    }
}

impl<const W: usize> Iterator for CellsIter<W> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        while self.rest.0[0] == 0 {
            let rest = self.rest;
            self.rest = Cells(each_word!(W, word => rest.word(word + 1)));
            self.base = self.base.wrapping_add(64);
            if self.rest.is_empty() {
                return None;
            }
        }

        let word = self.rest.0[0];
        self.rest.0[0] &= word - 1;
        Some((self.base + word.trailing_zeros()) as Cell)
    }
}

impl<const W: usize> FromIterator<Cell> for Cells<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::one(cell))
    }
}

impl<const W: usize> Not for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(each_word!(W, word => !self.0[word]))
    }
}

macro_rules! bitwise_operator {
    ($operator:ident, $method:ident, $assigning:ident, $assign:ident) => {
        impl<const W: usize> $operator for Cells<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(each_word!(W, word => self.0[word].$method(other.0[word])))
            }
        }

        impl<const W: usize> $assigning for Cells<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

bitwise_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
bitwise_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
bitwise_operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifts_cross_words_in_both_directions() {
        let cells: Region = [70, 127, 190].into_iter().collect();
        assert_eq!(cells.shifted(65).iter().collect::<Vec<_>>(), [135, 192, 255]);
        assert_eq!(cells.shifted(-64_i8 as u8).iter().collect::<Vec<_>>(), [6, 63, 126]);
        assert_eq!(Cells::<2>::one(66).shifted(-10_i8 as u8), Cells::one(56));
        assert_eq!(Cells::<1>::one(9).shifted(-8_i8 as u8), Cells::one(1));
    }
}
