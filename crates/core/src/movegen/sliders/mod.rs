//! Sliding attacks along the two families of lines that every board has: the rook's and the bishop's.
//!
//! | Cells | Method |
//! |---|---|
//! | up to 8x8, and three or four stacked levels of 8x8 | kindergarten bitboards |
//! | up to 128 | obstruction difference |
//! | up to 256 | blockers and beyond |

mod beyond;
mod kindergarten;
mod obstruction;

use super::Landing;
use crate::board::{Atom, Board, Cell, CellMap, Cells, PerCell};
use crate::position::MoveClass;
use beyond::BlockersAndBeyond;
use kindergarten::Cross;
use obstruction::LineMasks;

/// Each family's directions, and the class of the men that slide along it. A `family` is an index into this.
pub const FAMILIES: [(Atom, MoveClass); 2] =
    [(Atom::Straight, MoveClass::Straight), (Atom::Diagonal, MoveClass::Diagonal)];
pub const STRAIGHT: usize = 0;
pub(super) const DIAGONAL: usize = 1;

/// One value for each family of lines.
pub(super) type PerFamily<T> = [T; FAMILIES.len()];

/// The slider tables of one game.
pub struct Sliders<const W: usize> {
    /// For boards of one word, or of a word for each level. A game has its own copy, so that a look-up follows no
    /// pointer to find one.
    crosses: PerFamily<PerCell<Cross, 1>>,
    /// Only for boards of two words.
    line_masks: Option<PerFamily<Box<LineMasks>>>,
    /// Only for the other boards of four words.
    beyond: Option<Box<PerFamily<BlockersAndBeyond<W>>>>,
    /// Where each family leads on an empty board. The rays stop at holes, so no look-up need know of them.
    open: PerFamily<CellMap<W>>,
    /// The in-between table, by the first cell and then the second.
    between: Box<[CellMap<W>]>,
}

impl<const W: usize> Sliders<W> {
    pub(super) fn new(board: &Board, may_land: &Landing) -> Self {
        let mut open = [CellMap::default(); FAMILIES.len()];
        let mut between = vec![CellMap::default(); 64 * W].into_boxed_slice();
        for (open, (atom, _)) in open.iter_mut().zip(FAMILIES) {
            for vector in board.vectors(atom) {
                for from in board.cells {
                    let mut passed = Cells::NONE;
                    for to in board.ray(from, vector) {
                        between[usize::from(from)][to] = passed;
                        passed |= Cells::one(to);
                        open[from] |= Cells::one(to).when(may_land(from, to));
                    }
                }
            }
        }

        // Levels share their crosses, so there `open` is applied afterwards.
        let targets = |family: usize, cell: Cell| if W == 1 { open[family][cell].0[0] } else { u64::MAX };
        let cross = |family: usize, cell: Cell| Cross::new(FAMILIES[family].0, cell, targets(family, cell));
        let beyond = || Box::new(FAMILIES.map(|(atom, _)| BlockersAndBeyond::new(board, atom)));
        Self {
            crosses: std::array::from_fn(|family| PerCell::from_fn(|cell| cross(family, cell))),
            line_masks: (W == 2).then(|| FAMILIES.map(|(atom, _)| LineMasks::new(board, atom))),
            beyond: (W == 4 && !board.stacks_words()).then(beyond),
            open,
            between,
        }
    }

    /// The attacks of a slider of one family, the first blocker on each line included.
    #[inline(always)]
    pub fn reach(&self, family: usize, cell: Cell, blockers: Cells<W>) -> Cells<W> {
        if W == 1 {
            return Cells([self.crosses[family][cell].attacks(blockers.0[0]); W]);
        }
        let attacks = if W == 2
            && let Some(line_masks) = &self.line_masks
        {
            line_masks[family].attacks(cell, blockers)
        } else if W == 4
            && let Some(beyond) = &self.beyond
        {
            beyond[family].attacks(cell, blockers)
        } else if W == 4 {
            let level = usize::from(cell / 64) % W;
            Cells([self.crosses[family][cell % 64].attacks(blockers.0[level]); W])
        } else {
            // `new` leaves no such case, and a panic here would be code in every kernel.
            Cells::NONE
        };
        attacks & self.open[family][cell]
    }

    /// The attacks of a slider of one family on an empty board.
    #[inline]
    pub fn open(&self, family: usize, cell: Cell) -> Cells<W> {
        self.open[family][cell]
    }

    /// The cells strictly between two cells of one line.
    #[inline]
    pub fn between(&self, from: Cell, to: Cell) -> Cells<W> {
        self.between[usize::from(from)][to]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Shape;
    use crate::position::mix64;

    #[test]
    fn stacked_levels_with_holes_agree_with_blockers_and_beyond() {
        let mut board = Board::new(Shape::Square, [8, 8, 3]).unwrap();
        board.is_stacked = true;
        board.punch_holes([10, 27, 100, 150].into_iter().collect());
        let sliders = Sliders::<4>::new(&board, &|_, _| true);
        assert!(sliders.beyond.is_none());

        for (family, (atom, _)) in FAMILIES.into_iter().enumerate() {
            let beyond = BlockersAndBeyond::<4>::new(&board, atom);
            for cell in board.cells {
                let is_blocker = |other: Cell| mix64((u64::from(cell) << 8) | u64::from(other)) % 4 == 1;
                let blockers = board.cells.select(is_blocker);
                assert_eq!(sliders.reach(family, cell, blockers), beyond.attacks(cell, blockers));
            }
        }
    }
}
