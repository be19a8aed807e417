//! What the page asks for when it opens a game.

use super::clocks::Clocks;
use super::players::checked_duration;
use super::seating::{saved_clocks, saved_players};
use super::{MAX_STEPS, Players, Room, SetupError, list};
use crate::files;
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::pgn::{GameText, Replayer, Scoresheet};
use hensoku_core::variant::{Catalogue, DEFAULT_GAME, OwnFile, VariantError};
use serde::Deserialize;

pub(super) const MAX_NAME_LENGTH: usize = 200;
const MIN_CLOCK_SECONDS: f64 = 0.1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// With a PGN, its `Variant` tag has the last word.
    game: Option<String>,
    /// Variant files that stand before those of the catalogue, such as a draft.
    #[serde(default)]
    files: Vec<OwnFile>,
    fen: Option<String>,
    /// Steps from the start or from the FEN.
    moves: Option<String>,
    pgn: Option<String>,
    /// Without them, a PGN has the players that it was saved with, and otherwise people have all the seats.
    players: Option<Players>,
    clock: Option<TimeControl>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TimeControl {
    seconds: f64,
    increment: f64,
}

/// The start of the game that the page names.
pub fn start_of(catalogue: &Catalogue, name: &str) -> Result<Game, SetupError> {
    if name.len() > MAX_NAME_LENGTH {
        return Err(SetupError::NameTooLong);
    }
    Ok(Game::new(catalogue.load(name, false)?))
}

/// The catalogue, with the variant files that the page has sent.
pub fn with_files(catalogue: &Catalogue, files: &[OwnFile]) -> Result<Catalogue, SetupError> {
    Ok(catalogue.with_files(files).map_err(VariantError::from)?)
}

impl Setup {
    /// The PGN, if it has several games. Those are a list, and not a room.
    pub fn list(&self) -> Option<&str> {
        self.pgn.as_deref().filter(|pgn| self.fen.is_none() && list::games(pgn).nth(1).is_some())
    }

    /// Opens a room, and adds to `warnings` what is doubtful in the FEN or the PGN.
    pub fn open(
        self,
        catalogue: &Catalogue,
        mut random: Random,
        warnings: &mut Vec<String>,
    ) -> Result<Room, SetupError> {
        let sheet = self.scoresheet(&with_files(catalogue, &self.files)?, &mut random, warnings)?;

        let players = self.players.unwrap_or_else(|| saved_players(&sheet.tags, &sheet.game));
        players.check(&sheet.game)?;
        let clocks = self.clock.map(|control| control.clocks(sheet.game.played())).transpose()?;
        let clocks = clocks.or_else(|| saved_clocks(&sheet.tags, &sheet.game));
        let mut room = Room::new(sheet, players, clocks, random);
        if self.pgn.is_some() {
            room.note_import();
        }
        Ok(room)
    }

    fn scoresheet(
        &self,
        catalogue: &Catalogue,
        random: &mut Random,
        warnings: &mut Vec<String>,
    ) -> Result<Scoresheet, SetupError> {
        if let Some(pgn) = &self.pgn {
            if self.fen.is_some() || self.moves.is_some() {
                return Err(SetupError::FenAndPgn);
            }
            let text = list::games(pgn).next().ok_or(SetupError::EmptyPgn)?;
            return replay(text, catalogue, self.game.as_deref(), warnings);
        }

        let mut game = start_of(catalogue, self.game.as_deref().unwrap_or(DEFAULT_GAME))?;
        if let Some(fen) = &self.fen {
            warnings.extend(game.set_fen(fen)?);
        } else if game.variant.spec().is_shuffled() && self.moves.is_none() {
            game = game.shuffled(random);
        }
        game.play_text(self.moves.as_deref().unwrap_or_default())?;
        if game.played() > MAX_STEPS {
            return Err(SetupError::GameTooLong);
        }
        Ok(Scoresheet { tags: files::tags_for("Casual game", &game), game, notes: Vec::new(), result: "*".into() })
    }
}

impl TimeControl {
    fn clocks(&self, played: usize) -> Result<Clocks, SetupError> {
        let base = checked_duration("the time on a clock", self.seconds, MIN_CLOCK_SECONDS)?;
        let increment = checked_duration("the increment", self.increment, 0.0)?;
        Ok(Clocks::new(base, increment, played))
    }
}

impl Room {
    /// A game of a list.
    pub(super) fn from_pgn(text: GameText, catalogue: &Catalogue, random: Random) -> Result<Self, SetupError> {
        let sheet = replay(text, catalogue, None, &mut Vec::new())?;
        let players = saved_players(&sheet.tags, &sheet.game);
        let clocks = saved_clocks(&sheet.tags, &sheet.game);
        let mut room = Self::new(sheet, players, clocks, random);
        room.note_import();
        Ok(room)
    }
}

/// `untagged` is the game that a text without a `Variant` tag is of.
pub(super) fn replay(
    text: GameText,
    catalogue: &Catalogue,
    untagged: Option<&str>,
    warnings: &mut Vec<String>,
) -> Result<Scoresheet, SetupError> {
    let mut replayer = Replayer::new(catalogue.clone(), start_of(catalogue, untagged.unwrap_or(DEFAULT_GAME))?);
    let sheet = replayer.replay(text, &mut |warning| warnings.push(warning.to_string()))?;
    if sheet.game.played() > MAX_STEPS {
        return Err(SetupError::GameTooLong);
    }
    Ok(sheet)
}
