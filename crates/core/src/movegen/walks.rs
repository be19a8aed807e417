//! Moves of several strides, compiled to the cells that each needs empty.

use crate::board::{Army, Board, Cell, Cells};
use crate::piece::Walk;

/// The ends of all walks from one cell that cross the same cells.
#[derive(Clone, Copy, Debug)]
pub struct Lane<const W: usize> {
    /// It is empty for a walk that jumps.
    pub crossed: Cells<W>,
    pub moves: Cells<W>,
    pub attacks: Cells<W>,
}

/// Adds one walk's paths to the lanes from a cell.
pub fn trace<const W: usize>(board: &Board, army: Army, from: Cell, walk: &Walk, lanes: &mut Vec<Lane<W>>) {
    let mut paths = vec![(from, Cells::<W>::NONE)];
    for stride in &walk.strides {
        let onward = |&(end, passed): &(Cell, Cells<W>)| {
            let cells = stride.iter().filter_map(move |&vector| board.offset(end, board.facing(army, vector)));
            cells.filter(move |&cell| !passed.contains(cell)).map(move |cell| (cell, passed | Cells::one(end)))
        };
        paths = paths.iter().flat_map(onward).collect();
    }
    for (end, passed) in paths {
        let crossed = (passed ^ Cells::one(from)).when(walk.is_lame);
        let index = lanes.iter().rposition(|lane| lane.crossed == crossed).unwrap_or_else(|| {
            lanes.push(Lane { crossed, moves: Cells::NONE, attacks: Cells::NONE });
            lanes.len() - 1
        });
        lanes[index].moves |= Cells::one(end).when(walk.moves);
        lanes[index].attacks |= Cells::one(end).when(walk.captures);
    }
}
