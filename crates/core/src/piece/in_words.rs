//! A piece's moves in English, derived from its motions.

use super::{Motion, Passage, Piece, Walk};
use crate::board::{Army, Atom, Board, Vector};

use crate::words::list;

pub fn describe(piece: &Piece, board: &Board) -> String {
    let clauses = |motions: &[Motion]| -> Vec<String> {
        motions.chunk_by(Motion::is_like).map(|alike| clause(alike, board)).collect()
    };
    let local = piece.local_motions.first().map(|(cells, _)| {
        let motions: Vec<Motion> = piece.local_motions.iter().map(|&(_, motion)| motion).collect();
        format!(
            "for {} on {}, also {}",
            board.army_name(Army::WHITE),
            board.region_in_words(cells[Army::WHITE]),
            clauses(&motions).join(", and ")
        )
    });
    let mut clauses = piece.wording.clone().map_or_else(|| clauses(&piece.motions), |wording| vec![wording]);
    clauses.extend(piece.walks.iter().map(|walk| walk_clause(walk, board)).chain(local));
    clauses.extend((piece.facings.notches > 1).then(|| "its forward is the way that it faces".into()));
    if clauses.is_empty() { "cannot move".into() } else { clauses.join("; ") }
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
    let path = match strides.iter().all(|stride| *stride == strides[0]) {
        true => format!("exactly {} strides of {}", strides.len(), strides[0]),
        false => strides.join(", and then "),
    };
    let way = if walk.is_lame { "if the way is clear" } else { "jumping any men" };
    format!("{} {path}, turning at will but visiting no cell twice, {way}", verb(walk.moves, walk.captures))
}

fn clause(motions: &[Motion], board: &Board) -> String {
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
    format!("{}{verb} {ways}{range}{passage}", if motion.first_move_only { "as a first move, " } else { "" })
}

pub fn directions(mut vectors: Vec<Vector>, board: &Board) -> String {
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
    if board.shape == crate::board::Shape::Triangle && vectors.iter().any(|vector| vector[2] != 0) {
        let flat: Vec<String> = vectors.iter().filter(|v| v[2] == 0).map(|v| format!("[{},{}]", v[0], v[1])).collect();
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
