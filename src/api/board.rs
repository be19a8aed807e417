//! What stands on the board, and what is held in hand.

use super::{Error, Game};
use hensoku_core::board::Cell;
use hensoku_core::game::with_history;
use hensoku_core::piece::{self, Flag};
use hensoku_core::ruleset::fen::man_text;
use hensoku_core::words::quoted;
use serde::Serialize;

/// A piece or pawn on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Man {
    /// Such as `g8`.
    pub cell: String,
    /// The seat whose army it belongs to, such as `Black`.
    pub seat: String,
    /// The symbol of its [`Piece`](super::Piece), such as `N`.
    pub piece: String,
    /// Such as `knight`.
    pub name: String,
    /// As FEN has it, with any signs, such as `n` or `Q~`.
    pub text: String,
    /// The notches that it has turned clockwise from its army's forward.
    pub facing: u8,
    /// 1, or 2 on Alice's second board.
    pub board: u8,
}

/// A disc that lies under the men, such as a chakra.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Token {
    /// Where it lies.
    pub cell: String,
    /// Whose it is.
    pub seat: String,
    /// Whether its back is up.
    pub is_flipped: bool,
}

impl Game {
    /// The men on the board, in the order of their cells.
    pub fn men(&self) -> Vec<Man> {
        self.game.men().into_iter().map(|(cell, man)| self.describe_man(cell, man)).collect()
    }

    /// The man on a cell, if there is one.
    ///
    /// ```
    /// # use hensoku::*;
    /// let man = Game::new("chess")?.man_at("g8")?.unwrap();
    /// assert_eq!([man.seat, man.piece], ["Black", "N"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn man_at(&self, cell: &str) -> Result<Option<Man>, Error> {
        let Some(wanted) = self.variant.spec().board.cell_named(cell) else {
            return Err(Error(format!("{} has no cell {}", self.variant.name(), quoted(cell))));
        };
        let found = self.game.men().into_iter().find(|&(cell, _)| cell == wanted);
        Ok(found.map(|(cell, man)| self.describe_man(cell, man)))
    }

    /// A symbol for each man that a seat has in hand.
    ///
    /// ```
    /// # use hensoku::*;
    /// assert_eq!(Game::new("pocketknight")?.hand("White")?, ["N"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn hand(&self, seat: &str) -> Result<Vec<String>, Error> {
        let seat = self.variant.seat_named(seat)?;
        let spec = self.variant.spec();
        if !spec.has_hands {
            return Ok(Vec::new());
        }

        let held: Vec<_> = with_history!(self.game.history(), history => history.now.held(seat).collect());
        let mut symbols = Vec::new();
        for (kind, count) in held {
            symbols.extend(std::iter::repeat_n(spec.piece(kind).symbol.clone(), count.into()));
        }
        Ok(symbols)
    }

    /// The cells that a wall or the duck blocks.
    pub fn walls(&self) -> Vec<String> {
        self.game.walls().iter().map(|cell| self.cell_name(cell)).collect()
    }

    /// The discs that lie under the men.
    pub fn tokens(&self) -> Vec<Token> {
        let layers: Vec<_> =
            with_history!(self.game.history(), history => history.rules.token_layers(&history.now).collect());
        let mut tokens = Vec::new();
        for (seat, layer) in layers {
            tokens.extend(layer.iter().map(|token| Token {
                cell: self.cell_name(token.cell),
                seat: self.variant.seat_name(seat),
                is_flipped: token.is_flipped,
            }));
        }
        tokens
    }

    fn describe_man(&self, cell: Cell, man: piece::Man) -> Man {
        let spec = self.variant.spec();
        let piece = spec.piece(man.kind());
        Man {
            cell: self.cell_name(cell),
            seat: self.variant.seat_name(man.army()),
            piece: piece.symbol.clone(),
            name: piece.name.clone(),
            text: man_text(spec, man),
            facing: man.facing(),
            board: if man.is(Flag::SecondBoard) { 2 } else { 1 },
        }
    }

    pub(super) fn cell_name(&self, cell: Cell) -> String {
        self.variant.spec().board.name(cell).into()
    }
}
