//! The game editor: a variant file that a person changes beside a live board. Its text names other games and never a
//! file, so it can reach nothing but the catalogue.

mod error;
mod saving;
mod source;

use super::{Action, Players, Room, Scene};
use crate::drawing::{PageGame, game_for_page};
use crate::files::tags_for;
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::pgn::Scoresheet;
use hensoku_core::variant::{Catalogue, OwnFile, Variant, VariantError};
use rand::SeedableRng;
use serde::Serialize;

pub use error::GameEditorError;
pub use saving::{Saving, remove_variant, save_variant};
pub use source::{Source, source_of};

/// As for a file on disk.
const MAX_TEXT_KILOBYTES: usize = 256;
const MAX_TRIED_STEPS: usize = 400;

/// The name of a draft that gives none.
const UNTITLED: &str = "untitled";

/// The dice fall alike each time, so that the steps which were tried on the board can be played again.
const SEED: u64 = 1;

/// What a draft comes to.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Trial {
    /// The scene is after `steps`, which are those of the tried steps that are still legal.
    Sound {
        game: Box<PageGame>,
        scene: Box<Scene>,
        steps: Vec<String>,
    },
    Faulty {
        fault: Fault,
    },
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    /// From 1. A fault in another file has none.
    line: Option<usize>,
    message: String,
}

/// A text that has compiled.
struct Draft {
    /// With the draft in it.
    catalogue: Catalogue,
    variant: Variant,
}

/// Compiles a draft, and plays `steps` in it for as long as they are legal.
pub fn try_draft(catalogue: &Catalogue, text: &str, steps: &[String]) -> Result<Trial, GameEditorError> {
    let draft = match Draft::compile(catalogue, text) {
        Ok(draft) => draft,
        Err(error) => return Ok(Trial::Faulty { fault: Fault::new(&error) }),
    };
    let game = Game::new(draft.variant);
    let page_game = game_for_page(&game);

    let players = Players::only_persons(&game);
    let sheet = Scoresheet { tags: tags_for("Draft", &game), game, notes: Vec::new(), result: "*".into() };
    let mut room = Room::new(sheet, players, None, Random::seed_from_u64(SEED));
    let mut played = Vec::new();
    for step in steps.iter().take(MAX_TRIED_STEPS) {
        if room.act(Action::Play(step.clone()), None, None).is_err() {
            break;
        }
        played.push(step.clone());
    }
    Ok(Trial::Sound { game: Box::new(page_game), scene: Box::new(room.scene(None)?), steps: played })
}

impl Draft {
    fn compile(catalogue: &Catalogue, text: &str) -> Result<Self, GameEditorError> {
        if text.len() > MAX_TEXT_KILOBYTES * 1024 {
            return Err(GameEditorError::TooLong);
        }
        let mut catalogue = catalogue.clone();
        let name = catalogue.put(&draft_file(text)).map_err(VariantError::from)?.name.clone();
        let variant = catalogue.load(&name, false)?;
        Ok(Self { catalogue, variant })
    }
}

impl Fault {
    fn new(error: &GameEditorError) -> Self {
        let GameEditorError::Variant(VariantError::Definition(error)) = error else {
            return Self { line: None, message: error.to_string() };
        };
        if *error.file != draft_file("").label() {
            return Self { line: None, message: error.to_string() };
        }
        let message =
            if error.key.is_empty() { error.cause.clone() } else { format!("{}: {}", error.key, error.cause) };
        Self { line: Some(error.line), message }
    }
}

fn draft_file(text: &str) -> OwnFile {
    OwnFile { name: UNTITLED.into(), text: text.into() }
}

#[cfg(test)]
mod tests;
