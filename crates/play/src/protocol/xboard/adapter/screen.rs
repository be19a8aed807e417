//! A model of what XBoard shows, and of what it does with a ply when legality testing is off.

use hensoku_core::board::Army;

/// The most files or ranks that XBoard can draw.
pub const MAX_SIZE: i32 = 16;
/// Hands take four files.
pub const MAX_FILES_WITH_HANDS: i32 = MAX_SIZE - 4;

/// A suffix that is in no piece table, so that the man who takes it vanishes.
pub const ERASER: char = 'Z';
/// The letter of a picture that no man has, for a man that the adapter drops and then erases.
pub const POINTER: char = 'Y';

// The letters of the two pictures that XBoard treats specially, and of the one that its king castles with.
pub const PAWN: char = 'P';
pub const KING: char = 'K';
const ROOK: char = 'R';

/// XBoard may take a pawn's move across more files than this for a capture en passant.
const MAX_SAFE_PAWN_SLANT: i32 = 4;

/// Counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub file: i32,
    pub rank: i32,
}

impl Square {
    /// Whether the engine cannot move a man from here. XBoard takes its move from rank 16 for a pass.
    pub fn is_stuck(self) -> bool {
        self.rank == MAX_SIZE - 1
    }
}

/// What is drawn on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Hole,
    Empty,
    /// A colour, and the upper-case letter of a picture.
    Man(Army, char),
}

impl Contents {
    pub fn is_man(self) -> bool {
        matches!(self, Self::Man(..))
    }
}

/// A move as XBoard understands it. Letters are in upper case, and a suffix is the letter of what the man becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ply {
    Pass,
    Drop { letter: char, to: Square },
    Move { from: Square, to: Square, suffix: Option<char> },
}

/// A pawn's move of two ranks or more.
#[derive(Clone, Copy, Debug)]
struct PawnLeap {
    from: Square,
    to: Square,
}

impl PawnLeap {
    fn spans_file(self, file: i32) -> bool {
        (self.from.file.min(self.to.file)..=self.from.file.max(self.to.file)).contains(&file)
    }
}

#[derive(Clone, Debug)]
pub struct Screen {
    pub files: i32,
    pub ranks: i32,
    pub colour_to_move: Army,
    /// By ranks, from the bottom.
    contents: Vec<Contents>,
    /// The last ply, if it was one.
    leap: Option<PawnLeap>,
}

impl Screen {
    pub fn of_holes(files: i32, ranks: i32) -> Self {
        let contents = vec![Contents::Hole; (files * ranks) as usize];
        Self { files, ranks, colour_to_move: Army::WHITE, contents, leap: None }
    }

    /// By ranks, from the bottom.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let files = self.files;
        (0..files * self.ranks).map(move |index| Square { file: index % files, rank: index / files })
    }

    pub fn empty_squares(&self) -> impl Iterator<Item = Square> {
        self.squares().filter(|&square| self.at(square) == Contents::Empty)
    }

    pub fn contains(&self, square: Square) -> bool {
        (0..self.files).contains(&square.file) && (0..self.ranks).contains(&square.rank)
    }

    fn index(&self, square: Square) -> Option<usize> {
        self.contains(square).then(|| (square.rank * self.files + square.file) as usize)
    }

    /// Beyond the edge, all is empty.
    pub fn at(&self, square: Square) -> Contents {
        self.index(square).map_or(Contents::Empty, |index| self.contents[index])
    }

    pub fn set(&mut self, square: Square, contents: Contents) {
        if let Some(index) = self.index(square) {
            self.contents[index] = contents;
        }
    }

    pub fn has_men_of(&self, other: &Self) -> bool {
        self.contents == other.contents
    }

    /// The likeliest screen after a ply.
    pub fn after(&self, ply: Ply) -> Self {
        let mut after = self.clone();
        self.draw(&mut after, ply);
        after
    }

    /// The screen after a ply, if XBoard is sure to draw just that.
    pub fn sure_after(&self, ply: Ply) -> Option<Self> {
        let mut after = self.clone();
        self.draw(&mut after, ply).then_some(after)
    }

    /// Draws a ply on a copy of this screen. This and its parts return whether XBoard is sure to do the same.
    fn draw(&self, after: &mut Self, ply: Ply) -> bool {
        after.colour_to_move = self.colour_to_move.opponent();
        after.leap = None;
        match ply {
            Ply::Pass => true,
            Ply::Drop { letter, to } => {
                after.set(to, Contents::Man(self.colour_to_move, letter));
                self.at(to) == Contents::Empty
            }
            Ply::Move { from, to, suffix } => self.draw_move(after, from, to, suffix),
        }
    }

    fn draw_move(&self, after: &mut Self, from: Square, to: Square, suffix: Option<char>) -> bool {
        let Contents::Man(colour, letter) = self.at(from) else { return false };
        let arrival = match suffix {
            Some(ERASER) => Contents::Empty,
            _ => Contents::Man(colour, suffix.unwrap_or(letter)),
        };
        after.set(from, Contents::Empty);
        after.set(to, arrival);

        let takes_own = |letter: char| self.at(to) == Contents::Man(colour, letter);
        let is_sure = match letter {
            KING if takes_own(ROOK) => false,
            ROOK if takes_own(KING) => false,
            KING if from.rank == to.rank && (to.file - from.file).abs() > 1 => self.draw_castling(after, from, to),
            PAWN => self.draw_pawn_move(after, from, to, suffix),
            _ => true,
        };
        is_sure && !from.is_stuck() && colour == self.colour_to_move && self.at(to) != Contents::Hole
    }

    /// A king that strides along its rank takes the nearest man with it.
    fn draw_castling(&self, after: &mut Self, from: Square, to: Square) -> bool {
        let direction = (to.file - from.file).signum();
        let mut ahead = (1..self.files).map(|distance| Square { file: from.file + distance * direction, ..from });
        let Some(partner) = ahead.find(|&square| self.at(square) != Contents::Empty) else { return false };

        let is_own_rook = self.at(partner) == Contents::Man(self.colour_to_move, ROOK);
        let is_beyond_king = (partner.file - to.file) * direction > 0;
        let starts_on_edge = !(1..self.files - 1).contains(&from.file);
        if !is_own_rook || !is_beyond_king || starts_on_edge {
            return false;
        }
        after.set(partner, Contents::Empty);
        after.set(Square { file: to.file - direction, ..to }, self.at(partner));
        true
    }

    /// A pawn queens on the last rank. In the far half, a slanting move to an empty square may take the man behind it.
    fn draw_pawn_move(&self, after: &mut Self, from: Square, to: Square, suffix: Option<char>) -> bool {
        let is_white = self.colour_to_move == Army::WHITE;
        let forward = if is_white { 1 } else { -1 };
        let last_rank = if is_white { self.ranks - 1 } else { 0 };
        if (to.rank - from.rank) * forward >= 2 {
            after.leap = Some(PawnLeap { from, to });
        }
        if to.rank == last_rank {
            return suffix.is_some();
        }

        let is_in_far_half = (from.rank >= self.ranks / 2) == is_white;
        if from.file == to.file || self.at(to) != Contents::Empty || !is_in_far_half {
            return true;
        }
        let behind = Square { rank: to.rank - forward, ..to };
        let ahead = Square { rank: to.rank + forward, ..to };
        match self.leap {
            Some(leap) if leap.from == ahead && leap.to == behind => {
                after.set(behind, Contents::Empty);
                true
            }
            Some(leap) if leap.spans_file(to.file) => false,
            _ => (to.file - from.file).abs() <= MAX_SAFE_PAWN_SLANT || self.at(behind) == Contents::Empty,
        }
    }
}
