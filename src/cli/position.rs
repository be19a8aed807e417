//! The arguments that name a game and a position in it.

use clap::Args;
use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::pgn::Replayer;
use hensoku_core::ruleset::StepError;
use hensoku_core::ruleset::fen::FenError;
use hensoku_core::variant::{Catalogue, DEFAULT_GAME, Variant, VariantError};
use hensoku_core::words::list;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::Weights;
use hensoku_lab::train::{TrainError, built_in};
use hensoku_play::files::{EvalFile, EvalFileError, catalogue_with, evaluator_for, read_weights, variant_files};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Why the arguments give no game, or no position in it.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error("say which game to play: {}", list(.names, "or"))]
    SeveralGames { names: Vec<String> },
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("--series {length} does not fit: {cause}")]
    Series { length: u8, cause: FenError },
    #[error(transparent)]
    Step(#[from] StepError),
}

#[derive(Args)]
pub struct VariantFiles {
    /// A TOML file that defines a game, a variants.ini, or a folder of them
    #[arg(long = "variant-file", value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

impl VariantFiles {
    pub fn catalogue(&self) -> Result<Catalogue, VariantError> {
        catalogue_with(&self.paths)
    }

    /// Every file that is read, those in folders too.
    pub fn inputs(&self) -> Vec<PathBuf> {
        variant_files(&self.paths)
    }

    /// The start of the named game. With no name, that of the one game in the files, or else of chess.
    pub fn start_of(&self, name: Option<&str>) -> Result<Game, SetupError> {
        let catalogue = self.catalogue()?;
        let name = match name {
            Some(name) => name,
            None => default_game(&catalogue)?,
        };
        Ok(Game::new(catalogue.load(name, false)?))
    }
}

fn default_game(catalogue: &Catalogue) -> Result<&str, SetupError> {
    match catalogue.own() {
        [] => Ok(DEFAULT_GAME),
        [only] => Ok(&only.name),
        several => Err(SetupError::SeveralGames { names: several.iter().map(|game| game.name.clone()).collect() }),
    }
}

#[derive(Args)]
pub struct EvalArgument {
    /// A weights file from 'hensoku train', or "derived" for no network [default: the game's own, if it has one]
    #[arg(long, value_name = "FILE")]
    pub eval_file: Option<PathBuf>,
}

impl EvalArgument {
    pub fn file(&self) -> Result<Option<EvalFile>, EvalFileError> {
        self.eval_file.as_deref().map(EvalFile::open).transpose()
    }

    pub fn evaluator(&self, game: &Game) -> Result<AnyEvaluator, EvalFileError> {
        evaluator_for(&game.variant, self.file()?.as_ref())
    }

    /// Those of `--eval-file`, or else the game's own.
    pub fn weights(&self, variant: &Arc<Variant>) -> Result<Weights, EvalFileError> {
        let Some(file) = self.file()? else { return Ok(built_in(variant)) };
        // Refuses the weights of another game.
        file.evaluator(variant)?;
        Ok(file.weights.as_deref().cloned().unwrap_or_else(|| Weights::neutral(variant)))
    }

    /// The same, unless an earlier run has left its weights in `out`.
    pub fn weights_to_improve(&self, out: &Path, variant: &Arc<Variant>) -> Result<Weights, Box<dyn Error>> {
        if !out.exists() {
            return Ok(self.weights(variant)?);
        }
        Ok(read_weights(out).map_err(|cause| TrainError::Weights { path: out.into(), cause })?)
    }
}

#[derive(Args)]
pub struct GameArguments {
    /// A game's name or alias, or names joined by + [default: chess, or the variant file's game]
    #[arg(long, value_name = "GAME")]
    variant: Option<String>,
    #[command(flatten)]
    pub files: VariantFiles,
}

impl GameArguments {
    pub fn start(&self) -> Result<Game, SetupError> {
        self.files.start_of(self.variant.as_deref())
    }

    /// For PGN, where a `Variant` tag has the last word. If the files define several games and none is named, a game
    /// without that tag is chess.
    pub fn replayer(&self) -> Result<Replayer, SetupError> {
        let catalogue = self.files.catalogue()?;
        let name = match &self.variant {
            Some(name) => name,
            None => default_game(&catalogue).unwrap_or(DEFAULT_GAME),
        };
        let start = Game::new(catalogue.load(name, false)?);
        Ok(Replayer::new(catalogue, start))
    }
}

#[derive(Args)]
pub struct PositionArguments {
    #[command(flatten)]
    pub game: GameArguments,
    /// The position to start from [default: the game's start]
    #[arg(long, value_name = "TEXT")]
    pub fen: Option<String>,
    /// How many moves the turn at that position has, in a game of series [default: by the move number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    series: Option<u8>,
    /// Steps to play from there, such as "e2e4 e7e5" or "1. e4 e5"
    #[arg(long, value_name = "STEPS", num_args = 1..)]
    moves: Vec<String>,
}

impl PositionArguments {
    /// Whether the arguments choose a position, and do not leave it to the game.
    pub fn is_given(&self) -> bool {
        self.fen.is_some() || !self.moves.is_empty()
    }

    pub fn game(&self) -> Result<Game, SetupError> {
        self.set_up(self.game.start()?)
    }

    /// The same, but a game of shuffled arrays starts from a random one unless a position is given.
    pub fn game_to_play(&self, random: &mut Random) -> Result<Game, SetupError> {
        let start = self.game.start()?;
        if start.variant.spec().is_shuffled() && !self.is_given() {
            return self.set_up(start.shuffled(random));
        }
        self.set_up(start)
    }

    /// Takes a game from its start to the position.
    pub fn set_up(&self, mut game: Game) -> Result<Game, SetupError> {
        if let Some(fen) = &self.fen {
            for warning in game.set_fen(fen)? {
                eprintln!("warning: {warning}");
            }
        }

        if let Some(length) = self.series {
            let fen = format!("{} turn={}/{length}", game.fen(), game.turn().made);
            game.set_fen(&fen).map_err(|cause| SetupError::Series { length, cause })?;
        }

        game.play_text(&self.moves.join(" "))?;
        Ok(game)
    }
}
