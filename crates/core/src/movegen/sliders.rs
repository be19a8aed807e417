//! The two families of lines that every board has: the rook's and the bishop's.

use super::Landing;
use super::lines::Lines;
use super::magic::{self, MAGICS};
use super::shadows::Shadows;
use crate::board::{Atom, Board, Cell, CellMap, Cells, PerCell};
use crate::position::MoveClass;

/// Each family's directions, and the set of the men that slide along it.
pub const FAMILIES: [(Atom, MoveClass); 2] =
    [(Atom::Straight, MoveClass::Straight), (Atom::Diagonal, MoveClass::Diagonal)];

pub struct Sliders<const W: usize> {
    /// A game has its own copy of the entries, so that a look-up follows no pointer to find one.
    magics: [PerCell<magic::Entry, 1>; 2],
    magic_table: &'static magic::Table,
    lines: Option<[Box<Lines>; 2]>,
    shadows: Option<Box<[Shadows<W>; 2]>>,
    /// Where each family leads on an empty board. It stops at holes, so no look-up need know of them.
    open: [CellMap<W>; 2],
    between: Box<[CellMap<W>]>,
}

impl<const W: usize> Sliders<W> {
    pub fn new(board: &Board, may_land: &Landing) -> Self {
        let mut open = [CellMap::default(); 2];
        let mut between = vec![CellMap::default(); 64 * W].into_boxed_slice();
        for (open, (atom, _)) in open.iter_mut().zip(FAMILIES) {
            for (vector, from) in
                board.vectors(atom).into_iter().flat_map(|vector| board.cells.iter().map(move |from| (vector, from)))
            {
                let mut passed = Cells::NONE;
                for to in board.ray(from, vector) {
                    between[usize::from(from)][to] = passed;
                    passed |= Cells::one(to);
                    open[from] |= Cells::one(to).when(may_land(from, to));
                }
            }
        }
        let lines = (W == 2).then(|| FAMILIES.map(|(atom, _)| Lines::new(board, atom)));
        let shadows = (W == 4).then(|| Box::new(FAMILIES.map(|(atom, _)| Shadows::new(board, atom))));
        let magics = [0, 1].map(|family| PerCell::from_fn(|cell| MAGICS.entry(family, cell)));
        Self { shadows, magics, magic_table: MAGICS.table(), lines, open, between }
    }

    /// Where a slider of one family gets to, the first blocker on each line included.
    #[inline(always)]
    pub fn reach(&self, family: usize, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        let reach = match (&self.lines, &self.shadows) {
            _ if W == 1 => Cells([self.magics[family][cell].reach(self.magic_table, blockers.0[0]); W]),
            (Some(lines), _) if W == 2 => lines[family].reach(cell, blockers),
            (_, Some(shadows)) if W == 4 => shadows[family].reach(cell, blockers),
            _ => Cells::NONE,
        };
        reach & self.open[family][cell]
    }

    #[inline(always)]
    pub fn open(&self, family: usize, cell: Cell) -> Cells<W> {
        self.open[family][cell]
    }

    /// The cells strictly between two cells of one line.
    #[inline(always)]
    pub fn between(&self, from: Cell, to: Cell) -> Cells<W> {
        self.between[usize::from(from)][to]
    }
}
