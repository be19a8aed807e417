//! XBoard's squares and colours, and the rows in which it writes them.

use std::collections::BTreeMap;

/// Counted from 0 at the bottom left. The hands lie beyond the files of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub file: i32,
    pub rank: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    pub fn of_letter(letter: char) -> Self {
        if letter.is_lowercase() { Self::Black } else { Self::White }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }
}

/// The letters in the rows of a FEN or of a `highlight` line.
pub fn letters(fen: &str) -> BTreeMap<Square, char> {
    let rows = fen.split(['[', ' ']).next().unwrap().replace('~', "");
    let mut letters = BTreeMap::new();
    for (rank, row) in (0..).zip(rows.split('/').rev()) {
        let mut file = 0;
        for run in row.as_bytes().chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit()) {
            if run[0].is_ascii_alphabetic() {
                letters.insert(Square { file, rank }, char::from(run[0]));
            }
            file += String::from_utf8_lossy(run).parse().unwrap_or(1);
        }
    }
    letters
}
