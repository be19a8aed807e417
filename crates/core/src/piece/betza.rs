//! Betza notation: `fmW fceF ifmnD` is a pawn, `BN` an archbishop.

use super::{Motion, Passage, Walk};
use crate::board::{Atom, Board, Vector};
use crate::words::quoted;

const DIRECTIONS: &str = "fblrvsh";
const MODES: &str = "mceinpg";
const LONGEST_LEAP: i32 = 15;
const MAX_MOTIONS: usize = 512;
const MAX_PATHS: usize = 4096;

/// Reads a piece's moves. The error says what is wrong, and in which term.
pub fn parse(text: &str, board: &Board) -> Result<Vec<Motion>, String> {
    let mut motions = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let at = rest;
        let term = Term::read(&mut rest, board).and_then(|term| term.motions(board));
        motions.extend(term.map_err(|cause| format!("bad Betza at {}: {cause}", quoted(at)))?);
        if motions.len() > MAX_MOTIONS {
            return Err(format!("a piece may have at most {MAX_MOTIONS} directions"));
        }
        rest = rest.trim_start();
    }
    Ok(motions)
}

/// Reads walks such as `nW>F`: leaps joined by `>`. The modes of the first hold for the whole walk.
pub fn parse_walks(text: &str, board: &Board) -> Result<Vec<Walk>, String> {
    let mut paths = 0_usize;
    let mut read = |word: &str| {
        let strides = word.split('>').map(|stride| parse(stride, board)).collect::<Result<Vec<_>, _>>()?;
        let is_leap = |motion: &Motion| motion.range == 1 && !motion.first_move_only && !motion.en_passant;
        if strides.len() < 2 || !strides.iter().all(|stride| !stride.is_empty() && stride.iter().all(is_leap)) {
            return Err(format!("bad walk {}: it is two or more plain leaps, joined by >", quoted(word)));
        }
        paths = paths
            .saturating_add(strides.iter().fold(1, |paths: usize, stride| paths.saturating_mul(stride.len().max(2))));
        if paths > MAX_PATHS {
            return Err(format!("a piece's walks may have at most {MAX_PATHS} paths"));
        }
        let Motion { moves, captures, passage, .. } = strides[0][0];
        let strides = strides.iter().map(|stride| stride.iter().map(|motion| motion.vector).collect()).collect();
        Ok(Walk { strides, moves, captures, is_lame: passage == Passage::Lame })
    };
    text.split_whitespace().map(&mut read).collect()
}

/// Modifiers, an atom and a range.
struct Term<'a> {
    modifiers: &'a str,
    /// A compound atom such as `K` has several sets, and directions apply to each alone.
    vector_sets: Vec<Vec<Vector>>,
    range: usize,
}

impl<'a> Term<'a> {
    fn read(rest: &mut &'a str, board: &Board) -> Result<Self, String> {
        let modifiers = take_while(rest, |c| c.is_ascii_lowercase());
        if let Some(unknown) = modifiers.chars().find(|&c| !DIRECTIONS.contains(c) && !MODES.contains(c)) {
            return Err(format!("'{unknown}' is no modifier (directions are {DIRECTIONS}, modes are {MODES})"));
        }
        let atom = rest.chars().next().ok_or("a capital letter must follow the modifiers")?;
        *rest = &rest[atom.len_utf8()..];
        let vector_sets = match atom {
            '[' => vec![vec![read_vector(rest, ']')?]],
            '(' => vec![symmetric(read_vector(rest, ')')?, board)?],
            _ => atom_vectors(atom, board)?,
        };
        let mut range = if "RBQ".contains(atom) { Motion::UNLIMITED } else { 1 };
        if range == 1 && atom.is_ascii_uppercase() && rest.starts_with(atom) {
            *rest = &rest[1..];
            range = Motion::UNLIMITED;
        }
        let digits = take_while(rest, |c| c.is_ascii_digit());
        if !digits.is_empty() {
            range = digits.parse().ok().filter(|&range| range > 0).unwrap_or(Motion::UNLIMITED);
        }
        Ok(Self { modifiers, vector_sets, range })
    }

    fn motions(&self, board: &Board) -> Result<Vec<Motion>, String> {
        let has = |modifier: char| self.modifiers.contains(modifier);
        let passage = match (has('n'), has('p'), has('g')) {
            (false, false, false) => Passage::Free,
            (true, false, false) if self.range == 1 => Passage::Lame,
            (false, true, false) if self.range > 1 => Passage::Hop,
            (false, false, true) if self.range > 1 => Passage::ShortHop,
            (true, false, false) => return Err("only a leaper can be lame (n)".into()),
            (false, true, false) | (false, false, true) => return Err("only a rider can hop (p, g)".into()),
            _ => return Err("n, p and g exclude each other".into()),
        };
        if has('e') && (has('m') || has('i') || self.range > 1 || passage != Passage::Free) {
            return Err("only a plain capturing leap can take en passant (e)".into());
        }
        let directions: Vec<char> = self.modifiers.chars().filter(|&c| DIRECTIONS.contains(c)).collect();
        if !directions.is_empty() && !board.has_square_moves() {
            return Err("directions need a flat board of squares; give a vector such as [0,1]".into());
        }
        let captures = has('c') || has('e');
        let motion = |&vector: &Vector| Motion {
            vector,
            range: self.range,
            moves: has('m') || !captures,
            captures: captures || !has('m'),
            en_passant: has('e'),
            first_move_only: has('i'),
            is_shot: false,
            passage,
            tracer: None,
        };
        let vectors = self.vector_sets.iter().flatten().filter(|vector| points(&directions, vector[0], vector[1]));
        let motions: Vec<Motion> = vectors.map(motion).collect();
        if motions.is_empty() { Err("the directions leave no move".into()) } else { Ok(motions) }
    }
}

fn take_while<'a>(rest: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    *rest = left;
    taken
}

fn read_vector(rest: &mut &str, close: char) -> Result<Vector, String> {
    let (inside, left) = rest.split_once(close).ok_or(format!("'{close}' is missing"))?;
    *rest = left;
    let axis = |text: &str| text.trim().parse().ok().filter(|axis| (-LONGEST_LEAP..=LONGEST_LEAP).contains(axis));
    let vector = match inside.split(',').map(axis).collect::<Option<Vec<i32>>>().as_deref() {
        Some(&[file, rank]) => [file, rank, 0],
        Some(&[file, rank, level]) => [file, rank, level],
        _ => return Err(format!("a vector is two or three numbers from -{LONGEST_LEAP} to {LONGEST_LEAP}")),
    };
    if vector == [0; 3] { Err("a vector must lead somewhere".into()) } else { Ok(vector) }
}

fn atom_vectors(atom: char, board: &Board) -> Result<Vec<Vec<Vector>>, String> {
    let times = |atom: Atom, factor: i32| -> Vec<Vector> {
        board.vectors(atom).iter().map(|vector| vector.map(|axis| axis * factor)).collect()
    };
    Ok(match atom {
        'W' | 'R' => vec![times(Atom::Straight, 1)],
        'F' | 'B' => vec![times(Atom::Diagonal, 1)],
        'K' | 'Q' => vec![times(Atom::Straight, 1), times(Atom::Diagonal, 1)],
        'N' => vec![times(Atom::Knight, 1)],
        'D' => vec![times(Atom::Straight, 2)],
        'A' => vec![times(Atom::Diagonal, 2)],
        'H' => vec![times(Atom::Straight, 3)],
        'G' => vec![times(Atom::Diagonal, 3)],
        'C' | 'L' => vec![symmetric([1, 3, 0], board)?],
        'Z' | 'J' => vec![symmetric([2, 3, 0], board)?],
        _ => return Err(format!("{} is no atom (atoms are W F D N A H C Z G K R B Q)", quoted(&atom.to_string()))),
    })
}

/// A leap in all its reflections.
fn symmetric([a, b, level]: Vector, board: &Board) -> Result<Vec<Vector>, String> {
    if !board.has_square_moves() || level != 0 {
        return Err("this leap needs a flat board of squares; give vectors such as [1,3]".into());
    }
    let mut vectors: Vec<Vector> =
        [(a, b), (b, a)].into_iter().flat_map(|(x, y)| [[x, y, 0], [-x, y, 0], [x, -y, 0], [-x, -y, 0]]).collect();
    vectors.sort_unstable();
    vectors.dedup();
    Ok(vectors)
}

/// Whether the direction letters select a vector. Off the straight lines, two letters may name one direction.
fn points(directions: &[char], x: i32, y: i32) -> bool {
    let towards = |letter: char| match letter {
        'f' => y > 0,
        'b' => y < 0,
        'l' => x < 0,
        'r' => x > 0,
        'v' => y != 0,
        's' => x != 0,
        _ => false,
    };
    let is_vertical = |letter: char| "fbv".contains(letter);
    let mostly = |letter: char| if is_vertical(letter) { y.abs() >= x.abs() } else { x.abs() >= y.abs() };
    let mut rest = directions;
    while let Some((&first, tail)) = rest.split_first() {
        let second = tail.first().copied().filter(|_| x != 0 && y != 0);
        let (selected, used) = match second {
            Some('h') => (towards(first), 2),
            Some(second) if second == first => (towards(first) && mostly(first), 2),
            Some(second) if is_vertical(second) != is_vertical(first) => {
                let leading = if "vs".contains(second) { second } else { first };
                (towards(first) && towards(second) && mostly(leading), 2)
            }
            _ => (towards(first) && mostly(first), 1),
        };
        if selected {
            return true;
        }
        rest = &rest[used..];
    }
    directions.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Shape;

    fn read(text: &str) -> Result<Vec<Motion>, String> {
        parse(text, &Board::new(Shape::Square, [8, 8, 1]).unwrap())
    }

    fn vectors(text: &str) -> Vec<(i32, i32)> {
        let mut vectors: Vec<_> = read(text).unwrap().iter().map(|m| (m.vector[0], m.vector[1])).collect();
        vectors.sort_unstable();
        vectors
    }

    #[test]
    fn directions_select_vectors() {
        assert_eq!(vectors("fsW"), [(-1, 0), (0, 1), (1, 0)]);
        assert_eq!(vectors("fF"), [(-1, 1), (1, 1)]);
        assert_eq!(vectors("flF brF"), [(-1, 1), (1, -1)]);
        assert_eq!(vectors("fN"), [(-1, 2), (1, 2)]);
        assert_eq!(vectors("ffN"), vectors("fN"));
        assert_eq!(vectors("fsN"), [(-2, 1), (2, 1)]);
        assert_eq!(vectors("fhN"), [(-2, 1), (-1, 2), (1, 2), (2, 1)]);
        assert_eq!(vectors("vN"), [(-1, -2), (-1, 2), (1, -2), (1, 2)]);
        assert_eq!(vectors("flN lfN"), [(-2, 1), (-1, 2)]);
        assert_eq!(vectors("fK"), [(-1, 1), (0, 1), (1, 1)]);
        assert_eq!(vectors("(1,2)"), vectors("N"));
    }

    #[test]
    fn ranges_and_modes() {
        let ranges = ["W", "WW", "W0", "R", "R4", "NN"].map(|text| read(text).unwrap()[0].range);
        assert_eq!(ranges, [1, usize::MAX, usize::MAX, usize::MAX, 4, usize::MAX]);
        let cannon = read("mRcpR").unwrap();
        assert!(cannon[0].moves && !cannon[0].captures);
        assert!(!cannon[4].moves && cannon[4].passage == Passage::Hop);
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, cause) in [
            ("Nxé", "'x' is no modifier"),
            ("RX", "'X' is no atom"),
            ("Nfm", "capital letter must follow"),
            ("pN", "only a rider"),
            ("nR", "only a leaper"),
            ("[1,", "']' is missing"),
            ("[0,0]", "lead somewhere"),
            ("[1,-2147483648]", "two or three numbers"),
        ] {
            assert!(read(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
