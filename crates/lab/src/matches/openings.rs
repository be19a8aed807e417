//! The positions that a tournament's games start from: random ones, or those of an opening book.

use crate::referee::BalancedOpenings;
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::pgn::{BadGame, Replayer};
use hensoku_core::position::{Step, mix64};
use hensoku_core::ruleset::fen::FenError;
use hensoku_core::variant::Catalogue;
use hensoku_play::files::{FileError, games_in, positions_in};
use rand::SeedableRng;
use std::path::{Path, PathBuf};

/// Why an opening book cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {cause}", path.display())]
    Pgn { path: PathBuf, cause: BadGame },
    #[error("{}: game {number}, line {line}: {cause}", path.display())]
    Game { path: PathBuf, number: u64, line: u64, cause: OpeningError },
    #[error("{}: line {line}: {cause}", path.display())]
    Position { path: PathBuf, line: u64, cause: OpeningError },
    #[error("{} has no opening", path.display())]
    Empty { path: PathBuf },
}

/// Why a game cannot start from one of a book's openings.
#[derive(Debug, thiserror::Error)]
pub enum OpeningError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("it is a game of {found}, and the match is of {expected}")]
    OtherVariant { found: String, expected: String },
    #[error("the game is over there; --opening-turns cuts games short")]
    GameOver,
    #[error("an opening cannot have a null move")]
    NullMove,
    #[error("a secret set-up must be left to the engines, or be complete")]
    PartialSetUp,
}

pub enum Openings {
    Random(BalancedOpenings),
    Book(Vec<Opening>),
}

impl Openings {
    /// Reads EPD, or PGN if the file's name says so. A game is cut after so many `turns`.
    pub fn read(path: &Path, start: &Game, catalogue: Catalogue, turns: Option<usize>) -> Result<Self, BookError> {
        let is_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
        let book = if is_pgn { read_pgn(path, start, catalogue, turns)? } else { read_epd(path, start)? };
        if book.is_empty() {
            return Err(BookError::Empty { path: path.into() });
        }
        Ok(Self::Book(book))
    }

    /// The opening with a number. Those of a book come in their order, and then again.
    pub fn get(&self, start: &Game, seed: u64, number: u64) -> Game {
        match self {
            Self::Random(openings) => openings.generate(start, &mut Random::seed_from_u64(mix64(seed) ^ number)),
            Self::Book(book) => book[(number % book.len() as u64) as usize].play(start),
        }
    }

    /// The positions that a book's openings are played from, other than the game's own start.
    pub(super) fn set_ups(&self, start: &Game) -> impl Iterator<Item = Game> {
        let book = match self {
            Self::Random(_) => &[][..],
            Self::Book(book) => book,
        };
        book.iter().filter(|opening| opening.fen.is_some()).map(|opening| opening.set_up(start))
    }

    /// Their part of the tournament's fingerprint.
    pub(super) fn identity(&self) -> String {
        match self {
            Self::Random(openings) => openings.turns().map(|turns| turns.to_string()).unwrap_or_default(),
            Self::Book(book) => book.iter().map(Opening::identity).collect(),
        }
    }
}

fn read_pgn(path: &Path, start: &Game, catalogue: Catalogue, turns: Option<usize>) -> Result<Vec<Opening>, BookError> {
    let mut replayer = Replayer::new(catalogue, start.clone());
    let mut book = Vec::new();
    for text in games_in(path)? {
        let text = text?;
        let number = text.number;
        let line = text.line;
        let sheet = replayer.replay(text, &mut |_| {}).map_err(|cause| BookError::Pgn { path: path.into(), cause })?;

        let mut game = sheet.game;
        if let Some(turns) = turns
            && let Some(first_dropped) = game.turns_since(0).get(turns)
        {
            game.go_back_to(first_dropped.start);
        }
        let opening = Opening::of(&game, start);
        book.push(opening.map_err(|cause| BookError::Game { path: path.into(), number, line, cause })?);
    }
    Ok(book)
}

fn read_epd(path: &Path, start: &Game) -> Result<Vec<Opening>, BookError> {
    let mut book = Vec::new();
    for epd in positions_in(path)? {
        let epd = epd?;
        let opening = Opening::from_fen(&epd.fen, start);
        book.push(opening.map_err(|cause| BookError::Position { path: path.into(), line: epd.line, cause })?);
    }
    Ok(book)
}

pub struct Opening {
    /// `None` for the game's own start.
    fen: Option<String>,
    steps: Vec<Step>,
    /// The steps, for the fingerprint.
    text: String,
}

impl Opening {
    fn from_fen(fen: &str, start: &Game) -> Result<Self, OpeningError> {
        let mut game = start.clone();
        game.set_fen(fen)?;
        Self::of(&game, start)
    }

    fn of(game: &Game, start: &Game) -> Result<Self, OpeningError> {
        if game.variant.name() != start.variant.name() {
            return Err(OpeningError::OtherVariant { found: game.variant.name(), expected: start.variant.name() });
        }
        if game.outcome().is_some() {
            return Err(OpeningError::GameOver);
        }

        let fen = game.start_fen();
        let steps = game.steps_in(0..game.played());
        if steps.contains(&Step::NONE) {
            return Err(OpeningError::NullMove);
        }
        let is_untouched = fen.is_none() && steps.is_empty();
        if game.turn().is_placing && game.has_secrets() && !is_untouched {
            return Err(OpeningError::PartialSetUp);
        }
        Ok(Self { fen, text: game.turn_text(&steps), steps })
    }

    fn set_up(&self, start: &Game) -> Game {
        let mut game = start.clone();
        if let Some(fen) = &self.fen {
            // The FEN was written from a position that had been read, so it reads back.
            let _ = game.set_fen(fen);
        }
        game
    }

    fn play(&self, start: &Game) -> Game {
        let mut game = self.set_up(start);
        game.play(&self.steps);
        game
    }

    fn identity(&self) -> String {
        format!("{}{};", self.fen.as_deref().unwrap_or_default(), self.text)
    }
}
