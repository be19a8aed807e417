//! Sets of squares on Fairy-Stockfish's largest board.

use std::ops::{BitAnd, BitOr, Not};

pub(super) const MAX_FILES: i32 = 12;
pub(super) const MAX_RANKS: i32 = 10;

/// A file and a rank, both counted from 0.
pub(super) type Square = [i32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Squares(u128);

impl Squares {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << (MAX_FILES * MAX_RANKS)) - 1);

    /// It is empty for a square that is off the largest board.
    pub fn one([file, rank]: Square) -> Self {
        let is_on_board = (0..MAX_FILES).contains(&file) && (0..MAX_RANKS).contains(&rank);
        if is_on_board { Self(1 << (rank * MAX_FILES + file)) } else { Self::NONE }
    }

    /// Reads a word such as `e4`, `*8` or `a*`.
    pub fn named(word: &str) -> Option<Self> {
        let (file, rank) = word.split_at_checked(1)?;
        let file = if file == "*" { None } else { Some(file_of_letter(file)?) };
        let rank = if rank == "*" { None } else { Some(i32::from(rank.parse::<u8>().ok()?) - 1) };
        if file.is_none() && rank.is_none() {
            return None;
        }
        Some(Self::ALL.select(|[x, y]| file.is_none_or(|file| file == x) && rank.is_none_or(|rank| rank == y)))
    }

    pub fn any(self) -> bool {
        self != Self::NONE
    }

    pub fn contains(self, square: Square) -> bool {
        (self & Self::one(square)).any()
    }

    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    pub fn iter(self) -> impl Iterator<Item = Square> {
        let indices = (0..MAX_FILES * MAX_RANKS).filter(move |index| self.0 >> index & 1 == 1);
        indices.map(|index| [index % MAX_FILES, index / MAX_FILES])
    }

    pub fn select(self, is_wanted: impl Fn(Square) -> bool) -> Self {
        self.iter().filter(|&square| is_wanted(square)).collect()
    }

    /// What these squares are to White, the result is to Black.
    pub fn mirrored(self, ranks: i32) -> Self {
        self.iter().map(|[file, rank]| [file, ranks - 1 - rank]).collect()
    }

    /// As a variant file names them: whole ranks and files of the board by a star, and other squares one by one.
    pub fn words(self, board: Self) -> String {
        if self == board {
            return "*".into();
        }
        let ranks = (0..MAX_RANKS).map(|rank| (format!("*{}", rank + 1), board.select(|[_, y]| y == rank)));
        let files = (0..MAX_FILES).map(|file| (format!("{}*", file_letter(file)), board.select(|[x, _]| x == file)));

        let mut words = Vec::new();
        let mut rest = self;
        for (word, line) in ranks.chain(files) {
            if self & line == line && (rest & line).any() {
                words.push(word);
                rest = rest & !line;
            }
        }
        words.extend(rest.iter().map(|[file, rank]| format!("{}{}", file_letter(file), rank + 1)));
        words.join(" ")
    }
}

pub(super) fn file_letter(file: i32) -> char {
    char::from(b'a' + file as u8)
}

pub(super) fn file_of_letter(text: &str) -> Option<i32> {
    let letter: char = text.parse().ok()?;
    (0..MAX_FILES).find(|&file| file_letter(file).eq_ignore_ascii_case(&letter))
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().map(Self::one).fold(Self::NONE, Self::bitor)
    }
}

impl BitOr for Squares {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Squares {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}
