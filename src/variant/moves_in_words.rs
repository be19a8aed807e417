//! A piece's moves in English, derived from its motions.

use crate::board::{Atom, Board, Vector};
use crate::piece::{Motion, Passage, Piece};
use crate::words::list;

pub fn describe(piece: &Piece, board: &Board) -> String {
    let manner = |m: &Motion| (m.range, m.moves, m.captures, m.first_move_only, m.passage);
    let clauses: Vec<String> =
        piece.motions.chunk_by(|a, b| manner(a) == manner(b)).map(|alike| clause(alike, board)).collect();
    if clauses.is_empty() { "cannot move".into() } else { clauses.join("; ") }
}

fn clause(motions: &[Motion], board: &Board) -> String {
    let motion = motions[0];
    let verb = match (motion.moves, motion.captures) {
        (true, true) => "goes",
        (true, false) => "moves without capturing",
        _ => "captures",
    };
    let ways = list(&directions(motions.iter().map(|motion| motion.vector).collect(), board), "or");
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
    format!("{}{verb} {ways}{range}{passage}", if motion.first_move_only { "as a first move, " } else { "" })
}

fn directions(mut vectors: Vec<Vector>, board: &Board) -> Vec<String> {
    let mut names = Vec::new();
    let atoms = [
        (Atom::Straight, "one cell straight"),
        (Atom::Diagonal, "one cell diagonally"),
        (Atom::Knight, "a knight's leap"),
    ];
    for (atom, name) in atoms {
        let all = board.vectors(atom);
        if all.iter().all(|vector| vectors.contains(vector)) {
            vectors.retain(|vector| !all.contains(vector));
            names.push(name.to_string());
        }
    }
    for &vector in &vectors {
        let name = direction(vector, &vectors, board);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// Opposite vectors that are both present get one name.
fn direction(vector: Vector, all: &[Vector], board: &Board) -> String {
    if board.shape != crate::board::Shape::Square {
        return format!("by the vector [{},{}]", vector[0], vector[1]);
    }
    let words = [["left", "right", "sideways"], ["back", "forward", "forward or back"], ["down", "up", "up or down"]];
    let part = |axis: usize| {
        let mut mirrored = vector;
        mirrored[axis] *= -1;
        let word = words[axis][if all.contains(&mirrored) { 2 } else { usize::from(vector[axis] > 0) }];
        (vector[axis] != 0).then(|| format!("{} {word}", vector[axis].abs()))
    };
    [1, 0, 2].into_iter().filter_map(part).collect::<Vec<_>>().join(" and ")
}
