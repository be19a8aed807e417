//! What the page asks for when it opens a game.

use super::clocks::Clocks;
use super::players::checked_duration;
use super::{MAX_STEPS, Players, Room, SetupError};
use crate::files;
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::pgn::{Lexer, Replayer, Scoresheet};
use hensoku_core::variant::{Catalogue, DEFAULT_GAME};
use rand::SeedableRng;
use serde::Deserialize;

pub(super) const MAX_NAME_LENGTH: usize = 200;
const MIN_CLOCK_SECONDS: f64 = 0.1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// With a PGN, its `Variant` tag has the last word.
    game: Option<String>,
    fen: Option<String>,
    pgn: Option<String>,
    /// Without them, people have all the seats.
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

impl Setup {
    /// Opens a room, and adds to `warnings` what is doubtful in the FEN or the PGN.
    pub fn open(
        self,
        catalogue: &Catalogue,
        seed: Option<u64>,
        warnings: &mut Vec<String>,
    ) -> Result<Room, SetupError> {
        let mut random = match seed {
            Some(seed) => Random::seed_from_u64(seed),
            None => Random::from_rng(&mut rand::rng()),
        };
        let sheet = self.scoresheet(catalogue, &mut random, warnings)?;

        let players = self.players.unwrap_or_else(|| Players::only_persons(&sheet.game));
        players.check(&sheet.game)?;
        let clocks = self.clock.map(|control| control.clocks(sheet.game.played())).transpose()?;
        Ok(Room::new(sheet, players, clocks, random))
    }

    fn scoresheet(
        &self,
        catalogue: &Catalogue,
        random: &mut Random,
        warnings: &mut Vec<String>,
    ) -> Result<Scoresheet, SetupError> {
        let mut game = start_of(catalogue, self.game.as_deref().unwrap_or(DEFAULT_GAME))?;
        match (&self.fen, &self.pgn) {
            (Some(_), Some(_)) => return Err(SetupError::FenAndPgn),
            (None, Some(pgn)) => return read_first_game(Replayer::new(catalogue.clone(), game), pgn, warnings),
            (Some(fen), None) => warnings.extend(game.set_fen(fen)?),
            (None, None) if game.variant.spec().is_shuffled() => game = game.shuffled(random),
            (None, None) => {}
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

fn read_first_game(mut replayer: Replayer, pgn: &str, warnings: &mut Vec<String>) -> Result<Scoresheet, SetupError> {
    let mut games = Lexer::new(pgn.trim_start_matches('\u{feff}').as_bytes());
    let first = games.next().ok_or(SetupError::EmptyPgn)??;
    let sheet = replayer.replay(first, &mut |warning| warnings.push(warning.to_string()))?;
    if games.next().is_some() {
        warnings.push("the PGN has several games, and this is the first".into());
    }
    if sheet.game.played() > MAX_STEPS {
        return Err(SetupError::GameTooLong);
    }
    Ok(sheet)
}
