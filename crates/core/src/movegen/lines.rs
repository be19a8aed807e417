//! Sliders on boards of up to 128 cells: mask a line, then find the nearest blocker on each side by a bit scan.

use crate::board::{Atom, Board, Cell, Cells, PerCell};
use crate::cpu::slide;

/// Two lines through each cell: their cells below it, and their cells above it.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Pair([[u128; 2]; 2]);

/// The straight or the diagonal lines through every cell. Squares have one pair, and other lattices a chain of them.
pub struct Lines {
    pairs: PerCell<Pair, 2>,
    next: Option<Box<Self>>,
}

impl Lines {
    pub fn new(board: &Board, atom: Atom) -> Box<Self> {
        let mut rising = board.vectors(atom);
        rising.retain(|&[file, rank, level]| (level, rank, file) > (0, 0, 0));
        let chain = rising.chunks(2).fold(None, |next, vectors| {
            let pair = |cell: Cell| {
                let ray = |vector| {
                    board.ray(cell, vector).filter(|_| board.cells.contains(cell)).collect::<Cells<2>>().bits()
                };
                let half = |sign: i32| [0, vectors.len() - 1].map(|line| ray(vectors[line].map(|axis| sign * axis)));
                Pair([half(-1), half(1)])
            };
            Some(Box::new(Self { pairs: PerCell::from_fn(pair), next }))
        });
        chain.unwrap_or_else(|| Box::new(Self { pairs: PerCell::default(), next: None }))
    }

    /// The cells up to and including the first blocker in each direction.
    #[inline(always)]
    pub fn reach<const W: usize>(&self, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        let (mut reach, blockers) = (0, blockers.resized::<2>().bits());
        for lines in std::iter::successors(Some(self), |lines| lines.next.as_deref()) {
            reach |= slide(&lines.pairs[cell].0, blockers);
        }
        Cells::of_bits(reach).resized()
    }
}
