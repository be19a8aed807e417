//! The two families of lines that every board has: the rook's and the bishop's.

use super::Landing;
use super::lines::Lines;
use super::magic::{MAGICS, Magics};
use super::shadows::Shadows;
use crate::board::{Atom, Board, Cell, CellMap, Cells};
use crate::position::Way;

/// Each family's directions, and the set of the men that slide along it.
pub const FAMILIES: [(Atom, Way); 2] = [(Atom::Straight, Way::Straight), (Atom::Diagonal, Way::Diagonal)];

pub struct Sliders<const W: usize> {
    magics: Option<&'static Magics>,
    lines: [Lines<W>; 2],
    shadows: Option<Box<[Shadows<W>; 2]>>,
    holes: Cells<W>,
    /// Where each family leads on an empty board.
    open: [CellMap<W>; 2],
    between: Box<[CellMap<W>]>,
}

impl<const W: usize> Sliders<W> {
    pub fn new(board: &Board, may_land: &Landing) -> Self {
        let lines = FAMILIES.map(|(atom, _)| Lines::new(board, atom));
        let open = lines
            .each_ref()
            .map(|lines| CellMap::from_fn(|from| lines.reach(from, Cells::NONE).select(|to| may_land(from, to))));
        let mut between = vec![CellMap::default(); 64 * W].into_boxed_slice();
        for vector in FAMILIES.iter().flat_map(|&(atom, _)| board.vectors(atom)) {
            for from in board.cells {
                let mut passed = Cells::NONE;
                for to in board.ray(from, vector) {
                    between[usize::from(from)][to] = passed;
                    passed |= Cells::one(to);
                }
            }
        }
        let shadows = (W == 4).then(|| Box::new(FAMILIES.map(|(atom, _)| Shadows::new(board, atom))));
        Self { shadows, magics: (W == 1).then(|| &*MAGICS), lines, holes: board.holes.resized(), open, between }
    }

    /// Where a slider of one family gets to, the first blocker on each line included.
    #[inline(always)]
    pub fn reach(&self, family: usize, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        let reach = match (self.magics, &self.shadows) {
            (_, Some(shadows)) if W == 4 => shadows[family].reach(cell, blockers),
            (Some(magics), _) if W == 1 => Cells([magics.reach(family, cell, (blockers | self.holes).0[0]); W]),
            _ if W != 2 => Cells::NONE,
            _ => self.lines[family].reach(cell, blockers),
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
