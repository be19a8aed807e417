//! The board of 150 triangles. It is alike from three sides, and a vector's third number says from which it is seen.

use super::Vector;

/// Files and ranks.
pub const EXTENT: Vector = [21, 11, 1];
const MIDDLE_FILE: i32 = 10;
/// For each rank, how far from the middle file its cells lie.
const SPANS: [(i32, i32); 11] =
    [(0, 4), (0, 4), (0, 4), (0, 5), (0, 6), (0, 7), (0, 10), (0, 10), (0, 9), (0, 8), (5, 7)];

pub fn covers([file, rank, _]: Vector) -> bool {
    let (nearest, furthest) = SPANS[rank as usize];
    (nearest..=furthest).contains(&(file - MIDDLE_FILE).abs())
}

/// The point a third of the way round, clockwise.
pub fn rotated([file, rank, _]: Vector) -> Vector {
    let (x, y) = (file - MIDDLE_FILE, rank + 1);
    [(3 * y - x - 19).div_euclid(2) + MIDDLE_FILE, (20 - x - y).div_euclid(2) - 1, 0]
}

pub fn offset(point: Vector, [files, ranks, side]: Vector) -> Vector {
    let rotate = |point: Vector, times: i32| (0..times.rem_euclid(3)).fold(point, |point, _| rotated(point));
    let [file, rank, _] = rotate(point, -side);
    rotate([file + files, rank + ranks, 0], side)
}

/// A point's rank as each side counts it. Cells that touch differ by at most one in each.
pub fn ranks(point: Vector) -> [i32; 3] {
    [point, rotated(point), rotated(rotated(point))].map(|[_, rank, _]| rank)
}

pub fn remoteness(point: Vector) -> i32 {
    ranks(point).iter().map(|rank| (3 * rank - 16).abs()).sum()
}
