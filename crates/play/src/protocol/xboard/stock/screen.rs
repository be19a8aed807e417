//! A model of what XBoard shows, and of what it does with a ply when legality testing is off.

use hensoku_core::board::Army;

/// The most files or ranks that XBoard can draw.
pub const MAX_EVAL: i32 = 16;
/// A suffix that is in no table of pieces, so that the man who takes it vanishes.
pub const ERASER: char = 'Z';
/// The letters of the two pictures that XBoard treats specially, and of the one that its king castles with.
pub const PAWN: char = 'P';
pub const KING: char = 'K';
pub const ROOK: char = 'R';

/// The letter of a picture that no man has, for a man that the adapter drops and then erases.
pub const POINTER: char = 'Y';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub file: i32,
    pub rank: i32,
}

impl Square {
    /// XBoard takes an engine's move from rank 16 for a pass.
    pub fn is_stuck(self) -> bool {
        self.rank == MAX_EVAL - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Hole,
    Empty,
    /// A colour, and the upper-case letter of a picture.
    Man(Army, char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ply {
    Pass,
    Drop(char, Square),
    /// With the letter of what the man becomes.
    Move(Square, Square, Option<char>),
}

#[derive(Clone, Debug)]
pub struct Screen {
    pub files: i32,
    pub ranks: i32,
    spots: Vec<Spot>,
    pub colour_to_move: Army,
    /// The last ply, if it took a pawn two ranks or more.
    leap: Option<(Square, Square)>,
}

impl Screen {
    pub fn of_holes(files: i32, ranks: i32) -> Self {
        let spots = vec![Spot::Hole; (files * ranks) as usize];
        Self { files, ranks, spots, colour_to_move: Army::WHITE, leap: None }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let files = self.files;
        (0..files * self.ranks).map(move |index| Square { file: index % files, rank: index / files })
    }

    fn contains(&self, square: Square) -> bool {
        (0..self.files).contains(&square.file) && (0..self.ranks).contains(&square.rank)
    }

    pub fn at(&self, square: Square) -> Spot {
        if self.contains(square) { self.spots[(square.rank * self.files + square.file) as usize] } else { Spot::Empty }
    }

    pub fn set(&mut self, square: Square, spot: Spot) {
        if self.contains(square) {
            self.spots[(square.rank * self.files + square.file) as usize] = spot;
        }
    }

    pub fn has_men_of(&self, other: &Self) -> bool {
        self.spots == other.spots
    }

    /// The screen after a ply, and whether XBoard is sure to draw just that.
    pub fn after(&self, ply: Ply) -> (Self, bool) {
        let mut after = Self { colour_to_move: self.colour_to_move.opponent(), leap: None, ..self.clone() };
        let is_sure = match ply {
            Ply::Pass => true,
            Ply::Drop(letter, to) => {
                after.set(to, Spot::Man(self.colour_to_move, letter));
                self.at(to) == Spot::Empty
            }
            Ply::Move(from, to, suffix) => self.draw_move(&mut after, from, to, suffix),
        };
        (after, is_sure)
    }

    fn draw_move(&self, after: &mut Self, from: Square, to: Square, suffix: Option<char>) -> bool {
        let Spot::Man(colour, letter) = self.at(from) else { return false };
        after.set(from, Spot::Empty);
        after.set(to, if suffix == Some(ERASER) { Spot::Empty } else { Spot::Man(colour, suffix.unwrap_or(letter)) });
        let takes_own = |letter: char| self.at(to) == Spot::Man(colour, letter);
        let is_sure = match letter {
            KING if takes_own(ROOK) => false,
            ROOK if takes_own(KING) => false,
            KING if from.rank == to.rank && (to.file - from.file).abs() > 1 => self.draw_castling(after, from, to),
            PAWN => self.draw_pawn_move(after, from, to, suffix),
            _ => true,
        };
        is_sure && !from.is_stuck() && colour == self.colour_to_move && self.at(to) != Spot::Hole
    }

    /// A king that strides along its rank takes the nearest man with it.
    fn draw_castling(&self, after: &mut Self, from: Square, to: Square) -> bool {
        let way = (to.file - from.file).signum();
        let mut ahead = (1..self.files).map(|far| Square { file: from.file + far * way, ..from });
        let partner = ahead.find(|&square| self.at(square) != Spot::Empty);
        let is_usual = |rook: &Square| {
            self.at(*rook) == Spot::Man(self.colour_to_move, ROOK)
                && (rook.file - to.file) * way > 0
                && (1..self.files - 1).contains(&from.file)
        };
        let Some(rook) = partner.filter(is_usual) else { return false };
        after.set(rook, Spot::Empty);
        after.set(Square { file: to.file - way, ..to }, self.at(rook));
        true
    }

    /// A pawn queens on the last rank. In the far half, a slanting move to an empty square may take the man behind it.
    fn draw_pawn_move(&self, after: &mut Self, from: Square, to: Square, suffix: Option<char>) -> bool {
        let (forward, last_rank) = if self.colour_to_move == Army::WHITE { (1, self.ranks - 1) } else { (-1, 0) };
        after.leap = ((to.rank - from.rank) * forward >= 2).then_some((from, to));
        if to.rank == last_rank {
            return suffix.is_some();
        }
        let is_in_far_half = (from.rank >= self.ranks / 2) == (forward > 0);
        if from.file == to.file || self.at(to) != Spot::Empty || !is_in_far_half {
            return true;
        }
        let behind = Square { rank: to.rank - forward, ..to };
        match self.leap {
            Some((start, end)) if end == behind && start == (Square { rank: to.rank + forward, ..to }) => {
                after.set(behind, Spot::Empty);
                true
            }
            Some((start, end)) if (start.file.min(end.file)..=start.file.max(end.file)).contains(&to.file) => false,
            _ => (to.file - from.file).abs() <= 4 || self.at(behind) == Spot::Empty,
        }
    }

    /// The rows of a FEN, with a symbol or nothing on each square.
    pub fn rows(&self, symbol: impl Fn(Square) -> Option<char>) -> String {
        let mut text = String::new();
        for rank in (0..self.ranks).rev() {
            let row: Vec<Option<char>> = (0..self.files).map(|file| symbol(Square { file, rank })).collect();
            for run in row.chunk_by(|a, b| a.is_none() && b.is_none()) {
                text += &run[0].map_or(run.len().to_string(), String::from);
            }
            text.extend((rank > 0).then_some('/'));
        }
        text
    }

    pub fn men_as_fen(&self) -> String {
        self.rows(|square| match self.at(square) {
            Spot::Hole => Some('*'),
            Spot::Empty => None,
            Spot::Man(colour, letter) => Some(in_case_of(colour, letter)),
        })
    }

    /// A screen of the same size, with the men and the colour of a FEN.
    pub fn read_fen(&self, fen: &str) -> Option<Self> {
        let mut screen = Self::of_holes(self.files, self.ranks);
        let (men, rest) = fen.split_once(' ')?;
        screen.colour_to_move = if rest.trim_start().starts_with('b') { Army::BLACK } else { Army::WHITE };
        screen.spots.clear();
        for row in men.split('[').next()?.split('/').rev() {
            for run in row.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
                let (symbol, count) = (char::from(run[0]), String::from_utf8_lossy(run).parse::<u8>().unwrap_or(1));
                let spot = match symbol {
                    '*' => Spot::Hole,
                    '0'..='9' => Spot::Empty,
                    _ => Spot::Man(Army(symbol.is_lowercase().into()), symbol.to_ascii_uppercase()),
                };
                screen.spots.extend(std::iter::repeat_n(spot, count.into()));
            }
        }
        (screen.spots.len() == self.spots.len()).then_some(screen)
    }

    /// On a board of exactly ten ranks, XBoard counts them from 0.
    fn first_rank(&self) -> i32 {
        i32::from(self.ranks != 10)
    }

    pub fn name(&self, square: Square) -> String {
        format!("{}{}", char::from(b'a' + square.file as u8), square.rank + self.first_rank())
    }

    /// The square that a text begins with, and the rest. The hands lie two files off the board.
    pub fn read_square<'a>(&self, text: &'a str) -> Option<(Square, &'a str)> {
        let (letter, tail) = text.split_at_checked(1)?;
        let rest = tail.trim_start_matches(|c: char| c.is_ascii_digit());
        let rank = i32::from(tail[..tail.len() - rest.len()].parse::<u8>().ok()?) - self.first_rank();
        Some((Square { file: i32::from(letter.as_bytes()[0]) - i32::from(b'a'), rank }, rest))
    }

    pub fn read_ply(&self, text: &str) -> Option<Ply> {
        let square = |text| self.read_square(text).filter(|&(square, _)| self.contains(square));
        let letter = |text: &str| text.parse().ok().map(|letter: char| letter.to_ascii_uppercase());
        Some(match text.split_once('@') {
            _ if text == "@@@@" => Ply::Pass,
            Some((man, to)) => Ply::Drop(letter(man)?, square(to).filter(|(_, rest)| rest.is_empty())?.0),
            None => {
                let (from, rest) = square(text)?;
                let (to, suffix) = square(rest)?;
                Ply::Move(from, to, if suffix.is_empty() { None } else { Some(letter(suffix)?) })
            }
        })
    }

    pub fn write_ply(&self, ply: Ply) -> String {
        match ply {
            Ply::Pass => "@@@@".into(),
            Ply::Drop(letter, to) => format!("{letter}@{}", self.name(to)),
            Ply::Move(from, to, suffix) => {
                let mut text = self.name(from) + &self.name(to);
                text.extend(suffix.map(|letter| letter.to_ascii_lowercase()));
                text
            }
        }
    }
}

pub fn in_case_of(colour: Army, letter: char) -> char {
    if colour == Army::WHITE { letter } else { letter.to_ascii_lowercase() }
}
