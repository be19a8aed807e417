//! Lame leaps: moves that need a fixed set of cells empty, as the horse's does in xiangqi. Walks compile to them.

use crate::board::{Army, Board, Cell, Cells};
use crate::piece::Walk;

/// The ends of moves from one cell that cross the same cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct LameLeap<const W: usize> {
    /// The cells that must be empty. A walk that jumps has none.
    pub crossed: Cells<W>,
    pub moves: Cells<W>,
    pub attacks: Cells<W>,
}

impl<const W: usize> LameLeap<W> {
    /// All the ways to make `walks` from a cell.
    pub(super) fn of_walks(board: &Board, army: Army, from: Cell, walks: &[Walk]) -> Vec<Self> {
        let mut leaps: Vec<Self> = Vec::new();
        for walk in walks {
            for route in Route::<W>::all(board, army, from, walk) {
                let crossed = (route.passed ^ Cells::one(from)).when(walk.is_lame);
                let moves = Cells::one(route.end).when(walk.moves);
                let attacks = Cells::one(route.end).when(walk.captures);
                match leaps.iter_mut().rfind(|leap| leap.crossed == crossed) {
                    Some(leap) => {
                        leap.moves |= moves;
                        leap.attacks |= attacks;
                    }
                    None => leaps.push(Self { crossed, moves, attacks }),
                }
            }
        }
        leaps
    }

    /// All cells if the way is clear, and otherwise none.
    #[inline(always)]
    pub(super) fn open_mask(&self, blockers: Cells<W>) -> Cells<W> {
        Cells::all_if(!self.crossed.intersects(blockers))
    }
}

/// One way to make the strides of a walk.
struct Route<const W: usize> {
    end: Cell,
    /// The cells before the end, the start included.
    passed: Cells<W>,
}

impl<const W: usize> Route<W> {
    fn all(board: &Board, army: Army, from: Cell, walk: &Walk) -> Vec<Self> {
        let mut routes = vec![Self { end: from, passed: Cells::NONE }];
        for stride in &walk.strides {
            let mut longer = Vec::new();
            for route in &routes {
                for &vector in stride {
                    if let Some(end) = board.offset(route.end, board.facing(army, vector))
                        && !route.passed.contains(end)
                    {
                        longer.push(Self { end, passed: route.passed | Cells::one(route.end) });
                    }
                }
            }
            routes = longer;
        }
        routes
    }
}
