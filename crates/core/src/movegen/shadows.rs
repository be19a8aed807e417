//! Sliders on large boards, which have many lines and few men: start with all, and take away what each blocker hides.

use crate::board::{Atom, Board, Cell, CellMap, Cells, PerCell};

pub struct Shadows<const W: usize> {
    /// The cells on the lines through each cell, and those of them that have others behind them.
    lines: CellMap<W>,
    inner: CellMap<W>,
    /// For two cells of a line, which direction leads from the first to the second.
    directions: Vec<PerCell<u8, W>>,
    /// By direction: the cells beyond each cell.
    beyond: Vec<CellMap<W>>,
}

impl<const W: usize> Shadows<W> {
    pub fn new(board: &Board, atom: Atom) -> Self {
        let (mut lines, mut inner) = (CellMap::<W>::default(), CellMap::default());
        let (mut directions, mut beyond) = (vec![PerCell::<u8, W>::default(); 64 * W], Vec::<CellMap<W>>::new());
        for vector in board.vectors(atom) {
            let rays = CellMap::<W>::from_fn(|cell| {
                board.ray(cell, vector).collect::<Cells<W>>().when(board.cells.contains(cell))
            });
            let direction = beyond.len() as u8;
            beyond.push(rays);
            for from in board.cells {
                for to in rays[from] {
                    let known = &mut directions[usize::from(from)][to];
                    *known = if lines[from].contains(to) { fork(&mut beyond, *known, direction) } else { direction };
                }
                lines[from] |= rays[from];
                inner[from] |= rays[from].select(|cell| rays[cell].any());
            }
        }
        Self { lines, inner, directions, beyond }
    }

    /// The cells up to and including the first blocker in each direction.
    #[inline(always)]
    pub fn reach(&self, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        let (mut reach, directions) = (self.lines[cell], &self.directions[usize::from(cell)]);
        for blocker in self.inner[cell] & blockers {
            reach &= !self.beyond[usize::from(directions[blocker])][blocker];
        }
        reach
    }
}

/// The direction that stands for two at once. On triangles a neighbour lies on two lines, and hides both.
fn fork<const W: usize>(beyond: &mut Vec<CellMap<W>>, first: u8, second: u8) -> u8 {
    let both = CellMap::from_fn(|cell| beyond[usize::from(first)][cell] | beyond[usize::from(second)][cell]);
    let known = beyond.iter().position(|rays| *rays == both);
    beyond.extend(known.is_none().then_some(both));
    known.unwrap_or(beyond.len() - 1) as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Region, Shape};
    use crate::movegen::lines::Lines;
    use crate::position::splitmix;

    #[test]
    fn shadows_and_bit_scans_agree() {
        let board = Board::new(Shape::Square, [8, 5, 3]).unwrap();
        for atom in [Atom::Straight, Atom::Diagonal] {
            let (shadows, lines) = (Shadows::<4>::new(&board, atom), Lines::new(&board, atom));
            for cell in board.cells {
                let blockers: Region =
                    board.cells.select(|other| splitmix(u64::from(cell) << 8 | u64::from(other)) % 4 == 1);
                assert_eq!(shadows.reach(cell, blockers), lines.reach(cell, blockers));
            }
        }
    }
}
