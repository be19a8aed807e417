//! A piece's moves in English, derived from its motions.

use super::directions_in_words::{LineVector, lines, offsets, take_atom};
use super::{LocalMotions, Motion, Passage, Piece, Walk};
use crate::board::{Army, Atom, Board, Region, Shape, Vector};
use crate::english::{counted, number};
use std::collections::BTreeMap;

/// How a piece moves, as sentences about "it". `palace_lines` are the cells that the diagonals of the palaces join.
pub fn describe(piece: &Piece, board: &Board, palace_lines: Region) -> Vec<String> {
    let wording = Wording { board, piece, palace_lines };
    let motions_that =
        |test: fn(&Motion) -> bool| -> Vec<Motion> { piece.motions.iter().copied().filter(test).collect() };

    let mut sentences = match &piece.wording {
        Some(sentence) => vec![sentence.clone()],
        None => wording.usual_moves(&motions_that(|motion| !motion.first_move_only && !motion.is_shot), &piece.walks),
    };

    if !piece.walks.is_empty() {
        sentences.push("It may change direction between strides, but never comes back to a cell.".into());
    }

    let first_moves = motions_that(|motion| motion.first_move_only && !motion.is_shot);
    if !first_moves.is_empty() {
        let when = match piece.first_move_from {
            Some(cells) => format!("From {}", board.zone_in_words(cells)),
            None => "On its first move".into(),
        };
        sentences.push(format!("{when} it may also {}.", wording.further_moves(&first_moves)));
    }
    sentences.extend(piece.local_motions.iter().map(|local| wording.local_moves(local)));

    let shots = motions_that(|motion| motion.is_shot);
    if !shots.is_empty() {
        sentences.push(format!(
            "It can also shoot: without moving, it captures an enemy that it could reach {}.",
            wording.ways(&shots)
        ));
    }
    if sentences.is_empty() {
        sentences.push("It never moves.".into());
    }
    sentences
}

struct Wording<'a> {
    board: &'a Board,
    piece: &'a Piece,
    palace_lines: Region,
}

impl Wording<'_> {
    fn usual_moves(&self, motions: &[Motion], walks: &[Walk]) -> Vec<String> {
        let ways_that = |moves: bool, captures: bool| {
            let walks = walks.iter().filter(|walk| walk.moves == moves && walk.captures == captures);
            let mut ways = self.each_way(&with_mode(motions, moves, captures));
            ways.extend(walks.map(|walk| self.walk(walk)));
            (!ways.is_empty()).then(|| ways.join(", or "))
        };

        match (ways_that(true, true), ways_that(true, false), ways_that(false, true)) {
            (None, None, None) => vec![],
            // Of a pawn, a player would expect otherwise.
            (Some(both), None, None) if !self.piece.pawn => vec![format!("It moves {both}.")],
            (None, Some(quiet), None) => vec![format!("It moves {quiet}, and never captures.")],
            (None, None, Some(capture)) => vec![format!("It moves only to capture, {capture}.")],
            (None, Some(quiet), Some(capture)) => vec![format!("It moves {quiet}, but captures {capture}.")],
            (Some(both), quiet, capture) => {
                let mut sentences = vec![format!("It moves and captures {both}.")];
                sentences.extend(quiet.map(|quiet| format!("Without capturing, it also moves {quiet}.")));
                sentences.extend(capture.map(|capture| format!("It also captures {capture}.")));
                sentences
            }
        }
    }

    /// What follows "it may also".
    fn further_moves(&self, motions: &[Motion]) -> String {
        let mut clauses = Vec::new();
        for (moves, captures, verb) in
            [(true, true, "move or capture"), (true, false, "move"), (false, true, "capture")]
        {
            let alike = with_mode(motions, moves, captures);
            if !alike.is_empty() {
                clauses.push(format!("{verb} {}", self.ways(&alike)));
            }
        }
        clauses.join(", and ")
    }

    fn local_moves(&self, local: &LocalMotions) -> String {
        let from = self.board.zone_in_words(local.from);
        let moves = self.further_moves(&local.motions);
        match local.to {
            Some(to) if to == local.from && to[Army::WHITE] == self.palace_lines => {
                format!("Along the diagonals that cross a palace, it may also {}.", moves.replace(" diagonally", ""))
            }
            None => format!("From {from} it may also {moves}."),
            Some(to) if to == local.from => format!("From {from} it may also {moves}, to another of those cells."),
            Some(to) => format!("From {from} it may also {moves}, if it ends on {}.", self.board.zone_in_words(to)),
        }
    }

    fn ways(&self, motions: &[Motion]) -> String {
        self.each_way(motions).join(", or ")
    }

    /// A phrase for each set of motions that differ only in direction.
    fn each_way(&self, motions: &[Motion]) -> Vec<String> {
        let mut ways = Vec::new();
        for (index, motion) in motions.iter().enumerate() {
            if !motions[..index].iter().any(|earlier| earlier.is_like(motion)) {
                let vectors = motions.iter().filter(|other| other.is_like(motion)).map(|other| other.vector);
                ways.extend(self.phrases(vectors.collect(), motion.range, motion.passage));
            }
        }
        ways
    }

    fn phrases(&self, mut vectors: Vec<Vector>, range: usize, passage: Passage) -> Vec<String> {
        let has_knights_leap = take_atom(&mut vectors, Atom::Knight, self.board);

        let mut units_by_length: BTreeMap<usize, Vec<Vector>> = BTreeMap::new();
        let mut oblique = Vec::new();
        for vector in vectors {
            match LineVector::of(vector, self.board) {
                Some(line) => units_by_length.entry(line.cells).or_default().push(line.unit),
                None => oblique.push(vector),
            }
        }

        let mut phrases = Vec::new();
        for (cells, units) in units_by_length {
            phrases.push(self.along_lines(cells, units, range, passage));
        }
        if has_knights_leap {
            phrases.push(self.knights_leap(range, passage));
        }
        if !oblique.is_empty() {
            phrases.push(self.oblique_leaps(&oblique, range, passage));
        }
        phrases
    }

    /// `cells` is the length of one leap.
    fn along_lines(&self, cells: usize, units: Vec<Vector>, range: usize, passage: Passage) -> String {
        let directions = lines(units.clone(), self.board);
        let leap = format!("{} {directions}", counted(cells, "cell"));
        if cells > 1 {
            return match (range, passage) {
                (1, Passage::Lame) => format!("{leap}, if the way is clear"),
                (1, _) => format!("by a jump of {leap}"),
                _ => repeated(&format!("jumps of {leap}"), range, passage),
            };
        }

        let hop = hop(passage);
        match range {
            1 => leap,
            Motion::UNLIMITED if passage != Passage::Free => format!("{directions}{hop}"),
            Motion::UNLIMITED => match self.slider_with(units) {
                Some(slider) => format!("like a {slider}"),
                None => format!("any distance {directions}"),
            },
            _ => format!("up to {} {directions}{hop}", counted(range, "cell")),
        }
    }

    /// The piece of chess that slides in just these directions, where to name it would help.
    fn slider_with(&self, mut units: Vec<Vector>) -> Option<&'static str> {
        let is_straight = take_atom(&mut units, Atom::Straight, self.board);
        let is_diagonal = take_atom(&mut units, Atom::Diagonal, self.board);
        let slider = match (is_straight, is_diagonal) {
            (true, true) => "queen",
            (true, false) => "rook",
            (false, true) => "bishop",
            (false, false) => return None,
        };
        (units.is_empty() && self.board.has_square_moves() && slider != self.piece.name).then_some(slider)
    }

    fn knights_leap(&self, range: usize, passage: Passage) -> String {
        let is_square = self.board.has_square_moves();
        match (range, passage) {
            (1, Passage::Lame) if is_square => {
                "like a knight that cannot jump: one cell along a rank or file, which must be empty, and then one \
                 diagonally outward"
                    .into()
            }
            (1, Passage::Lame) => "by a knight's leap, if the way is clear".into(),
            (1, _) if self.piece.name == "knight" => format!("by a jump of {}", self.knights_leap_in_cells()),
            (1, _) => "by a knight's leap".into(),
            _ => repeated("knight's leaps", range, passage),
        }
    }

    fn knights_leap_in_cells(&self) -> &'static str {
        match self.board.shape {
            Shape::Square => "two cells one way and one across",
            Shape::Hexagon | Shape::HexagonRows => "two cells in a straight line, and one more at a slant",
            Shape::Triangle => "two ranks and one file, as any of the three players sees them",
        }
    }

    fn oblique_leaps(&self, vectors: &[Vector], range: usize, passage: Passage) -> String {
        let leaps = offsets(vectors, self.board).join(", or ");
        let is_adjacent = |vector: &Vector| vector.iter().all(|axis| axis.abs() <= 1);
        let extent = if leaps.starts_with("to ") { leaps.clone() } else { format!("of {leaps}") };
        match (range, passage) {
            (1, Passage::Lame) if self.board.has_square_moves() => {
                format!("{leaps}, going straight first and then diagonally, if the way is clear")
            }
            (1, Passage::Lame) => format!("{leaps}, if the way is clear"),
            (1, _) if vectors.iter().all(is_adjacent) => leaps,
            (1, _) => format!("by a jump {extent}"),
            _ => repeated(&format!("jumps {extent}"), range, passage),
        }
    }

    fn walk(&self, walk: &Walk) -> String {
        let stride = |vectors: &Vec<Vector>| self.phrases(vectors.clone(), 1, Passage::Free).join(" or ");
        let strides: Vec<String> = walk.strides.iter().map(stride).collect();
        let way = if walk.is_lame { "if the way is clear" } else { "jumping over any men" };
        if strides.iter().any(|stride| *stride != strides[0]) {
            return format!("{}, {way}", strides.join(" and then "));
        }
        let each = strides[0].strip_prefix("by ").unwrap_or(&strides[0]);
        format!("in exactly {} strides of {each}, {way}", number(strides.len()))
    }
}

fn with_mode(motions: &[Motion], moves: bool, captures: bool) -> Vec<Motion> {
    motions.iter().copied().filter(|motion| motion.moves == moves && motion.captures == captures).collect()
}

/// A rider's move.
fn repeated(leaps: &str, range: usize, passage: Passage) -> String {
    let times = if range == Motion::UNLIMITED { "any number of".into() } else { format!("up to {}", number(range)) };
    let way = if passage == Passage::Free { ", as long as it lands on empty cells on the way" } else { hop(passage) };
    format!("by {times} {leaps} in one direction{way}")
}

fn hop(passage: Passage) -> &'static str {
    match passage {
        Passage::Free | Passage::Lame => "",
        Passage::Hop => " by hopping over exactly one man of any side, the screen",
        Passage::ShortHop => " by hopping over the first man in its way, to land just behind it",
    }
}
