//! Betza notation: `fmW fceF ifmnD` is a pawn, `BN` an archbishop.

mod directions;
mod term;

use super::{Motion, Passage, Walk};
use crate::board::{Board, Vector};
use crate::words::quoted;
use term::Term;

pub use term::TermError;

const MAX_MOTIONS: usize = 512;
const MAX_PATHS: usize = 4096;

/// Why a piece's moves cannot be parsed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BetzaError {
    #[error("bad Betza at {}: {cause}", quoted(.rest))]
    BadTerm {
        /// The text from the start of the term on.
        rest: String,
        cause: TermError,
    },
    #[error("a piece may have at most {MAX_MOTIONS} directions")]
    TooManyMotions,
    #[error("bad walk {}: it is two or more plain leaps, joined by >", quoted(.walk))]
    BadWalk { walk: String },
    #[error("a piece's walks may have at most {MAX_PATHS} paths")]
    TooManyPaths,
}

/// Parses a piece's moves.
pub fn parse(text: &str, board: &Board) -> Result<Vec<Motion>, BetzaError> {
    let mut motions = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let start = rest;
        let bad_term = |cause| BetzaError::BadTerm { rest: start.into(), cause };
        let term = Term::parse(&mut rest, board).map_err(bad_term)?;
        motions.extend(term.motions(board).map_err(bad_term)?);
        if motions.len() > MAX_MOTIONS {
            return Err(BetzaError::TooManyMotions);
        }
        rest = rest.trim_start();
    }
    Ok(motions)
}

/// Parses walks such as `nW>F`: leaps joined by `>`. The modes of the first hold for the whole walk.
pub fn parse_walks(text: &str, board: &Board) -> Result<Vec<Walk>, BetzaError> {
    let mut walks = Vec::new();
    let mut path_count = 0_usize;
    for word in text.split_whitespace() {
        let walk = parse_walk(word, board)?;
        path_count = path_count.saturating_add(count_paths(&walk));
        if path_count > MAX_PATHS {
            return Err(BetzaError::TooManyPaths);
        }
        walks.push(walk);
    }
    Ok(walks)
}

fn parse_walk(word: &str, board: &Board) -> Result<Walk, BetzaError> {
    let strides: Vec<Vec<Motion>> = word.split('>').map(|stride| parse(stride, board)).collect::<Result<_, _>>()?;
    let is_plain_leap = |motion: &Motion| motion.range == 1 && !motion.first_move_only && !motion.en_passant;
    let are_plain_leaps = strides.iter().all(|stride| !stride.is_empty() && stride.iter().all(is_plain_leap));
    if strides.len() < 2 || !are_plain_leaps {
        return Err(BetzaError::BadWalk { walk: word.into() });
    }

    let first = strides[0][0];
    let vectors = |stride: &Vec<Motion>| -> Vec<Vector> { stride.iter().map(|motion| motion.vector).collect() };
    Ok(Walk {
        strides: strides.iter().map(vectors).collect(),
        moves: first.moves,
        captures: first.captures,
        is_lame: first.passage == Passage::Lame,
    })
}

/// Each stride counts as two ways at least, so that the limit on paths also bounds a walk's length.
fn count_paths(walk: &Walk) -> usize {
    walk.strides.iter().map(|stride| stride.len().max(2)).fold(1, usize::saturating_mul)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Shape;

    fn read(text: &str) -> Result<Vec<Motion>, BetzaError> {
        parse(text, &Board::new(Shape::Square, [8, 8, 1]).unwrap())
    }

    fn vectors(text: &str) -> Vec<(i32, i32)> {
        let mut vectors: Vec<_> =
            read(text).unwrap().iter().map(|motion| (motion.vector[0], motion.vector[1])).collect();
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
            assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
