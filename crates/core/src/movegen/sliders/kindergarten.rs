//! Kindergarten bitboards for the 8x8 lattice: one multiplication gathers a line's blockers into an index.
//!
//! A slider takes two look-ups where magic bitboards take one. But the table has 8 KB and not 800, so it stays in the
//! cache beside a network.

use crate::board::{Atom, Cell};

/// One bit for each inner cell of a line. A man at either end shortens nothing.
const INDEX_BITS: u32 = 6;
const OCCUPANCIES: usize = 1 << INDEX_BITS;

const FIRST_RANK: u64 = 0xff;
const A_FILE: u64 = 0x0101_0101_0101_0101;
/// Gathers a rank or a diagonal into the index, by files.
const B_FILE: u64 = A_FILE << 1;
/// Gathers the a-file into the index, with the ranks in reverse.
const C2_TO_H7: u64 = 0x0080_4020_1008_0400;

/// Where a slider goes, by its place on its line and by the index. The attacks fill the board across the line.
///
/// The first eight rows are for a slider on each file of a rank or a diagonal. The others are for each rank of a file.
static FILLS: [[u64; OCCUPANCIES]; 16] = {
    let mut fills = [[0; OCCUPANCIES]; 16];
    let mut entry = 0;
    while entry < 8 * OCCUPANCIES {
        let (place, index) = (entry / OCCUPANCIES, entry % OCCUPANCIES);
        let blockers = (index as u8) << 1;
        fills[place][index] = fill(place, blockers, A_FILE, 1);
        fills[8 + place][index] = fill(place, blockers.reverse_bits(), FIRST_RANK, 8);
        entry += 1;
    }
    fills
};

/// A `stripe` for each place that a slider reaches on a line of eight. The stripes lie `stride` bits apart.
const fn fill(from: usize, blockers: u8, stripe: u64, stride: usize) -> u64 {
    let mut cells = 0;
    let mut to = 0;
    while to < 8 {
        let (low, high) = if to < from { (to, from) } else { (from, to) };
        if to != from && blockers as u32 & ((1 << high) - (2 << low)) == 0 {
            cells |= stripe << (stride * to);
        }
        to += 1;
    }
    cells
}

/// One line through a cell.
#[derive(Clone, Copy)]
struct Line {
    cells: u64,
    /// Those on which the game lets a slider land.
    targets: u64,
    factor: u64,
    fills: &'static [u64; OCCUPANCIES],
}

impl Line {
    /// `slope` is the ranks that it climbs with each file.
    fn across_files(cell: Cell, slope: i32, open: u64) -> Self {
        let (file, rank) = (i32::from(cell % 8), i32::from(cell / 8));
        let is_on_line = |other: &i32| other / 8 - rank == slope * (other % 8 - file);
        let cells = (0..64).filter(is_on_line).map(|other| 1 << other).sum();
        Self { cells, targets: cells & open, factor: B_FILE, fills: &FILLS[usize::from(cell % 8)] }
    }

    fn along_file(cell: Cell, open: u64) -> Self {
        let (file, rank) = (cell % 8, cell / 8);
        let cells = A_FILE << file;
        Self { cells, targets: cells & open, factor: C2_TO_H7 >> file, fills: &FILLS[8 + usize::from(rank)] }
    }

    #[inline(always)]
    fn attacks(&self, blockers: u64) -> u64 {
        let index = (blockers & self.cells).wrapping_mul(self.factor) >> (u64::BITS - INDEX_BITS);
        self.fills[index as usize] & self.targets
    }
}

/// The straight or the diagonal lines through a cell. They fill one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Cross([Line; 2]);

impl Cross {
    /// Attacks are kept to the cells of `open`.
    pub(super) fn new(atom: Atom, cell: Cell, open: u64) -> Self {
        match atom {
            Atom::Straight => Self([Line::across_files(cell, 0, open), Line::along_file(cell, open)]),
            _ => Self([1, -1].map(|slope| Line::across_files(cell, slope, open))),
        }
    }

    /// The cells up to and including the first blocker in each direction.
    #[inline(always)]
    pub(super) fn attacks(&self, blockers: u64) -> u64 {
        self.0[0].attacks(blockers) | self.0[1].attacks(blockers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Cells, Shape};
    use crate::movegen::sliders::obstruction::LineMasks;

    /// Every subset of `mask`, by the Carry-Rippler trick.
    fn subsets(mask: u64) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(0_u64), move |&subset| (subset != mask).then(|| subset.wrapping_sub(mask) & mask))
    }

    #[test]
    fn agrees_with_obstruction_difference_for_any_blockers() {
        let board = Board::new(Shape::Square, [8, 8, 1]).unwrap();
        for atom in [Atom::Straight, Atom::Diagonal] {
            let lines = LineMasks::new(&board, atom);
            for cell in 0..64 {
                let cross = Cross::new(atom, cell, u64::MAX);
                let expected = |blockers: u64| lines.attacks(cell, Cells([blockers])).0[0];
                for blockers in subsets(expected(0)) {
                    assert_eq!(cross.attacks(blockers), expected(blockers));
                    assert_eq!(cross.attacks(blockers | !expected(0)), expected(blockers));
                }
            }
        }
    }
}
