//! Why a FEN cannot be loaded. Pieces, cells and armies are given by their names.

use crate::board::UnknownArmy;
use crate::ruleset::InvalidState;
use crate::ruleset::notation::Objection;
use crate::ruleset::tokens::TokensError;
use crate::words::{list, quoted};

/// A FEN that cannot be loaded, by the field that is at fault.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FenError {
    #[error("bad FEN board: {0}")]
    Board(BoardError),
    #[error("bad FEN hand: {0}")]
    Hand(HandError),
    #[error("bad FEN side to move: {0}")]
    Side(SideError),
    #[error("bad FEN castling field: {0}")]
    Castling(CastlingError),
    #[error("bad FEN en passant field: {} is no cell of this board", quoted(cell))]
    EnPassant { cell: String },
    #[error("bad FEN field {}: {error}", quoted(text))]
    Field { text: String, error: Box<FieldError> },
    #[error("illegal position: {0}")]
    Illegal(PositionError),
}

impl FenError {
    pub(super) fn in_field(text: &str, error: FieldError) -> Self {
        Self::Field { text: text.into(), error: Box::new(error) }
    }
}

/// What is wrong with the men on the board.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BoardError {
    #[error("the FEN is empty")]
    Empty,
    #[error("it has {found} ranks, but this game's board has {expected}")]
    RankCount { found: usize, expected: usize },
    #[error("rank {rank} {error}")]
    Rank { rank: i32, error: RowError },
    #[error("rank {rank} of level {level} {error}")]
    RankOfLevel { rank: i32, level: i32, error: RowError },
    #[error("the mark '{mark}' on {cell} means nothing in this game")]
    UnusedMark { mark: char, cell: String },
}

/// What is wrong with one rank. Each message goes on from the rank's name.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RowError {
    #[error("has {found} cells, but should have {expected}")]
    Width { found: usize, expected: usize },
    #[error("has a hole on {cell}, where this game's board has none")]
    NoHole { cell: String },
    #[error("has a promoted {piece}, which this game lacks")]
    NoPromotedForm { piece: String },
    #[error("has '{0}' in a hole")]
    ManInHole(char),
    /// Holds what the board says of the letter.
    #[error("needs an army's letter before each piece's, and {0}")]
    UnknownArmy(UnknownArmy),
    #[error("has {letter:?}, which is no piece of this game ({known})")]
    UnknownPiece { letter: char, known: String },
    #[error("has the facing {}, but the {piece} does not turn", quoted(facing))]
    FixedFacing { facing: String, piece: String },
    #[error("has the facing {}, but the {piece} has the facings 0 to {max}", quoted(facing))]
    UnknownFacing { facing: String, piece: String, max: u8 },
}

/// What is wrong with the men in hand.
#[derive(Clone, Debug, thiserror::Error)]
pub enum HandError {
    #[error("']' must end it")]
    Unclosed,
    #[error("it {0}")]
    Letter(RowError),
    #[error("this game has no hands")]
    NoHands,
    #[error("it cannot hold another {piece}")]
    Full { piece: String },
}

/// What is wrong with the side to move.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SideError {
    #[error("it is missing; add {}", list(letters, "or"))]
    Missing { letters: Vec<String> },
    /// Holds what the board says of the letter.
    #[error("{0}")]
    UnknownArmy(UnknownArmy),
}

/// What is wrong with the castling rights.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CastlingError {
    #[error("with more than two armies, write - and list the men in unmoved=")]
    TooManyArmies,
    #[error("{0:?} is neither K, Q nor a file")]
    UnknownLetter(char),
}

/// What is wrong with a counter or with a `name=value` field.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FieldError {
    #[error("it is neither a move counter nor name=value")]
    Unexpected,
    #[error("this game has no such field{hint}")]
    UnknownName { hint: String },
    #[error("a move counter is a number from 0 to 65535")]
    Counter,
    #[error("this game does not count checks in this way")]
    Countdowns,
    #[error("{} is not a number from 0 to {max}", quoted(text))]
    Number { text: String, max: u32 },
    #[error("write moves made, a slash and moves in all: turn=1/2")]
    TurnSyntax,
    #[error("the turn must have a move left")]
    TurnOver,
    #[error("no man on {} can count as unmoved", quoted(cell))]
    NotUnmoved { cell: String },
    #[error("write the seat, a colon and the seat that has its men")]
    OutSyntax,
    #[error("a seat goes out once, and its men pass to another that is still in the game")]
    WrongHeir,
    #[error("it is no cell of this board")]
    UnknownCell,
    #[error("it is no piece's letter")]
    UnknownPiece,
    /// Holds what the board says of the letter.
    #[error("{0}")]
    UnknownArmy(UnknownArmy),
    #[error(transparent)]
    Tokens(#[from] TokensError),
    #[error(transparent)]
    Step(#[from] Objection),
}

/// Why a position that is well written cannot occur.
#[derive(Clone, Debug, thiserror::Error)]
pub enum PositionError {
    #[error("{army} has no {royal}")]
    NoRoyal { army: String, royal: String },
    #[error("{army} has more than one {royal}")]
    TooManyRoyals { army: String, royal: String },
    #[error("{army} plays without a {royal} in this game")]
    UnexpectedRoyal { army: String, royal: String },
    #[error("{army} is out, but has a {royal}")]
    OutWithRoyal { army: String, royal: String },
    #[error("{army} is out, and cannot be to move")]
    OutToMove { army: String },
    #[error("the side not to move ({army}) is in check")]
    OppositeCheck { army: String },
    #[error("{army}'s {piece} cannot stand on {cell}")]
    StrayMan { army: String, piece: String, cell: String },
    #[error("this game has no placing")]
    NoPlacing,
    #[error("a turn has one move in this game")]
    LongTurn,
    #[error("a view stands between two turns")]
    ViewInMidTurn,
    /// What is only a warning for any other position than a variant's start.
    #[error("{0}")]
    Warning(String),
    #[error(transparent)]
    Rule(InvalidState),
}
