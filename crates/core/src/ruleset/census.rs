//! An army counted in orthodox men, in which all that is known about who can mate is put.

use super::{Ruleset, Spec};
use crate::board::Army;
use crate::piece::{Kind, Piece};
use crate::position::Position;

/// A smaller board has mates that the chessboard lacks.
const MIN_SIDE: i32 = 8;

/// A kind that moves as a man of chess does.
#[derive(Clone, Copy)]
pub(super) enum Orthodox {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Orthodox {
    /// `None` for any other kind, and for every kind on a board that is not a plain rectangle.
    pub(super) fn of(spec: &Spec, kind: Kind) -> Option<Self> {
        let board = &spec.board;
        let [files, ranks, _] = board.extent;
        if !board.is_flat_square() || board.holes.any() || files.min(ranks) < MIN_SIDE {
            return None;
        }

        let piece = spec.piece(kind);
        let orthodox = Self::by_moves(piece)?;
        let may_become = |kind: Kind| piece.pawn && Self::by_moves(spec.piece(kind)).is_some();
        let mut promotions = piece.promotion.kinds;
        promotions.all(may_become).then_some(orthodox)
    }

    fn by_moves(piece: &Piece) -> Option<Self> {
        if piece.is_ruled
            || !piece.walks.is_empty()
            || !piece.local_motions.is_empty()
            || piece.confined_to.is_some()
            || piece.glares
        {
            return None;
        }
        if piece.royal {
            return (piece.notation == "K").then_some(Self::King);
        }
        match piece.notation.as_str() {
            "fmW fceF ifmnD" => Some(Self::Pawn),
            "N" => Some(Self::Knight),
            "B" => Some(Self::Bishop),
            "R" => Some(Self::Rook),
            "Q" => Some(Self::Queen),
            _ => None,
        }
    }
}

/// How many men of each sort an army has on the board.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub has_king: bool,
    pub pawns: u32,
    pub knights: u32,
    /// By the colour of their squares.
    pub bishops_on: [u32; 2],
    pub rooks: u32,
    pub queens: u32,
}

impl Census {
    pub fn bishops(&self) -> u32 {
        self.bishops_on.iter().sum()
    }

    /// All but the king.
    pub fn men(&self) -> u32 {
        self.pawns + self.knights + self.bishops() + self.rooks + self.queens
    }

    pub fn has_only_bishops(&self) -> bool {
        self.men() == self.bishops()
    }

    /// The colour of the bishops' squares, if there are bishops and all have the same.
    pub fn bishop_colour(&self) -> Option<usize> {
        match self.bishops_on {
            [0, 0] => None,
            [_, 0] => Some(0),
            [0, _] => Some(1),
            _ => None,
        }
    }
}

impl<const W: usize> Ruleset<W> {
    /// A seat's army and its opponent's. `None` if some man is in hand, or is not orthodox.
    pub fn census(&self, pos: &Position<W>, seat: Army) -> Option<[Census; 2]> {
        Some([self.census_of(pos, seat)?, self.census_of(pos, seat.opponent())?])
    }

    fn census_of(&self, pos: &Position<W>, army: Army) -> Option<Census> {
        if pos.holds_men(army) {
            return None;
        }

        let mut census = Census::default();
        for cell in pos.army(army) {
            match self.orthodox[usize::from(pos.at(cell).kind())]? {
                Orthodox::Pawn => census.pawns += 1,
                Orthodox::Knight => census.knights += 1,
                Orthodox::Bishop => census.bishops_on[usize::from(self.spec.board.colour(cell) != 0)] += 1,
                Orthodox::Rook => census.rooks += 1,
                Orthodox::Queen => census.queens += 1,
                Orthodox::King => census.has_king = true,
            }
        }
        Some(census)
    }
}
