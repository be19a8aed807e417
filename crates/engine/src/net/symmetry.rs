//! Whether a game is the same from left to right.

use hensoku_core::board::{Army, Board, Cell, MAX_CELLS};
use hensoku_core::piece::Man;
use hensoku_core::ruleset::Ruleset;

/// For each cell, the one as far from the other end of its rank.
pub fn reflections(board: &Board) -> [Cell; MAX_CELLS] {
    let mut reflections = std::array::from_fn(|cell| cell as Cell);
    for cell in board.cells {
        if reflections[usize::from(cell)] == cell {
            let row = board.row(board.point(cell)[2], board.rank(cell));
            row.iter().zip(row.iter().rev()).for_each(|(&left, &right)| reflections[usize::from(left)] = right);
        }
    }
    reflections
}

/// Whether a reflection keeps the board, its landmarks and what each man attacks and where it promotes.
pub fn moves_alike<const W: usize>(rules: &Ruleset<W>, reflect: impl Fn(Cell) -> Cell) -> bool {
    let spec = &rules.spec;
    let is_alike = |man: Man, cell: Cell| {
        let (move_table, image) = (rules.tables.move_table(man), reflect(cell));
        move_table.threats[image] == move_table.threats[cell].iter().map(&reflect).collect()
            && move_table.promotion_zone.contains(cell) == move_table.promotion_zone.contains(image)
    };
    spec.pieces.iter().all(|piece| piece.facings.notches == 1)
        && [spec.board.cells, spec.scenery.landmarks]
            .iter()
            .all(|cells| cells.iter().all(|cell| cells.contains(reflect(cell))))
        && spec.kinds().all(|kind| spec.board.cells.iter().all(|cell| is_alike(Man::new(Army::WHITE, kind), cell)))
}
