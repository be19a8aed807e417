//! Blockers and beyond, for large boards, which have many lines and few men: start with the attacks on an empty board,
//! and take away what lies beyond each blocker.

use crate::board::{Atom, Board, Cell, CellMap, Cells, PerCell, Vector};

/// An index into `BlockersAndBeyond::rays`.
type Direction = u8;

pub(super) struct BlockersAndBeyond<const W: usize> {
    /// The attacks from each cell on an empty board.
    lines: CellMap<W>,
    /// The cells of `lines` that have others behind them, and so can hold a blocker that matters.
    inner: CellMap<W>,
    /// For two cells of a line, the direction from the first to the second.
    directions: Vec<PerCell<Direction, W>>,
    /// By direction: the cells beyond each cell.
    rays: Vec<CellMap<W>>,
}

impl<const W: usize> BlockersAndBeyond<W> {
    pub(super) fn new(board: &Board, atom: Atom) -> Self {
        let mut tables = Self {
            lines: CellMap::default(),
            inner: CellMap::default(),
            directions: vec![PerCell::default(); 64 * W],
            rays: Vec::new(),
        };
        for vector in board.vectors(atom) {
            tables.add_direction(board, vector);
        }
        tables
    }

    /// The cells up to and including the first blocker in each direction.
    #[inline(always)]
    pub(super) fn attacks(&self, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        let directions = &self.directions[usize::from(cell)];
        let mut attacks = self.lines[cell];
        for blocker in self.inner[cell] & blockers {
            attacks &= !self.rays[usize::from(directions[blocker])][blocker];
        }
        attacks
    }

    fn add_direction(&mut self, board: &Board, vector: Vector) {
        let ray_from = |cell: Cell| board.ray(cell, vector).collect::<Cells<W>>().when(board.cells.contains(cell));
        let rays = CellMap::<W>::from_fn(ray_from);
        let direction = self.rays.len() as Direction;
        self.rays.push(rays);

        for from in board.cells {
            let origin = usize::from(from);
            for to in rays[from] {
                self.directions[origin][to] = if self.lines[from].contains(to) {
                    self.merge(self.directions[origin][to], direction)
                } else {
                    direction
                };
            }
            self.lines[from] |= rays[from];
            self.inner[from] |= rays[from].select(|cell| rays[cell].any());
        }
    }

    /// The direction that stands for two at once. On triangles a neighbour lies on two lines, and blocks both.
    fn merge(&mut self, first: Direction, second: Direction) -> Direction {
        let first = &self.rays[usize::from(first)];
        let second = &self.rays[usize::from(second)];
        let both = CellMap::from_fn(|cell| first[cell] | second[cell]);
        if let Some(known) = self.rays.iter().position(|rays| *rays == both) {
            return known as Direction;
        }
        self.rays.push(both);
        (self.rays.len() - 1) as Direction
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Shape;
    use crate::movegen::sliders::obstruction::LineMasks;
    use crate::position::mix64;

    #[test]
    fn agrees_with_obstruction_difference() {
        let board = Board::new(Shape::Square, [8, 5, 3]).unwrap();
        for atom in [Atom::Straight, Atom::Diagonal] {
            let beyond = BlockersAndBeyond::<4>::new(&board, atom);
            let lines = LineMasks::new(&board, atom);
            for cell in board.cells {
                let is_blocker = |other: Cell| mix64((u64::from(cell) << 8) | u64::from(other)) % 4 == 1;
                let blockers = board.cells.select(is_blocker);
                assert_eq!(beyond.attacks(cell, blockers), lines.attacks(cell, blockers));
            }
        }
    }
}
