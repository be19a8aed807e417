//! Sliders on any lattice: mask a line, then find the nearest blocker on each side by a bit scan.

use crate::board::{Atom, Board, Cell, Cells};

/// The straight or the diagonal lines through every cell.
pub struct Lines<const W: usize> {
    per_cell: usize,
    /// Each line's cells below its own cell, and above it.
    halves: Vec<[Cells<W>; 2]>,
}

impl<const W: usize> Lines<W> {
    pub fn new(board: &Board, atom: Atom) -> Self {
        let mut rising = board.vectors(atom);
        rising.retain(|&[file, rank, level]| (level, rank, file) > (0, 0, 0));
        let mut halves = Vec::new();
        for cell in Cells::<W>::ALL {
            let ray = |vector| board.ray(cell, vector).collect::<Cells<W>>().when(board.cells.has(cell));
            halves.extend(rising.iter().map(|&vector| [ray(vector.map(|axis| -axis)), ray(vector)]));
        }
        Self { per_cell: rising.len(), halves }
    }

    /// The cells up to and including the first blocker in each direction.
    #[inline(always)]
    pub fn reach(&self, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        let mut reach = Cells::NONE;
        for &[below, above] in &self.halves[usize::from(cell) * self.per_cell..][..self.per_cell] {
            reach |= Cells::span(below & blockers, above & blockers) & (below | above);
        }
        reach
    }
}
