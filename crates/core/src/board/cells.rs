//! Bitboards of one, two or four words, and arrays indexed by cell.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Index, IndexMut, Not};

/// A cell's number on its board's lattice.
pub type Cell = u8;

/// A set of cells. `W`, the number of words, is the board class: 1, 2 or 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells<const W: usize>(pub [u64; W]);

/// A set of cells on a board of any class, for code that runs at load time.
pub type Region = Cells<4>;

/// A load costs less than putting the bit into the right word.
static SINGLES: [Region; 256] = {
    let (mut singles, mut cell) = ([Region::NONE; 256], 0);
    while cell < singles.len() {
        singles[cell].0[cell / 64] = 1 << (cell % 64);
        cell += 1;
    }
    singles
};

impl<const W: usize> Cells<W> {
    pub const NONE: Self = Self([0; W]);
    pub const ALL: Self = Self([!0; W]);

    /// Unlike `array::from_fn`, this is sure to be inlined, which the tuned kernels depend on.
    #[inline(always)]
    fn by_word(mut value: impl FnMut(usize) -> u64) -> Self {
        let mut words = [0; W];
        for (index, word) in words.iter_mut().enumerate() {
            *word = value(index);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn one(cell: Cell) -> Self {
        if W == 1 { Self([1 << (cell % 64); W]) } else { SINGLES[usize::from(cell) % (64 * W)].resized() }
    }

    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64) % W] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// This set if `condition` holds, and otherwise the empty one.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    #[inline(always)]
    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    #[inline(always)]
    pub fn iter(self) -> Members<W> {
        Members { rest: self, base: 0 }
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

    /// Adds `delta` to every cell's number. The caller masks out cells that would leave the board.
    #[inline(always)]
    pub fn shifted(self, delta: u8) -> Self {
        let bits = u32::from(delta % 64);

        // Each arm has constant places for its words, so that they stay in registers.
        match delta / 64 {
            _ if W == 1 => Self([self.0[0].rotate_left(bits); W]),
            _ if W == 2 => Cells::of_bits(self.resized::<2>().bits().rotate_left(delta.into())).resized(),
            0 => self.rotated(0, bits),
            1 => self.rotated(1, bits),
            2 => self.rotated(2, bits),
            _ => self.rotated(3, bits),
        }
    }

    #[inline(always)]
    fn rotated(self, words: usize, bits: u32) -> Self {
        let [near, far] = [
            Self::by_word(|word| self.0[(word + 4 - words) % W]),
            Self::by_word(|word| self.0[(word + 3 - words) % W]),
        ];
        Self::by_word(|word| near.0[word] << bits | far.0[word] >> 1 >> (63 - bits))
    }

    /// The same cells in another board class.
    #[inline(always)]
    pub fn resized<const V: usize>(self) -> Cells<V> {
        Cells::by_word(|word| if word < W { self.0[word] } else { 0 })
    }
}

impl Cells<2> {
    #[inline(always)]
    pub fn bits(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    #[inline(always)]
    pub fn of_bits(bits: u128) -> Self {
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
pub struct Members<const W: usize> {
    /// Its words move down as they are used up, so that only the first is ever looked into.
    rest: Cells<W>,
    base: u32,
}

impl<const W: usize> IntoIterator for Cells<W> {
    type Item = Cell;
    type IntoIter = Members<W>;

    #[inline(always)]
    fn into_iter(self) -> Members<W> {
        self.iter()
    }
}

impl<const W: usize> Iterator for Members<W> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        while self.rest.0[0] == 0 {
            let rest = self.rest;
            self.rest = Cells::by_word(|word| if word + 1 < W { rest.0[word + 1] } else { 0 });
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
        Self::by_word(|word| !self.0[word])
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident $assigning:ident $assign:ident),*) => {$(
        impl<const W: usize> $operator for Cells<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::by_word(|word| self.0[word].$method(other.0[word]))
            }
        }

        impl<const W: usize> $assigning for Cells<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

word_by_word!(BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign);
word_by_word!(BitXor bitxor BitXorAssign bitxor_assign);

/// One value for each cell of a board class. Indexing needs no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerCell<T, const W: usize>([[T; 64]; W]);

impl<T, const W: usize> PerCell<T, W> {
    pub fn from_fn(mut value: impl FnMut(Cell) -> T) -> Self {
        Self(array::from_fn(|word| array::from_fn(|bit| value((word * 64 + bit) as Cell))))
    }

    /// The values for each word of a set of cells.
    #[inline(always)]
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

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0.as_flattened()[usize::from(cell) % (64 * W)]
    }
}

impl<T, const W: usize> IndexMut<Cell> for PerCell<T, W> {
    #[inline(always)]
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
            self[from].iter().for_each(|to| reverse[to] |= Cells::one(from));
        }
        reverse
    }
}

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
