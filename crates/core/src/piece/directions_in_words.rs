//! Vectors as a player would name them, on every shape of board.

use crate::board::{Atom, Board, Shape, Vector};
use crate::english::{counted, number};
use crate::words::list;
use std::collections::BTreeSet;

/// A vector along a rook's or a bishop's line.
#[derive(Clone, Copy)]
pub(super) struct LineVector {
    /// One cell along that line.
    pub unit: Vector,
    pub cells: usize,
}

impl LineVector {
    pub fn of(vector: Vector, board: &Board) -> Option<Self> {
        let units = [board.vectors(Atom::Straight), board.vectors(Atom::Diagonal)].concat();
        let longest_axis = vector.iter().map(|axis| axis.abs()).max()?;
        (1..=longest_axis).find_map(|cells| {
            let unit = *units.iter().find(|&&unit| repeated(unit, cells, board) == normalised(vector, board))?;
            Some(Self { unit, cells: cells as usize })
        })
    }
}

/// On triangles the third number is no distance, but one of the three sides.
fn normalised([x, y, z]: Vector, board: &Board) -> Vector {
    if board.shape == Shape::Triangle { [x, y, z.rem_euclid(3)] } else { [x, y, z] }
}

fn repeated([x, y, z]: Vector, times: i32, board: &Board) -> Vector {
    if board.shape == Shape::Triangle { [x * times, y * times, z] } else { [x * times, y * times, z * times] }
}

/// Removes an atom's vectors if all of them are there, and says whether they were.
pub(super) fn take_atom(vectors: &mut Vec<Vector>, atom: Atom, board: &Board) -> bool {
    let all = board.vectors(atom);
    let has_all = all.iter().all(|vector| vectors.contains(vector));
    if has_all {
        vectors.retain(|vector| !all.contains(vector));
    }
    has_all
}

/// Names some of a king's directions: "forward or diagonally back".
pub fn lines(mut units: Vec<Vector>, board: &Board) -> String {
    let is_straight = take_atom(&mut units, Atom::Straight, board);
    let is_diagonal = take_atom(&mut units, Atom::Diagonal, board);
    if is_straight && is_diagonal {
        return "in any direction".into();
    }
    if board.shape == Shape::Triangle && units.iter().any(|unit| unit[2] != 0) {
        return "along the lines that the picture shows".into();
    }

    let all_diagonals = board.vectors(Atom::Diagonal);
    let (diagonals, straights): (Vec<Vector>, Vec<Vector>) =
        units.iter().partition(|unit| all_diagonals.contains(unit));
    let diagonally = if is_diagonal { vec!["diagonally".into()] } else { bearings_by_level(&diagonals, true, board) };
    let mut straight = bearings_by_level(&straights, false, board);
    if is_straight {
        straight.push(if board.has_square_moves() { "along a rank or file" } else { "in a straight line" }.into());
    }
    if straight.is_empty() || diagonally.is_empty() {
        return list(&[straight, diagonally].concat(), "or");
    }

    let emphasis = if straight[0].starts_with("forward") || straight[0].starts_with("back") { "straight " } else { "" };
    let straight = list(&straight, "or");
    let comma = if straight.contains(" or ") { "," } else { "" };
    format!("{emphasis}{straight}{comma} or {}", list(&diagonally, "or"))
}

/// Directions that rise and fall alike are named together.
fn bearings_by_level(units: &[Vector], are_diagonal: bool, board: &Board) -> Vec<String> {
    let climbs_of = |[x, y, _]: Vector| -> BTreeSet<i32> {
        units.iter().filter(|unit| unit[..2] == [x, y]).map(|unit| unit[2]).collect()
    };
    let (vertical, slanting): (Vec<Vector>, Vec<Vector>) = units.iter().partition(|unit| unit[..2] == [0, 0]);

    let mut names = Vec::new();
    for climbs in slanting.iter().map(|&unit| climbs_of(unit)).collect::<BTreeSet<_>>() {
        let alike: Vec<Vector> = slanting.iter().copied().filter(|&unit| climbs_of(unit) == climbs).collect();
        let bearings = bearings(&alike, are_diagonal, board);
        if climbs == BTreeSet::from([0]) {
            names.extend(bearings);
            continue;
        }
        let ways = [(0, "on its level"), (1, "rising"), (-1, "falling")];
        let ways: Vec<&str> = ways.iter().filter(|(climb, _)| climbs.contains(climb)).map(|&(_, way)| way).collect();
        names.push(format!("{} ({})", list(&bearings, "or"), list(&ways, "or")));
    }
    if !vertical.is_empty() {
        names.push(format!(
            "straight {}",
            either_way(vertical.iter().map(|unit| unit[2]), ["up", "down", "up or down"])
        ));
    }
    names
}

/// The directions on one level, from forward round to back.
fn bearings(units: &[Vector], are_diagonal: bool, board: &Board) -> Vec<String> {
    let mut names = Vec::new();
    for ahead in [1, 0, -1] {
        for is_slanting in [false, true] {
            let ways = units.iter().map(|&unit| on_screen(unit, board));
            let alike = ways.filter(|&[right, up]| up == ahead && (right != 0) == is_slanting);
            let sides: BTreeSet<i32> = alike.map(|[right, _]| right).collect();
            if !sides.is_empty() {
                names.push(bearing(ahead, &sides, are_diagonal, board));
            }
        }
    }
    names
}

fn bearing(ahead: i32, sides: &BTreeSet<i32>, is_diagonal: bool, board: &Board) -> String {
    let way = if ahead > 0 { "forward" } else { "back" };
    let side = |both| either_way(sides.iter().copied(), ["to the right", "to the left", both]);
    let diagonally = if is_diagonal && board.shape != Shape::Triangle { "diagonally " } else { "" };
    if sides.contains(&0) {
        format!("{diagonally}{way}")
    } else if ahead == 0 {
        format!("{diagonally}{}", side("sideways"))
    } else if is_diagonal && sides.len() == 2 {
        format!("diagonally {way}")
    } else {
        format!("{diagonally}{way} {}", side("to the left or right"))
    }
}

/// Whether a vector goes right and whether it goes up, as White sees the board. Each is 1, 0 or -1.
fn on_screen([x, y, _]: Vector, board: &Board) -> [i32; 2] {
    let displacement = match board.shape {
        Shape::Square | Shape::Triangle => [x, y],
        Shape::Hexagon => [x, 2 * y + x],
        Shape::HexagonRows => [2 * x - y, y],
    };
    displacement.map(i32::signum)
}

/// The words for distances that are all positive, all negative, or of both signs.
fn either_way(mut distances: impl Iterator<Item = i32> + Clone, [positive, negative, both]: [&str; 3]) -> &str {
    match (distances.clone().any(|distance| distance > 0), distances.any(|distance| distance < 0)) {
        (true, true) => both,
        (true, false) => positive,
        (false, _) => negative,
    }
}

/// Names leaps that follow no line: "two cells forward and one to either side".
pub(super) fn offsets(vectors: &[Vector], board: &Board) -> Vec<String> {
    let has_sides = board.shape == Shape::Triangle && vectors.iter().any(|vector| vector[2] != 0);
    if has_sides || matches!(board.shape, Shape::Hexagon | Shape::HexagonRows) {
        return vec!["to the cells that the picture shows".into()];
    }

    let mut names = Vec::new();
    for &vector in vectors {
        let name = offset(vector, vectors, board);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// Reflections that are all present get one name.
fn offset([x, y, z]: Vector, all: &[Vector], board: &Board) -> String {
    let signs = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
    let has_reflections = |a: i32, b: i32| signs.iter().all(|[sx, sy]| all.contains(&[a * sx, b * sy, 0]));
    let size = |distance: i32| distance.unsigned_abs() as usize;
    if z == 0 && has_reflections(x, y) && has_reflections(y, x) {
        let long = size(x).max(size(y));
        let short = size(x).min(size(y));
        return format!("{} one way and {} across", counted(long, "cell"), number(short));
    }

    let way = |distance: i32, mirrored: Vector, words: [&'static str; 3]| {
        either_way([distance, if all.contains(&mirrored) { -distance } else { 0 }].into_iter(), words)
    };
    let is_triangle = board.shape == Shape::Triangle;
    let mut parts = Vec::new();
    if y != 0 {
        let length = counted(size(y), if is_triangle { "rank" } else { "cell" });
        parts.push(format!("{length} {}", way(y, [x, -y, z], ["forward", "back", "forward or back"])));
    }
    if x != 0 {
        let length = if is_triangle || y == 0 { counted(size(x), "file") } else { number(size(x)) };
        parts.push(format!("{length} {}", way(x, [-x, y, z], ["to the right", "to the left", "to either side"])));
    }
    if z != 0 {
        parts.push(format!("{} {}", counted(size(z), "level"), way(z, [x, y, -z], ["up", "down", "up or down"])));
    }
    list(&parts, "and")
}
