//! The game that a file of weights or of self-play belongs to.

use hensoku_core::variant::Variant;
use hensoku_core::words::one_line;
use serde::{Deserialize, Serialize};

/// A file is for another game than the one at hand. The words follow the name of the file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum GameMismatch {
    #[error("it is for {name}, not for {wanted}")]
    Name { name: String, wanted: String },
    #[error("it is for a game called {name} that has another {part}")]
    Part { name: String, part: &'static str },
}

/// What tells one game from another. Each list is sorted.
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
        let spec = variant.spec();
        Self {
            name: variant.name(),
            rules: sorted(variant.rules.iter().map(|rule| rule.name.into())),
            pieces: sorted(spec.pieces.iter().map(|piece| format!("{} {}", piece.symbol, piece.notation))),
            cells: sorted(spec.board.cells.iter().map(|cell| spec.board.name(cell).into())),
        }
    }

    /// Refuses any other game.
    pub fn admit(&self, variant: &Variant) -> Result<(), GameMismatch> {
        let wanted = Self::of(variant);
        let name = one_line(&self.name);
        if self.name != wanted.name {
            return Err(GameMismatch::Name { name, wanted: wanted.name });
        }
        match self.first_difference(&wanted) {
            Some(part) => Err(GameMismatch::Part { name, part }),
            None => Ok(()),
        }
    }

    /// In words, the first part in which two games differ, their names aside.
    pub(super) fn first_difference(&self, other: &Self) -> Option<&'static str> {
        if self.cells != other.cells {
            Some("board")
        } else if self.pieces != other.pieces {
            Some("set of pieces")
        } else if self.rules != other.rules {
            Some("set of rules")
        } else {
            None
        }
    }
}

fn sorted(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}
