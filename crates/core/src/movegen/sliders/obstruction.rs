//! Obstruction difference, for boards of up to 128 cells: mask a line, find the nearest blocker below the slider by a
//! bit scan, and the nearest above by a subtraction. The arithmetic is in `cpu::slide`.

use crate::board::{Atom, Board, Cell, Cells, PerCell, Vector};
use crate::cpu::slide;

/// Two lines through one cell: the bits of each below the cell, and then the bits of each above it.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct LinePair([[u128; 2]; 2]);

impl LinePair {
    /// `first` and `second` lead to cells with higher numbers.
    fn new(board: &Board, cell: Cell, first: Vector, second: Vector) -> Self {
        if !board.cells.contains(cell) {
            return Self::default();
        }
        let above = |vector: Vector| board.ray(cell, vector).collect::<Cells<2>>().bits();
        let below = |vector: Vector| above(vector.map(|axis| -axis));
        Self([[below(first), below(second)], [above(first), above(second)]])
    }
}

/// The straight or the diagonal lines through every cell. Squares have one pair, and other lattices a chain of them.
#[derive(Default)]
pub(super) struct LineMasks {
    pairs: PerCell<LinePair, 2>,
    next: Option<Box<Self>>,
}

impl LineMasks {
    pub(super) fn new(board: &Board, atom: Atom) -> Box<Self> {
        // One vector for each line: the one that leads to higher cell numbers.
        let mut rising = board.vectors(atom);
        rising.retain(|&[file, rank, level]| (level, rank, file) > (0, 0, 0));

        let mut chain = None;
        for vectors in rising.chunks(2) {
            // A line that is left over is paired with itself.
            let first = vectors[0];
            let second = vectors[vectors.len() - 1];
            let pairs = PerCell::from_fn(|cell| LinePair::new(board, cell, first, second));
            chain = Some(Box::new(Self { pairs, next: chain }));
        }
        chain.unwrap_or_default()
    }

    /// The cells up to and including the first blocker in each direction.
    #[inline(always)]
    pub(super) fn attacks<const W: usize>(&self, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        let blockers = blockers.resized::<2>().bits();
        let mut attacks = 0;
        for lines in std::iter::successors(Some(self), |lines| lines.next.as_deref()) {
            attacks |= slide(&lines.pairs[cell].0, blockers);
        }
        Cells::from_bits(attacks).resized()
    }
}
