//! Squares, plies and screens as XBoard writes them.

use super::screen::{Contents, Ply, Screen, Square};
use hensoku_core::board::Army;
use hensoku_core::pgn::xboard_ranks::RANKS_COUNTED_FROM_ZERO;

/// XBoard's null move.
pub const PASS: &str = "@@@@";

const HOLE: char = '*';

impl Screen {
    /// The rows of a FEN, with a symbol or nothing on each square.
    pub fn write_rows(&self, symbol: impl Fn(Square) -> Option<char>) -> String {
        let mut rows = Vec::new();
        for rank in (0..self.ranks).rev() {
            let symbols: Vec<Option<char>> = (0..self.files).map(|file| symbol(Square { file, rank })).collect();
            let runs = symbols.chunk_by(|left, right| left.is_none() && right.is_none());
            rows.push(runs.map(|run| run[0].map_or(run.len().to_string(), String::from)).collect::<String>());
        }
        rows.join("/")
    }

    /// The first field of a FEN.
    pub fn write_men(&self) -> String {
        self.write_rows(|square| match self.at(square) {
            Contents::Hole => Some(HOLE),
            Contents::Empty => None,
            Contents::Man(colour, letter) => Some(in_case_of(colour, letter)),
        })
    }

    /// A screen of the same size, with the men and the colour of a FEN.
    pub fn read_fen(&self, fen: &str) -> Option<Self> {
        let (men_and_hands, other_fields) = fen.split_once(' ')?;
        let men = men_and_hands.split('[').next()?;
        let contents: Vec<Contents> = men.split('/').rev().flat_map(read_row).collect();
        if contents.len() != self.squares().count() {
            return None;
        }

        let mut screen = Self::of_holes(self.files, self.ranks);
        screen.colour_to_move = if other_fields.trim_start().starts_with('b') { Army::BLACK } else { Army::WHITE };
        for (square, contents) in self.squares().zip(contents) {
            screen.set(square, contents);
        }
        Some(screen)
    }

    fn first_rank_number(&self) -> i32 {
        if self.ranks == RANKS_COUNTED_FROM_ZERO { 0 } else { 1 }
    }

    pub fn name(&self, square: Square) -> String {
        format!("{}{}", char::from(b'a' + square.file as u8), square.rank + self.first_rank_number())
    }

    /// The square that a text begins with, and the rest. The hands lie two files off the board.
    pub fn read_square<'a>(&self, text: &'a str) -> Option<(Square, &'a str)> {
        let (letter, tail) = text.split_at_checked(1)?;
        let digit_count = tail.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = tail.split_at(digit_count);

        let file = i32::from(letter.as_bytes()[0]) - i32::from(b'a');
        let rank = i32::from(digits.parse::<u8>().ok()?) - self.first_rank_number();
        Some((Square { file, rank }, rest))
    }

    fn read_square_on_board<'a>(&self, text: &'a str) -> Option<(Square, &'a str)> {
        self.read_square(text).filter(|&(square, _)| self.contains(square))
    }

    pub fn read_ply(&self, text: &str) -> Option<Ply> {
        if text == PASS {
            return Some(Ply::Pass);
        }
        if let Some((letter, target)) = text.split_once('@') {
            let (to, "") = self.read_square_on_board(target)? else { return None };
            return Some(Ply::Drop { letter: read_letter(letter)?, to });
        }
        let (from, rest) = self.read_square_on_board(text)?;
        let (to, rest) = self.read_square_on_board(rest)?;
        let suffix = if rest.is_empty() { None } else { Some(read_letter(rest)?) };
        Some(Ply::Move { from, to, suffix })
    }

    pub fn write_ply(&self, ply: Ply) -> String {
        match ply {
            Ply::Pass => PASS.into(),
            Ply::Drop { letter, to } => format!("{letter}@{}", self.name(to)),
            Ply::Move { from, to, suffix: None } => format!("{}{}", self.name(from), self.name(to)),
            Ply::Move { from, to, suffix: Some(letter) } => {
                format!("{}{}{}", self.name(from), self.name(to), letter.to_ascii_lowercase())
            }
        }
    }
}

/// An upper-case letter as FEN has it for a colour.
pub fn in_case_of(colour: Army, letter: char) -> char {
    if colour == Army::WHITE { letter } else { letter.to_ascii_lowercase() }
}

fn read_letter(text: &str) -> Option<char> {
    text.parse::<char>().ok().map(|letter| letter.to_ascii_uppercase())
}

fn read_row(row: &str) -> Vec<Contents> {
    let mut contents = Vec::new();
    for run in row.as_bytes().chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit()) {
        match char::from(run[0]) {
            HOLE => contents.push(Contents::Hole),
            '0'..='9' => {
                let count = String::from_utf8_lossy(run).parse::<u8>().unwrap_or(1);
                contents.extend(std::iter::repeat_n(Contents::Empty, count.into()));
            }
            letter => {
                let colour = if letter.is_lowercase() { Army::BLACK } else { Army::WHITE };
                contents.push(Contents::Man(colour, letter.to_ascii_uppercase()));
            }
        }
    }
    contents
}
