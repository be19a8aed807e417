//! Pieces: how a kind moves, as its game describes it, and the men on the board.

pub mod betza;
pub mod directions_in_words;
mod facing;
pub mod in_words;
mod man;

use crate::board::{Army, Board, Cell, PerArmy, Region, Vector};

pub use facing::Facings;
pub use man::{Flag, Kind, Kinds, MAX_KINDS, Man};

/// Stands before the letter of a promoted form, and after a move that promotes to one.
pub const PROMOTED_SIGN: char = '+';

/// A kind of piece as a game defines it.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Upper case. A promoted form has the letter of its base.
    pub letter: char,
    /// How FEN writes White's: the letter, after a `+` for a promoted form.
    pub symbol: String,
    /// The kind of which this is the promoted form, and which it is again once captured.
    pub base: Option<Kind>,
    pub name: String,
    /// Its moves in Betza notation.
    pub notation: String,
    pub motions: Vec<Motion>,
    pub local_motions: Vec<LocalMotions>,
    pub walks: Vec<Walk>,
    pub facings: Facings,
    /// A rule gives its moves, in place of the generator.
    pub is_ruled: bool,
    /// Its moves in a sentence, if its motions only cover what it could attack.
    pub wording: Option<String>,
    /// Its men start with `Flag::Royal`.
    pub royal: bool,
    /// It also checks an enemy royal man along an open rank or file, as xiangqi's general does.
    pub glares: bool,
    /// It belongs to no army of the game, as a problem's fairy pieces do not. Its home is the far end of each file.
    pub is_guest: bool,
    /// It moves as a foot soldier, and its double step can be taken en passant.
    pub pawn: bool,
    /// Those of its moves that it cannot take back count as progress.
    pub makes_progress: bool,
    /// The cells on which its moves may end, if not all.
    pub confined_to: Option<PerArmy<Region>>,
    /// The cells on which it may be dropped, if they are not those on which it can stand.
    pub drop_on: Option<PerArmy<Region>>,
    /// No drop may leave a file with more of an army's men of this kind.
    pub per_file: Option<u32>,
    /// The cells on which it has its first-move motions. Without them, it has those until it moves.
    pub first_move_from: Option<PerArmy<Region>>,
    pub promotion: Promotion,
}

/// Where a piece promotes, and to what.
#[derive(Clone, Debug, Default)]
pub struct Promotion {
    pub kinds: Kinds,
    /// Those of `kinds` that are only for other armies.
    pub barred: PerArmy<Kinds>,
    /// A move that ends here must promote.
    pub compulsory: PerArmy<Region>,
    /// A move that ends here may promote.
    pub optional: PerArmy<Region>,
    /// A move that starts here must promote.
    pub compulsory_from: PerArmy<Region>,
    /// A move that starts here may promote.
    pub optional_from: PerArmy<Region>,
    /// A capture en passant never promotes.
    pub skips_en_passant: bool,
}

impl Promotion {
    /// The cells from which any move of an army's man can promote.
    pub fn origins(&self, army: Army) -> Region {
        self.compulsory_from[army] | self.optional_from[army]
    }
}

/// Motions that a piece has only between some cells, such as along the lines of a palace.
#[derive(Clone, Debug)]
pub struct LocalMotions {
    pub from: PerArmy<Region>,
    /// Without it, they may end anywhere.
    pub to: Option<PerArmy<Region>>,
    pub motions: Vec<Motion>,
}

/// Lists the cells that a motion meets from a cell, for lines that are not straight.
pub type Tracer = fn(&Board, Cell, Vector) -> Vec<Cell>;

/// One direction in which a piece moves, as White sees it.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub vector: Vector,
    /// How often the vector may be repeated.
    pub range: usize,
    /// The man may go to an empty cell.
    pub moves: bool,
    pub captures: bool,
    /// The man may take en passant.
    pub en_passant: bool,
    pub first_move_only: bool,
    /// The man captures without moving, as in rifle chess.
    pub is_shot: bool,
    pub passage: Passage,
    pub tracer: Option<Tracer>,
}

/// A move of several strides, which may change direction at each and visits no cell twice.
#[derive(Clone, Debug)]
pub struct Walk {
    /// The vectors that each stride may take.
    pub strides: Vec<Vec<Vector>>,
    pub moves: bool,
    pub captures: bool,
    /// The cells on the way must be empty.
    pub is_lame: bool,
}

/// How a motion treats men in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// Each leap jumps over them.
    Free,
    /// A leap needs the cells on its way empty.
    Lame,
    /// The man must pass exactly one hurdle, and goes on beyond it, as a cannon does.
    Hop,
    /// The man must pass exactly one hurdle, and lands just behind it, as a grasshopper does.
    ShortHop,
}

impl Motion {
    /// The range of a rider that only the board stops.
    pub const UNLIMITED: usize = usize::MAX;

    /// Whether two motions differ in nothing but their direction, as far as a player can tell.
    fn is_like(&self, other: &Self) -> bool {
        self.range == other.range
            && self.moves == other.moves
            && self.captures == other.captures
            && self.first_move_only == other.first_move_only
            && self.passage == other.passage
            && self.is_shot == other.is_shot
    }

    /// Whether this is an unhindered slide that both moves and captures.
    pub(crate) fn is_plain_ride(&self) -> bool {
        let unrestricted = self.moves && self.captures && !self.first_move_only;
        unrestricted && self.range == Self::UNLIMITED && self.passage == Passage::Free && self.tracer.is_none()
    }
}

impl Piece {
    /// Whether it has moves, and none of them to an empty cell.
    pub fn can_only_capture(&self) -> bool {
        let local_motions = self.local_motions.iter().flat_map(|local| &local.motions);
        let motions = self.motions.iter().chain(local_motions).map(|motion| motion.moves);
        let are_quiet: Vec<bool> = motions.chain(self.walks.iter().map(|walk| walk.moves)).collect();
        !self.is_ruled && !are_quiet.is_empty() && !are_quiet.contains(&true)
    }

    /// Whether it has these motions and no others, in any order.
    pub(crate) fn has_motions(&self, motions: &[Motion]) -> bool {
        let is_among =
            |one: &Motion, all: &[Motion]| all.iter().any(|other| one.vector == other.vector && one.is_like(other));
        self.motions.iter().all(|own| is_among(own, motions))
            && motions.iter().all(|other| is_among(other, &self.motions))
    }

    /// Whether a man of this kind has to remember that it has not moved.
    pub(crate) fn remembers_first_move(&self) -> bool {
        self.first_move_from.is_none() && self.motions.iter().any(|motion| motion.first_move_only)
    }
}

/// The kind that a letter of either case stands for. It is never a promoted form.
pub fn kind_of_letter(pieces: &[Piece], letter: char) -> Option<Kind> {
    let is_meant = |piece: &Piece| piece.letter == letter.to_ascii_uppercase() && piece.base.is_none();
    pieces.iter().position(is_meant).map(|kind| kind as Kind)
}

/// The kind that `+` and a letter of either case stand for.
pub fn promoted_form(pieces: &[Piece], letter: char) -> Option<Kind> {
    let base = kind_of_letter(pieces, letter)?;
    pieces.iter().position(|piece| piece.base == Some(base)).map(|kind| kind as Kind)
}

/// The kind that a symbol such as `P` or `+p` stands for.
pub fn kind_of_symbol(pieces: &[Piece], symbol: &str) -> Option<Kind> {
    pieces.iter().position(|piece| piece.symbol.eq_ignore_ascii_case(symbol)).map(|kind| kind as Kind)
}

/// The symbols of all pieces, run together.
pub fn symbols(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.symbol.as_str()).collect()
}
