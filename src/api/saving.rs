//! A whole game as one text, for another process or a later run.

use super::secrets::Knowledge;
use super::{Error, Game, Variant, VariantFile};
use hensoku_core::pgn::read_games;
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// The newest format that this version reads.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    variant: String,
    files: Vec<VariantFile>,
    /// In decimal, since not every reader of JSON keeps 64 bits.
    seed: Option<String>,
    refused: Vec<String>,
    play: Play,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Play {
    Pgn(String),
    View(Knowledge),
}

#[derive(Deserialize)]
struct Heading {
    format: u32,
}

impl Game {
    /// All that the game holds as JSON: its variant's files, history, tags and seed. A view has only what its seat
    /// knows.
    ///
    /// ```
    /// # use hensoku::*;
    /// let game = Game::new("chess")?;
    /// assert_eq!(Game::restore(&game.save())?.history(), game.history());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn save(&self) -> String {
        let play = match &self.knowledge {
            Some(knowledge) => Play::View(knowledge.clone()),
            None => Play::Pgn(self.pgn().expect("only a view has no PGN")),
        };
        let saved = Saved {
            format: FORMAT,
            variant: self.variant.name(),
            files: self.variant.files().into(),
            seed: self.seed.map(|seed| seed.to_string()),
            refused: self.refused.clone(),
            play,
        };
        serde_json::to_string(&saved).expect("strings and lists of them are valid JSON")
    }

    /// The game that [`save`](Self::save) has written.
    pub fn restore(text: &str) -> Result<Self, Error> {
        let heading: Heading = serde_json::from_str(text).map_err(not_a_game)?;
        if heading.format > FORMAT {
            return Err(Error::new("the game was saved by a later version of Hensoku"));
        }

        let saved: Saved = serde_json::from_str(text).map_err(not_a_game)?;
        let variant = Variant::cached(saved.files, &saved.variant)?;
        let game = match saved.play {
            Play::View(knowledge) => Self::from_knowledge(&variant, knowledge, saved.refused)?,
            Play::Pgn(pgn) => Self { refused: saved.refused, ..replay_in(&variant, &pgn)? },
        };
        let seed = saved.seed.map(|seed| seed.parse::<u64>()).transpose().map_err(not_a_game)?;
        Ok(Self { seed, ..game })
    }
}

/// The `Variant` tag is passed over, so that the variant is not compiled again.
fn replay_in(variant: &Variant, pgn: &str) -> Result<Game, Error> {
    let mut first = read_games(pgn.as_bytes()).next();
    if let Some(Ok(text)) = &mut first {
        text.tags.set("Variant", "?");
    }
    variant.replay(first.into_iter())?.pop().ok_or_else(|| not_a_game("its PGN is empty"))
}

fn not_a_game(cause: impl Display) -> Error {
    Error(format!("the text is no saved game: {cause}"))
}
