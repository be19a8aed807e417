//! The arguments that name a game and a position in it.

use clap::Args;
use hensoku_core::game::Game;
use hensoku_core::pgn::Replayer;
use hensoku_core::variant::{Catalogue, DEFAULT_GAME, VariantError};
use hensoku_core::words::list;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_play::files;
use hensoku_play::files::EvalFile;
use hensoku_play::files::{EvalFileError, evaluator_for};
use std::error::Error;
use std::path::PathBuf;

#[derive(Args)]
pub struct VariantFiles {
    /// A TOML file that defines a game, or a folder of them
    #[arg(long = "variant-file", value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

impl VariantFiles {
    pub fn catalogue(&self) -> Result<Catalogue, VariantError> {
        files::catalogue_with(&self.paths)
    }

    /// The start of the named game. With no name, that of the one game in the files, or else of chess.
    pub fn start_of(&self, name: Option<&str>) -> Result<Game, Box<dyn Error>> {
        let catalogue = self.catalogue()?;
        let own: Vec<&str> = catalogue.own().iter().map(|listing| listing.name.as_str()).collect();
        let name = match (name, &own[..]) {
            (Some(name), _) | (None, &[name]) => name,
            (None, []) => DEFAULT_GAME,
            (None, _) => return Err(format!("say which game to play: {}", list(&own, "or")).into()),
        };
        Ok(Game::new(catalogue.load(name, false)?))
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
    pub fn start(&self) -> Result<Game, Box<dyn Error>> {
        self.files.start_of(self.variant.as_deref())
    }

    /// For PGN, where a `Variant` tag has the last word.
    pub fn replayer(&self) -> Result<Replayer, Box<dyn Error>> {
        let catalogue = self.files.catalogue()?;
        let is_open = self.variant.is_none() && catalogue.own().len() > 1;
        Ok(Replayer::new(catalogue, if is_open { self.files.start_of(Some(DEFAULT_GAME)) } else { self.start() }?))
    }
}

#[derive(Args)]
pub struct PositionArguments {
    #[command(flatten)]
    pub game: GameArguments,
    /// The position to start from [default: the game's start]
    #[arg(long, value_name = "TEXT")]
    fen: Option<String>,
    /// How many moves the turn at that position has, in a game of series [default: by the move number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    series: Option<u8>,
    /// Steps to play from there, such as "e2e4 e7e5" or "1. e4 e5"
    #[arg(long, value_name = "STEPS", num_args = 1..)]
    moves: Vec<String>,
}

impl PositionArguments {
    pub fn game(&self) -> Result<Game, Box<dyn Error>> {
        let mut game = self.game.start()?;
        if let Some(fen) = &self.fen {
            game.set_fen(fen)?.iter().for_each(|warning| eprintln!("warning: {warning}"));
        }
        if let Some(length) = self.series {
            let fen = format!("{} turn={}/{length}", game.fen(), game.turn().made);
            game.set_fen(&fen).map_err(|error| format!("--series {length} does not fit: {error}"))?;
        }
        game.play_text(&self.moves.join(" "))?;
        Ok(game)
    }
}
