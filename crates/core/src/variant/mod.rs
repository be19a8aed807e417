//! From variant files to games: names, inheritance, combination and compilation.

mod additions;
mod castling;
mod catalogue;
mod compile;
mod fairy;
mod layout;
mod listing;
mod own_files;
mod pairs;
mod pieces;
mod recipe;
mod rulebook;

use crate::definition::{DefinitionError, Setting};
use crate::piece::symbols;
use crate::rules::Declaration;
use crate::ruleset::{Ruleset, Spec};
use serde_json::{Map, Value};
use std::sync::Arc;

pub use additions::{Addition, Fit};
pub use catalogue::{Catalogue, FILES};
pub use listing::Listing;
pub use own_files::OwnFile;
pub use pairs::{distinct_games, rule_pairs};
pub use rulebook::{PieceRules, Rulebook};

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

/// A ruleset of whichever board class it needs. The engine is compiled once for each.
#[derive(Clone)]
pub enum AnyRuleset {
    Small(Arc<Ruleset<1>>),
    Medium(Arc<Ruleset<2>>),
    Large(Arc<Ruleset<4>>),
}

/// Evaluates one expression for whichever board class an `AnyRuleset` has.
#[macro_export]
macro_rules! with_ruleset {
    ($any:expr, $ruleset:ident => $body:expr) => {
        match $any {
            $crate::variant::AnyRuleset::Small($ruleset) => $body,
            $crate::variant::AnyRuleset::Medium($ruleset) => $body,
            $crate::variant::AnyRuleset::Large($ruleset) => $body,
        }
    };
}

pub use with_ruleset;

/// A compiled game, with the names and words that go with it.
#[derive(Clone)]
pub struct Variant {
    /// The listings that it is made of: the one that gives the board, and then those that add rules.
    pub parts: Vec<Listing>,
    /// The users' files among the parts and their ancestors. With the built-in games, they give this game again.
    pub own_files: Vec<OwnFile>,
    /// In registry order.
    pub rules: Vec<&'static Declaration>,
    pub ruleset: AnyRuleset,
    /// The variant's own settings, and all that it inherits.
    settings: Setting,
}

impl Variant {
    /// The name that `Catalogue::load` takes, such as `capablanca+atomic`.
    pub fn name(&self) -> String {
        self.parts.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join("+")
    }

    pub fn title(&self) -> String {
        self.parts.iter().map(|part| part.title.as_str()).collect::<Vec<_>>().join(" + ")
    }

    /// All that decides how the game is played, as JSON. The pieces' names do not, but their order numbers a die.
    pub fn rule_settings(&self) -> Map<String, Value> {
        let mut settings: Map<_, _> =
            self.settings.entries().map(|(key, setting)| (key.into(), setting.to_json())).collect();

        if let Some(Value::Object(pieces)) = settings.get_mut("pieces") {
            for piece in pieces.values_mut().filter_map(Value::as_object_mut) {
                piece.remove("name");
            }
        }

        settings.insert("order of pieces".into(), symbols(&self.spec().pieces).into());
        settings
    }

    pub fn spec(&self) -> &Spec {
        with_ruleset!(&self.ruleset, ruleset => &ruleset.spec)
    }
}
