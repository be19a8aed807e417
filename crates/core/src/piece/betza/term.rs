//! One term of Betza notation: modifiers, an atom and a range, as in `fmW2`.

use super::directions::{self, DIRECTIONS};
use crate::board::{Atom, Board, Vector};
use crate::piece::{Motion, Passage};
use crate::words::quoted;

const MODES: &str = "mceinpg";
/// How far a written vector may go along each axis.
const MAX_LEAP: i32 = 15;

const CAMEL: Vector = [1, 3, 0];
const ZEBRA: Vector = [2, 3, 0];

/// What is wrong with one term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TermError {
    #[error("'{0}' is no modifier (directions are {DIRECTIONS}, modes are {MODES})")]
    UnknownModifier(char),
    #[error("a capital letter must follow the modifiers")]
    MissingAtom,
    #[error("{} is no atom (atoms are W F D N A H C Z G K R B Q)", quoted(&.0.to_string()))]
    UnknownAtom(char),
    #[error("'{0}' is missing")]
    MissingBracket(char),
    #[error("a vector is two or three numbers from -{MAX_LEAP} to {MAX_LEAP}")]
    BadVector,
    #[error("a vector must lead somewhere")]
    ZeroVector,
    #[error("this leap needs a flat board of squares; give vectors such as [1,3]")]
    LeapNeedsSquares,
    #[error("directions need a flat board of squares; give a vector such as [0,1]")]
    DirectionsNeedSquares,
    #[error("the directions leave no move")]
    NoMoveLeft,
    #[error("only a leaper can be lame (n)")]
    LameRider,
    #[error("only a rider can hop (p, g)")]
    HoppingLeaper,
    #[error("n, p and g exclude each other")]
    ConflictingModes,
    #[error("only a plain capturing leap can take en passant (e)")]
    BadEnPassant,
}

pub(super) struct Term<'a> {
    modifiers: &'a str,
    /// Those of the atom, before the directions select among them.
    vectors: Vec<Vector>,
    range: usize,
}

impl<'a> Term<'a> {
    /// Takes one term off the front of `rest`.
    pub(super) fn parse(rest: &mut &'a str, board: &Board) -> Result<Self, TermError> {
        let modifiers = take_while(rest, |c| c.is_ascii_lowercase());
        if let Some(unknown) = modifiers.chars().find(|&c| !DIRECTIONS.contains(c) && !MODES.contains(c)) {
            return Err(TermError::UnknownModifier(unknown));
        }

        let atom = rest.chars().next().ok_or(TermError::MissingAtom)?;
        *rest = &rest[atom.len_utf8()..];
        let vectors = match atom {
            '[' => vec![take_vector(rest, ']')?],
            '(' => reflections(take_vector(rest, ')')?, board)?,
            _ => atom_vectors(atom, board)?,
        };

        let range = take_range(rest, atom);
        Ok(Self { modifiers, vectors, range })
    }

    /// One motion for each vector that the directions select.
    pub(super) fn motions(&self, board: &Board) -> Result<Vec<Motion>, TermError> {
        let passage = self.passage()?;
        let is_plain_capture = !self.has('m') && !self.has('i') && self.range == 1 && passage == Passage::Free;
        if self.has('e') && !is_plain_capture {
            return Err(TermError::BadEnPassant);
        }
        let letters: Vec<char> = self.modifiers.chars().filter(|&c| DIRECTIONS.contains(c)).collect();
        if !letters.is_empty() && !board.has_square_moves() {
            return Err(TermError::DirectionsNeedSquares);
        }

        // A term with no mode for either both moves and captures.
        let says_moves = self.has('m');
        let says_captures = self.has('c') || self.has('e');
        let motion = |vector: Vector| Motion {
            vector,
            range: self.range,
            moves: says_moves || !says_captures,
            captures: says_captures || !says_moves,
            en_passant: self.has('e'),
            first_move_only: self.has('i'),
            is_shot: false,
            passage,
            tracer: None,
        };
        let selected = self.vectors.iter().copied().filter(|&vector| directions::select(&letters, vector));
        let motions: Vec<Motion> = selected.map(motion).collect();
        if motions.is_empty() {
            return Err(TermError::NoMoveLeft);
        }
        Ok(motions)
    }

    fn passage(&self) -> Result<Passage, TermError> {
        let passage = match (self.has('n'), self.has('p'), self.has('g')) {
            (false, false, false) => Passage::Free,
            (true, false, false) => Passage::Lame,
            (false, true, false) => Passage::Hop,
            (false, false, true) => Passage::ShortHop,
            _ => return Err(TermError::ConflictingModes),
        };
        let is_rider = self.range > 1;
        match passage {
            Passage::Lame if is_rider => Err(TermError::LameRider),
            Passage::Hop | Passage::ShortHop if !is_rider => Err(TermError::HoppingLeaper),
            _ => Ok(passage),
        }
    }

    fn has(&self, modifier: char) -> bool {
        self.modifiers.contains(modifier)
    }
}

fn take_while<'a>(rest: &mut &'a str, is_wanted: impl Fn(char) -> bool) -> &'a str {
    let length = rest.find(|c| !is_wanted(c)).unwrap_or(rest.len());
    let (taken, remainder) = rest.split_at(length);
    *rest = remainder;
    taken
}

/// Takes what follows an atom: its letter again, which makes a leaper a rider, and a limit, where 0 means none.
fn take_range(rest: &mut &str, atom: char) -> usize {
    let mut is_rider = matches!(atom, 'R' | 'B' | 'Q');
    if !is_rider && atom.is_ascii_uppercase() && rest.starts_with(atom) {
        *rest = &rest[1..];
        is_rider = true;
    }

    let digits = take_while(rest, |c| c.is_ascii_digit());
    if digits.is_empty() {
        return if is_rider { Motion::UNLIMITED } else { 1 };
    }
    match digits.parse() {
        Ok(0) | Err(_) => Motion::UNLIMITED,
        Ok(limit) => limit,
    }
}

/// Takes the numbers of a vector, and the bracket that closes them.
fn take_vector(rest: &mut &str, bracket: char) -> Result<Vector, TermError> {
    let (inside, remainder) = rest.split_once(bracket).ok_or(TermError::MissingBracket(bracket))?;
    *rest = remainder;

    let parse_axis = |text: &str| text.trim().parse().ok().filter(|axis| (-MAX_LEAP..=MAX_LEAP).contains(axis));
    let axes: Option<Vec<i32>> = inside.split(',').map(parse_axis).collect();
    let vector = match axes.as_deref() {
        Some(&[file, rank]) => [file, rank, 0],
        Some(&[file, rank, level]) => [file, rank, level],
        _ => return Err(TermError::BadVector),
    };
    if vector == [0; 3] {
        return Err(TermError::ZeroVector);
    }
    Ok(vector)
}

fn atom_vectors(atom: char, board: &Board) -> Result<Vec<Vector>, TermError> {
    let scaled = |atom: Atom, factor: i32| -> Vec<Vector> {
        board.vectors(atom).iter().map(|vector| vector.map(|axis| axis * factor)).collect()
    };
    Ok(match atom {
        'W' | 'R' => board.vectors(Atom::Straight),
        'F' | 'B' => board.vectors(Atom::Diagonal),
        'K' | 'Q' => [board.vectors(Atom::Straight), board.vectors(Atom::Diagonal)].concat(),
        'N' => board.vectors(Atom::Knight),
        'D' => scaled(Atom::Straight, 2),
        'A' => scaled(Atom::Diagonal, 2),
        'H' => scaled(Atom::Straight, 3),
        'G' => scaled(Atom::Diagonal, 3),
        'C' | 'L' => reflections(CAMEL, board)?,
        'Z' | 'J' => reflections(ZEBRA, board)?,
        _ => return Err(TermError::UnknownAtom(atom)),
    })
}

/// A leap in all its reflections.
fn reflections([a, b, level]: Vector, board: &Board) -> Result<Vec<Vector>, TermError> {
    if !board.has_square_moves() || level != 0 {
        return Err(TermError::LeapNeedsSquares);
    }
    let with_all_signs = |x: i32, y: i32| [[x, y, 0], [-x, y, 0], [x, -y, 0], [-x, -y, 0]];
    let mut vectors = [with_all_signs(a, b), with_all_signs(b, a)].concat();
    vectors.sort_unstable();
    vectors.dedup();
    Ok(vectors)
}
