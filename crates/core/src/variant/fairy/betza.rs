//! Reads Fairy-Stockfish's dialect of Betza notation, and writes what it means in ours.

use crate::piece::{Motion, Passage};
use std::collections::BTreeSet;

/// Files to the right, and ranks forward.
pub(super) type Vector = [i32; 2];

const STRAIGHT: Vector = [1, 0];
const DIAGONAL: Vector = [1, 1];
const KNIGHT: Vector = [2, 1];

/// Each atom by its letters as a leaper and as a rider, with its longer leg first.
const ATOMS: [(char, &str, Vector); 9] = [
    ('W', "R", STRAIGHT),
    ('F', "B", DIAGONAL),
    ('N', "NN", KNIGHT),
    ('D', "", [2, 0]),
    ('A', "", [2, 2]),
    ('H', "", [3, 0]),
    ('C', "", [3, 1]),
    ('Z', "", [3, 2]),
    ('G', "", [3, 3]),
];

/// The only leaps that can be lame.
const LAME_ATOMS: [Vector; 4] = [KNIGHT, [2, 0], [2, 2], [3, 2]];

/// The letters that can make a pair. An `h` goes with any.
const VERTICAL: &str = "fbvh";
const HORIZONTAL: &str = "rlsh";

/// The directions that mean the same in both dialects, from the widest to the narrowest.
const SHARED_DIRECTIONS: [&str; 9] = ["", "v", "s", "f", "b", "l", "r", "fh", "bh"];

/// One direction in which a piece moves or captures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stride {
    pub vector: Vector,
    pub range: usize,
    pub passage: Passage,
    /// It only captures. Otherwise it only moves.
    pub captures: bool,
    pub is_first_move: bool,
}

impl Stride {
    pub fn is_plain_leap(&self) -> bool {
        self.range == 1 && self.passage == Passage::Free
    }

    fn atom(&self) -> Vector {
        let [x, y] = self.vector.map(i32::abs);
        [x.max(y), x.min(y)]
    }
}

/// What stands before an atom.
#[derive(Default)]
struct Modifiers {
    modes: String,
    /// A single letter counts as doubled.
    directions: Vec<[char; 2]>,
}

/// As in Fairy-Stockfish, what it does not support is skipped.
pub(super) fn read(text: &str) -> Vec<Stride> {
    let mut strides = Vec::new();
    let mut modifiers = Modifiers::default();
    let mut symbols = text.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let atoms = atoms_of(symbol);
        if VERTICAL.contains(symbol) || HORIZONTAL.contains(symbol) {
            let second = symbols.next_if(|&second| is_pair(symbol, second));
            modifiers.directions.push([symbol, second.unwrap_or(symbol)]);
        } else if atoms.is_empty() {
            modifiers.modes.push(symbol);
        } else {
            let suffix = symbols.next_if(|&next| next == symbol || next.is_ascii_digit());
            let is_rider = "RBQ".contains(symbol) || suffix.is_some();
            let limit = suffix.and_then(|digit| digit.to_digit(10));
            for stride in std::mem::take(&mut modifiers).strides(&atoms, is_rider, limit) {
                if !strides.contains(&stride) {
                    strides.push(stride);
                }
            }
        }
    }
    blend_riders(&strides)
}

fn atoms_of(symbol: char) -> Vec<Vector> {
    let leaper = match symbol {
        'K' | 'Q' => return vec![STRAIGHT, DIAGONAL],
        'R' => 'W',
        'B' => 'F',
        'L' => 'C',
        'J' => 'Z',
        _ => symbol,
    };
    ATOMS.iter().filter(|&&(letter, _, _)| letter == leaper).map(|&(_, _, atom)| atom).collect()
}

fn is_pair(first: char, second: char) -> bool {
    let crosses = |a: char, b: char| VERTICAL.contains(a) && HORIZONTAL.contains(b);
    first == second || crosses(first, second) || crosses(second, first)
}

impl Modifiers {
    fn strides(mut self, atoms: &[Vector], is_rider: bool, limit: Option<u32>) -> Vec<Stride> {
        // Before a straight atom alone, each letter is a direction by itself.
        if let [[_, 0]] = atoms {
            self.directions = self.directions.iter().flat_map(|pair| pair.map(|letter| [letter; 2])).collect();
        }
        let is_first_move = self.modes.contains('i');
        let says_nothing = !self.modes.contains(['m', 'c']);
        let moves = says_nothing || self.modes.contains('m');
        let captures = (says_nothing || self.modes.contains('c')) && !is_first_move;

        let mut strides = Vec::new();
        for &atom in atoms {
            let Some((passage, range)) = self.way(atom, is_rider, limit) else { continue };
            for vector in select(atom, &self.directions) {
                let stride = |captures| Stride { vector, range, passage, captures, is_first_move };
                strides.extend(moves.then(|| stride(false)));
                strides.extend(captures.then(|| stride(true)));
            }
        }
        strides
    }

    /// How an atom passes over men and how far it goes, if it moves at all.
    fn way(&self, atom: Vector, is_rider: bool, limit: Option<u32>) -> Option<(Passage, usize)> {
        let range = limit.filter(|&limit| limit > 0).map_or(Motion::UNLIMITED, |limit| limit as usize);
        let is_line = atom == STRAIGHT || atom == DIAGONAL;
        if self.modes.contains(['p', 'g']) {
            let is_grasshopper = range == 1 || (limit.is_none() && self.modes.contains('g'));
            let way = if is_grasshopper { (Passage::ShortHop, Motion::UNLIMITED) } else { (Passage::Hop, range) };
            return is_line.then_some(way);
        }
        if is_rider && range > 1 {
            return (is_line || atom == KNIGHT).then_some((Passage::Free, range));
        }
        if self.modes.contains('n') && !is_rider {
            return LAME_ATOMS.contains(&atom).then_some((Passage::Lame, 1));
        }
        Some((Passage::Free, 1))
    }
}

/// The vectors of an atom that some directions select. None at all select every vector.
fn select([long, short]: Vector, directions: &[[char; 2]]) -> BTreeSet<Vector> {
    let mut vectors = BTreeSet::new();
    for [x, y] in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
        for is_upright in [true, false] {
            if directions.is_empty() || directions.iter().any(|&pair| is_selected(pair, [x, y], is_upright)) {
                vectors.insert(if is_upright { [x * short, y * long] } else { [x * long, y * short] });
            }
        }
    }
    vectors
}

/// Whether a pair of letters names an eighth of the plane: a quadrant, and the half that is nearer the file or not.
fn is_selected(pair: [char; 2], [x, y]: Vector, is_upright: bool) -> bool {
    let leans = |letter: char| match letter {
        'f' => y > 0,
        'b' => y < 0,
        'r' => x > 0,
        'l' => x < 0,
        _ => letter != 'h',
    };
    match pair {
        ['h', hand @ ('r' | 'l')] => ((x == y) == is_upright) == (hand == 'r'),
        ['f' | 'b' | 'r' | 'l', 'h'] => leans(pair[0]),
        ['v' | 's', second] if second != pair[0] => false,
        [first, second] => leans(first) && leans(second) && VERTICAL.contains(second) == is_upright,
    }
}

/// Along ranks, files or diagonals, each way in which a piece rides or hops has the longest range and all the
/// directions that any has there. So `R2pR` is `RpR`.
fn blend_riders(strides: &[Stride]) -> Vec<Stride> {
    let lines = |stride: &Stride| (stride.vector.map(i32::abs), stride.captures, stride.is_first_move);
    let (riders, mut blended): (Vec<Stride>, Vec<Stride>) = strides.iter().partition(|stride| stride.range > 1);
    for rider in &riders {
        let alike = || riders.iter().filter(|other| lines(other) == lines(rider));
        let range = alike().filter(|other| other.vector == rider.vector).map(|other| other.range).max();
        for other in alike() {
            let stride = Stride { passage: other.passage, range: range.unwrap_or(rider.range), ..*rider };
            if !blended.contains(&stride) {
                blended.push(stride);
            }
        }
    }
    blended
}

/// With `en_passant`, the leaps that only capture do so en passant too.
pub(super) fn write(strides: &[Stride], en_passant: bool) -> String {
    let mut groups: Vec<(Term, BTreeSet<Vector>)> = Vec::new();
    for stride in strides {
        let has_twin = strides.contains(&Stride { captures: !stride.captures, ..*stride });
        let mode = match (has_twin, stride.captures) {
            (true, _) => "",
            (false, false) => "m",
            (false, true) if en_passant && stride.is_plain_leap() => "ce",
            (false, true) => "c",
        };
        let term = Term::new(stride, mode);
        match groups.iter_mut().find(|(other, _)| *other == term) {
            Some((_, vectors)) => vectors.extend([stride.vector]),
            None => groups.push((term, [stride.vector].into())),
        }
    }

    let mut words: Vec<String> = groups.iter().flat_map(|(term, vectors)| term.words(vectors)).collect();
    join_lines(&mut words);
    words.join(" ")
}

/// All that a term of ours says, but for its directions.
#[derive(PartialEq)]
struct Term {
    modes: String,
    atom: Vector,
    range: usize,
}

impl Term {
    fn new(stride: &Stride, mode: &str) -> Self {
        let first = if stride.is_first_move { "i" } else { "" };
        let passage = match stride.passage {
            Passage::Free => "",
            Passage::Lame => "n",
            Passage::Hop => "p",
            Passage::ShortHop => "g",
        };
        Self { modes: format!("{first}{mode}{passage}"), atom: stride.atom(), range: stride.range }
    }

    /// Vectors that no direction names are spelt out.
    fn words(&self, vectors: &BTreeSet<Vector>) -> Vec<String> {
        let Self { modes, atom, range } = self;
        let &(leaper, rider, _) = ATOMS.iter().find(|(_, _, other)| other == atom).expect("strides are made of atoms");
        let (letters, suffix) = match *range {
            1 => (leaper.to_string(), String::new()),
            Motion::UNLIMITED => (rider.into(), "0".into()),
            limit => (format!("{}{limit}", &rider[..1]), limit.to_string()),
        };

        let mut words = Vec::new();
        let mut rest = vectors.clone();
        for direction in SHARED_DIRECTIONS {
            let named: BTreeSet<Vector> =
                read(&format!("{direction}{leaper}")).iter().map(|stride| stride.vector).collect();
            if named.is_subset(&rest) {
                words.push(format!("{direction}{modes}{letters}"));
                rest = &rest - &named;
            }
            if rest.is_empty() {
                break;
            }
        }
        words.extend(rest.iter().map(|[x, y]| format!("{modes}[{x},{y}]{suffix}")));
        words
    }
}

/// Writes `W F` as `K`, and `R B` as `Q`.
fn join_lines(words: &mut Vec<String>) {
    for [straight, diagonal, both] in [["W", "F", "K"], ["R", "B", "Q"]] {
        for word in words.clone().iter().filter(|word| word.contains(straight)) {
            let twin = word.replace(straight, diagonal);
            let is_undirected = !word.contains(|letter| VERTICAL.contains(letter) || HORIZONTAL.contains(letter));
            if is_undirected && words.contains(&twin) {
                words.retain(|other| *other != twin);
                words.iter_mut().filter(|other| *other == word).for_each(|own| *own = own.replace(straight, both));
            }
        }
    }
}
