//! The game that a file of weights or of self-play belongs to.

use hensoku_core::variant::Variant;
use hensoku_core::words::one_line;
use serde::{Deserialize, Serialize};

/// In words that follow the name of a file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum OtherGame {
    #[error("it is for {name}, not for {wanted}")]
    Name { name: String, wanted: String },
    #[error("it is for a game called {name} that has another {part}")]
    Part { name: String, part: String },
}

/// What tells one game from another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub rules: Vec<String>,
    /// Each letter, with its moves.
    pub pieces: Vec<String>,
    pub cells: Vec<String>,
}

impl Identity {
    pub fn of(variant: &Variant) -> Self {
        let (spec, board) = (variant.spec(), &variant.spec().board);
        let mut identity = Self {
            name: variant.name(),
            rules: variant.rules.iter().map(|rule| rule.name.into()).collect(),
            pieces: spec.pieces.iter().map(|piece| format!("{} {}", piece.letter, piece.notation)).collect(),
            cells: board.cells.iter().map(|cell| board.name(cell).into()).collect(),
        };
        [&mut identity.rules, &mut identity.pieces, &mut identity.cells].into_iter().for_each(|names| names.sort());
        identity
    }

    /// Refuses any other game.
    pub fn admit(&self, variant: &Variant) -> Result<(), OtherGame> {
        let other = Self::of(variant);
        let name = one_line(&self.name);
        if self.name != other.name {
            return Err(OtherGame::Name { name, wanted: other.name });
        }
        let parts = [
            ("board", self.cells == other.cells),
            ("set of pieces", self.pieces == other.pieces),
            ("set of rules", self.rules == other.rules),
        ];
        match parts.into_iter().find(|(_, is_same)| !is_same) {
            Some((part, _)) => Err(OtherGame::Part { name, part: part.into() }),
            None => Ok(()),
        }
    }
}
