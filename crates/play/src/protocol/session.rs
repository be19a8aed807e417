//! What both protocols keep: the engine, the games on offer, and the game in progress.

use super::Refusal;
use crate::files::EvalFile;
use hensoku_core::game::Game;
use hensoku_core::variant::{Catalogue, DEFAULT_GAME};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{DEFAULT_HASH, Engine};
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Debug, thiserror::Error)]
#[error("{0}; it will be used if its game is chosen")]
pub struct ForAnotherGame(String);

pub struct Session {
    /// A search holds the lock while it runs.
    pub engine: Arc<Mutex<Engine>>,
    pub catalogue: Catalogue,
    pub game: Game,
    /// Castling is as in Chess960, in every game.
    pub shuffled: bool,
    /// The name last asked for. If it was unknown, a later variant file may yet define it.
    wanted: String,
    /// The one that an option has set, and the one from the command line, which holds until then.
    eval_files: [Option<EvalFile>; 2],
    /// Why the file does not serve this game. It is told when a search begins, as the file's game may yet be chosen.
    pub eval_warning: Option<String>,
}

impl Session {
    pub fn new(catalogue: Catalogue, eval_file: Option<EvalFile>) -> Result<Self, Refusal> {
        let game = Game::new(catalogue.load(DEFAULT_GAME, false)?);
        let engine = Arc::new(Mutex::new(Engine::new(AnyEvaluator::with_weights(&game.variant, None)?, DEFAULT_HASH)?));
        let (wanted, eval_files) = (DEFAULT_GAME.into(), [None, eval_file]);
        let mut session = Self { engine, catalogue, game, shuffled: false, wanted, eval_files, eval_warning: None };
        session.apply_eval_file();
        Ok(session)
    }

    /// A file for another game is refused for this one. It is kept, as a GUI sends its options in any order.
    pub fn set_eval_file(&mut self, file: Option<EvalFile>) -> Result<(), Refusal> {
        if file.is_none() && self.eval_files[0].is_none() {
            return Ok(());
        }
        self.eval_files[0] = file;
        self.apply_eval_file();
        self.eval_warning.clone().map_or(Ok(()), |refusal| Err(ForAnotherGame(refusal).into()))
    }

    fn apply_eval_file(&mut self) {
        let file = self.eval_files.iter().flatten().next();
        let chosen = file.map(|file| file.evaluator(&self.game.variant)).transpose();
        self.eval_warning = chosen.as_ref().err().map(ToString::to_string);
        let evaluator = chosen.ok().flatten().unwrap_or_else(|| AnyEvaluator::built_in(&self.game.variant));
        self.engine().set_evaluator(&evaluator);
    }

    pub fn engine(&self) -> MutexGuard<'_, Engine> {
        self.engine.lock().expect("no search panics")
    }

    /// Sets up the start of a game. After an error the game is as it was.
    pub fn choose_game(&mut self, name: &str) -> Result<(), Refusal> {
        self.wanted = name.into();
        self.load(name)
    }

    /// Compiles the game again, after a change to the catalogue or to castling.
    pub fn reload(&mut self) -> Result<(), Refusal> {
        self.load(&self.wanted.clone()).or_else(|_| self.load(&self.game.variant.name()))
    }

    /// Takes up a game again, after a reload has replaced it.
    pub fn go_back_to(&mut self, game: Game) {
        let needs_evaluator = !self.engine().evaluator().serves(&game.variant);
        self.game = game;
        if needs_evaluator {
            self.apply_eval_file();
        }
    }

    fn load(&mut self, name: &str) -> Result<(), Refusal> {
        self.game = Game::new(self.catalogue.load(name, self.shuffled)?);
        self.apply_eval_file();
        Ok(())
    }
}
