//! From variant files to games: names, inheritance, combination and compilation.

mod catalogue;
mod compile;
mod describe;
mod layout;
mod pieces;
#[cfg(any(test, feature = "fuzzing"))]
pub mod properties;
mod recipe;
#[cfg(test)]
pub mod tests;

use crate::definition::{DefinitionError, Entry};
use crate::game::{Blueprint, Game};
use crate::rules::Declaration;
#[cfg(any(test, feature = "fuzzing"))]
pub use catalogue::FILES;
pub use catalogue::{Catalogue, Listing};
use serde_json::{Map, Value};
use std::sync::Arc;

/// The game that is played until another is asked for.
pub const DEFAULT_GAME: &str = "chess";

/// Why a game cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum VariantError {
    #[error("unknown game {name}{hint}")]
    Unknown { name: String, hint: String },
    #[error("{first} and {second} cannot be combined: {reason}")]
    Clash { first: String, second: String, reason: String },
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: String, cause: String },
    #[error(transparent)]
    Definition(#[from] DefinitionError),
}

/// A game of whichever board class it needs. The engine is compiled once for each.
#[derive(Clone)]
pub enum AnyGame {
    Small(Arc<Game<1>>),
    Medium(Arc<Game<2>>),
    Large(Arc<Game<4>>),
}

/// Evaluates one expression for whichever class a game has.
macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            $crate::variant::AnyGame::Small($game) => $body,
            $crate::variant::AnyGame::Medium($game) => $body,
            $crate::variant::AnyGame::Large($game) => $body,
        }
    };
}

pub(crate) use with_game;

/// A compiled game, with the names and words that go with it.
#[derive(Clone)]
pub struct Variant {
    /// The listings that it is made of: the one that gives the board, and then those that add rules.
    pub parts: Vec<Listing>,
    pub rules: Vec<&'static Declaration>,
    pub game: AnyGame,
    /// Its own, and all that it inherits.
    settings: Entry,
}

impl Variant {
    pub fn name(&self) -> String {
        self.parts.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join("+")
    }

    pub fn title(&self) -> String {
        self.parts.iter().map(|part| part.title.as_str()).collect::<Vec<_>>().join(" + ")
    }

    /// All that decides how it is played, as JSON. What the pieces are called does not, but their order numbers a die.
    pub fn rule_settings(&self) -> Map<String, Value> {
        let mut settings: Map<_, _> =
            self.settings.entries().map(|(key, entry)| (key.into(), entry.to_json())).collect();
        if let Some(Value::Object(pieces)) = settings.get_mut("pieces") {
            pieces.values_mut().filter_map(Value::as_object_mut).for_each(|piece| drop(piece.remove("name")));
        }
        let letters: String = self.spec().pieces.iter().map(|piece| piece.letter).collect();
        settings.insert("order of pieces".into(), letters.into());
        settings
    }

    pub fn spec(&self) -> &Blueprint {
        with_game!(&self.game, game => &game.spec)
    }
}
