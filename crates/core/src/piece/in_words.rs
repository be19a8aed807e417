//! A piece's moves in English, derived from its motions.

use super::{LocalMotions, Motion, Passage, Piece, Walk};
use crate::board::{Army, Atom, Board, Shape, Vector};
use crate::words::list;

const ATOM_NAMES: [(Atom, &str); 3] =
    [(Atom::Straight, "one cell straight"), (Atom::Diagonal, "one cell diagonally"), (Atom::Knight, "a knight's leap")];

/// The words for the ways along one axis of a vector.
struct AxisWords {
    axis: usize,
    negative: &'static str,
    positive: &'static str,
    both: &'static str,
}

/// In the order in which they are said.
const AXIS_WORDS: [AxisWords; 3] = [
    AxisWords { axis: 1, negative: "back", positive: "forward", both: "forward or back" },
    AxisWords { axis: 0, negative: "left", positive: "right", both: "sideways" },
    AxisWords { axis: 2, negative: "down", positive: "up", both: "up or down" },
];

/// How a piece moves, as clauses that follow its name.
pub fn describe(piece: &Piece, board: &Board) -> String {
    let mut clauses = match &piece.wording {
        Some(wording) => vec![wording.clone()],
        None => motion_clauses(&piece.motions, board),
    };
    clauses.extend(piece.walks.iter().map(|walk| walk_clause(walk, board)));
    clauses.extend(piece.local_motions.iter().map(|local| local_clause(local, board)));
    if let Some(cells) = piece.confined_to {
        let army = board.army_name(Army::WHITE);
        clauses.push(format!("for {army} it keeps to {}", board.region_in_words(cells[Army::WHITE])));
    }
    if piece.facings.notches > 1 {
        clauses.push("its forward is the way that it faces".into());
    }

    if clauses.is_empty() { "cannot move".into() } else { clauses.join("; ") }
}

/// One clause for each run of motions that differ only in direction.
fn motion_clauses(motions: &[Motion], board: &Board) -> Vec<String> {
    motions.chunk_by(Motion::is_like).map(|alike| motion_clause(alike, board)).collect()
}

fn local_clause(local: &LocalMotions, board: &Board) -> String {
    let army = board.army_name(Army::WHITE);
    let from = board.region_in_words(local.from[Army::WHITE]);
    let to = local.to.map(|to| format!(", ending on {}", board.region_in_words(to[Army::WHITE]))).unwrap_or_default();
    format!("for {army} on {from}, also {}{to}", motion_clauses(&local.motions, board).join(", and "))
}

fn verb(moves: bool, captures: bool) -> &'static str {
    match (moves, captures) {
        (true, true) => "goes",
        (true, false) => "moves without capturing",
        _ => "captures",
    }
}

fn walk_clause(walk: &Walk, board: &Board) -> String {
    let strides: Vec<String> = walk.strides.iter().map(|stride| directions(stride.clone(), board)).collect();
    let path = if strides.iter().all(|stride| *stride == strides[0]) {
        format!("exactly {} strides of {}", strides.len(), strides[0])
    } else {
        strides.join(", and then ")
    };
    let way = if walk.is_lame { "if the way is clear" } else { "jumping any men" };
    format!("{} {path}, turning at will but visiting no cell twice, {way}", verb(walk.moves, walk.captures))
}

fn motion_clause(motions: &[Motion], board: &Board) -> String {
    let motion = motions[0];
    let verb = if motion.is_shot { "shoots" } else { verb(motion.moves, motion.captures) };
    let ways = directions(motions.iter().map(|motion| motion.vector).collect(), board);
    let range = match motion.range {
        1 => String::new(),
        Motion::UNLIMITED => ", as many times in one line as it likes".into(),
        range => format!(", up to {range} times in one line"),
    };
    let passage = match motion.passage {
        Passage::Free => "",
        Passage::Lame => ", if the way is clear",
        Passage::Hop => ", passing over exactly one man",
        Passage::ShortHop => ", to land just behind the first man",
    };
    let condition = if motion.first_move_only { "as a first move, " } else { "" };
    format!("{condition}{verb} {ways}{range}{passage}")
}

/// Names a set of vectors, by whole atoms where it has them.
pub fn directions(mut vectors: Vec<Vector>, board: &Board) -> String {
    let mut names = Vec::new();
    for (atom, name) in ATOM_NAMES {
        let all = board.vectors(atom);
        if all.iter().all(|vector| vectors.contains(vector)) {
            vectors.retain(|vector| !all.contains(vector));
            names.push(name.to_string());
        }
    }

    if board.shape == Shape::Triangle && vectors.iter().any(|vector| vector[2] != 0) {
        let from_first_side = vectors.iter().filter(|vector| vector[2] == 0);
        let flat: Vec<String> = from_first_side.map(|[x, y, _]| format!("[{x},{y}]")).collect();
        names.push(format!("by {} as seen from any side", list(&flat, "or")));
        vectors.clear();
    }

    for &vector in &vectors {
        let name = direction(vector, &vectors, board);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    list(&names, "or")
}

/// Opposite vectors that are both present get one name.
fn direction(vector: Vector, all: &[Vector], board: &Board) -> String {
    if board.shape != Shape::Square {
        return format!("by the vector [{},{}]", vector[0], vector[1]);
    }

    let mut parts = Vec::new();
    for words in AXIS_WORDS {
        let distance = vector[words.axis];
        if distance == 0 {
            continue;
        }
        let mut mirrored = vector;
        mirrored[words.axis] = -distance;
        let word = if all.contains(&mirrored) {
            words.both
        } else if distance > 0 {
            words.positive
        } else {
            words.negative
        };
        parts.push(format!("{} {word}", distance.abs()));
    }
    parts.join(" and ")
}
