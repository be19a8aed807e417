//! The board of 150 triangles. It is alike from three sides, and a vector's third number says from which it is seen.

use super::Vector;
use std::ops::RangeInclusive;

/// The files, ranks and levels of its lattice.
pub const EXTENT: Vector = [21, 11, 1];
const MIDDLE_FILE: i32 = 10;
/// For each rank, how far from the middle file its cells lie.
const SPANS: [RangeInclusive<i32>; 11] =
    [0..=4, 0..=4, 0..=4, 0..=5, 0..=6, 0..=7, 0..=10, 0..=10, 0..=9, 0..=8, 5..=7];
/// The sum of the three `ranks` of the board's middle.
const MIDDLE_RANK_SUM: i32 = 16;

/// Whether a point of the lattice is on the board.
pub(super) fn covers([file, rank, _]: Vector) -> bool {
    SPANS[rank as usize].contains(&(file - MIDDLE_FILE).abs())
}

/// The point a third of the way round, clockwise.
pub(super) fn rotated([file, rank, _]: Vector) -> Vector {
    // A rotation by 120 degrees, for files half a triangle wide. The constants keep the board's middle in place.
    let x = file - MIDDLE_FILE;
    let y = rank + 1;
    let rotated_x = (3 * y - x - 19).div_euclid(2);
    let rotated_y = (20 - x - y).div_euclid(2);
    [rotated_x + MIDDLE_FILE, rotated_y - 1, 0]
}

fn rotated_by(point: Vector, thirds: i32) -> Vector {
    (0..thirds.rem_euclid(3)).fold(point, |point, _| rotated(point))
}

/// Turns the board to the vector's side, adds the vector there, and turns the board back.
pub(super) fn offset(point: Vector, [files, ranks, side]: Vector) -> Vector {
    let [file, rank, _] = rotated_by(point, -side);
    rotated_by([file + files, rank + ranks, 0], side)
}

/// A point's rank as each side counts it. Cells that touch differ by at most one in each.
pub(super) fn ranks(point: Vector) -> [i32; 3] {
    [point, rotated(point), rotated(rotated(point))].map(|[_, rank, _]| rank)
}

/// Grows with the distance from the middle of the board.
pub(super) fn remoteness(point: Vector) -> i32 {
    ranks(point).iter().map(|rank| (3 * rank - MIDDLE_RANK_SUM).abs()).sum()
}
