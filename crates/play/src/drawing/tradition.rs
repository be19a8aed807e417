//! The tradition whose board and men a game is drawn with. It follows from the pieces.

use super::likeness::{Likeness, likeness};
use hensoku_core::board::{Army, Board, Cell, Region};
use hensoku_core::piece::Piece;
use hensoku_core::ruleset::Spec;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Tradition {
    Western,
    /// The men have promoted forms, and one steps straight ahead.
    Shogi,
    /// The king keeps to a palace.
    Xiangqi,
    /// It also follows the palace's diagonals.
    Janggi,
    /// All men are of one kind, which is no piece of chess.
    Stones,
}

/// A board on which the men stand where lines cross. Cells are given by their names.
#[derive(Serialize)]
pub(super) struct Lattice {
    lines: Vec<[String; 2]>,
    /// Its four corners, or none.
    river: Vec<String>,
}

impl Tradition {
    pub fn of(spec: &Spec) -> Self {
        let board = &spec.board;
        if let [piece] = &spec.pieces[..]
            && !piece.pawn
            && !piece.royal
            && likeness(piece, board).is_none()
        {
            return Self::Stones;
        }
        if !board.is_flat_square() || board.is_multiplayer() {
            return Self::Western;
        }
        if let Some(general) = general(spec) {
            return if general.local_motions.is_empty() { Self::Xiangqi } else { Self::Janggi };
        }
        let has_soldier = spec.pieces.iter().any(|piece| likeness(piece, board) == Some(Likeness::Soldier));
        if spec.has_promoted_forms() && has_soldier { Self::Shogi } else { Self::Western }
    }

    pub fn lattice(self, spec: &Spec) -> Option<Lattice> {
        if !matches!(self, Self::Xiangqi | Self::Janggi) {
            return None;
        }
        let board = &spec.board;
        let bank = river_bank(spec);
        let palaces = general(spec)?.confined_to?;

        let mut lines = straight_lines(board, bank);
        lines.extend(board.armies().flat_map(|army| diagonals(board, palaces[army])));
        let name = |cell: Cell| board.name(cell).to_string();
        Some(Lattice {
            lines: lines.into_iter().map(|line| line.map(name)).collect(),
            river: bank.into_iter().flat_map(|rank| river_corners(board, rank)).map(name).collect(),
        })
    }
}

fn general(spec: &Spec) -> Option<&Piece> {
    spec.pieces.iter().find(|piece| piece.royal && piece.confined_to.is_some())
}

/// The last rank of White's half, if some piece may not leave that half.
fn river_bank(spec: &Spec) -> Option<i32> {
    let board = &spec.board;
    let bank = board.extent[1] / 2 - 1;
    let half = board.cells.select(|cell| board.rank(cell) <= bank);
    let stays_at_home = |piece: &Piece| piece.confined_to.is_some_and(|cells| cells[Army::WHITE] == half);
    spec.pieces.iter().any(stays_at_home).then_some(bank)
}

fn river_corners(board: &Board, bank: i32) -> impl Iterator<Item = Cell> {
    let last_file = board.extent[0] - 1;
    let corners = [[0, bank, 0], [last_file, bank, 0], [last_file, bank + 1, 0], [0, bank + 1, 0]];
    corners.into_iter().filter_map(|point| board.cell_at(point))
}

/// From each cell to its neighbours. Only the outer files cross the river.
fn straight_lines(board: &Board, bank: Option<i32>) -> Vec<[Cell; 2]> {
    let mut lines = Vec::new();
    for cell in board.cells {
        let [file, rank, _] = board.point(cell);
        lines.extend(board.offset(cell, [1, 0, 0]).map(|right| [cell, right]));
        if bank != Some(rank) || file == 0 || file == board.extent[0] - 1 {
            lines.extend(board.offset(cell, [0, 1, 0]).map(|ahead| [cell, ahead]));
        }
    }
    lines
}

/// Between the opposite corners of a palace.
fn diagonals(board: &Board, palace: Region) -> Vec<[Cell; 2]> {
    let (Some(first), Some(last)) = (palace.iter().min(), palace.iter().max()) else { return Vec::new() };
    let [left, near, _] = board.point(first);
    let [right, far, _] = board.point(last);
    let other = board.cell_at([right, near, 0]).zip(board.cell_at([left, far, 0]));
    std::iter::once((first, last)).chain(other).map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_engine::testing::start_of;

    #[test]
    fn a_tradition_follows_from_the_pieces() {
        for (name, tradition) in [
            ("wolf", Tradition::Western),
            ("amazons", Tradition::Western),
            ("dobutsu", Tradition::Shogi),
            ("manchu", Tradition::Xiangqi),
            ("janggi", Tradition::Janggi),
            ("clobber", Tradition::Stones),
        ] {
            assert_eq!(Tradition::of(start_of(name).variant.spec()), tradition, "{name}");
        }
    }

    #[test]
    fn only_an_elephant_that_stays_at_home_makes_a_river() {
        for (name, bank) in [("xiangqi", Some(4)), ("minixiangqi", None), ("janggi", None)] {
            assert_eq!(river_bank(start_of(name).variant.spec()), bank, "{name}");
        }
    }
}
