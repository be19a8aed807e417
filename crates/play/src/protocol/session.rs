//! What both protocols keep: the engine, the games on offer, and the game in progress.

use super::error::{OptionError, StartError};
use super::strength::Strength;
use crate::files::{EvalFile, EvalFileError, TableFolder, TableFolderError, evaluator_for};
use crate::sitting::Sitting;
use hensoku_core::game::Game;
use hensoku_core::variant::{Catalogue, DEFAULT_GAME, VariantError};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{DEFAULT_HASH, Engine};
use hensoku_engine::tables::Tablebase;
use std::error::Error;
use std::sync::{Arc, Mutex, MutexGuard};

pub struct Session {
    /// A search holds the lock while it runs.
    engine: Arc<Mutex<Engine>>,
    pub catalogue: Catalogue,
    /// A person has a seat only while the XBoard adapter draws the game. Otherwise the GUI decides who sees what.
    pub sitting: Sitting,
    /// Castling is as in Chess960, in every game.
    pub is_chess960: bool,
    pub shows_wdl: bool,
    strength: Strength,
    /// The name last asked for. If it was unknown, a later variant file may yet define it.
    wanted_game: String,
    /// Holds until an option sets another.
    command_line_eval_file: Option<EvalFile>,
    option_eval_file: Option<EvalFile>,
    /// The same for the folder of endgame tables.
    command_line_tables: Option<TableFolder>,
    option_tables: Option<TableFolder>,
    /// What was last read from it, which serves again as long as the game is the same.
    tablebase: Option<Arc<Tablebase>>,
    /// Why the file or the folder does not serve this game. It is told when a search begins, as their game may yet be
    /// chosen.
    pub eval_warning: Option<Box<dyn Error>>,
}

impl Session {
    pub fn new(
        catalogue: Catalogue,
        eval_file: Option<EvalFile>,
        tables: Option<TableFolder>,
    ) -> Result<Self, StartError> {
        let game = Game::new(catalogue.load(DEFAULT_GAME, false)?);
        let engine = Engine::new(AnyEvaluator::with_weights(&game.variant, None)?, DEFAULT_HASH)?;
        let mut session = Self {
            engine: Arc::new(Mutex::new(engine)),
            catalogue,
            sitting: Sitting::new(game, Vec::new()),
            is_chess960: false,
            shows_wdl: false,
            strength: Strength::default(),
            wanted_game: DEFAULT_GAME.into(),
            command_line_eval_file: eval_file,
            option_eval_file: None,
            command_line_tables: tables,
            option_tables: None,
            tablebase: None,
            eval_warning: None,
        };
        session.choose_evaluator();
        Ok(session)
    }

    pub fn game(&self) -> &Game {
        self.sitting.truth()
    }

    /// Waits for a search that is running.
    pub fn engine(&self) -> MutexGuard<'_, Engine> {
        self.engine.lock().expect("no search panics")
    }

    /// The engine, for a search on another thread.
    pub fn shared_engine(&self) -> Arc<Mutex<Engine>> {
        self.engine.clone()
    }

    pub fn change_strength(&mut self, change: impl FnOnce(&mut Strength)) {
        change(&mut self.strength);
        self.engine().skill = self.strength.level();
    }

    /// A file for another game is an error, but it is kept, as a GUI sends its options in any order.
    pub fn set_eval_file(&mut self, file: Option<EvalFile>) -> Result<(), OptionError> {
        if file.is_none() && self.option_eval_file.is_none() {
            return Ok(());
        }
        self.option_eval_file = file;
        self.choose_evaluator();
        self.chosen_evaluator().map(drop).map_err(OptionError::EvalFileForAnotherGame)
    }

    /// A folder that lacks this game's tables is no error, as a GUI sends its options in any order.
    pub fn set_table_folder(&mut self, folder: Option<TableFolder>) -> Result<(), OptionError> {
        if folder.is_none() && self.option_tables.is_none() {
            return Ok(());
        }
        self.option_tables = folder;
        self.tablebase = None;
        self.choose_evaluator();
        self.chosen_tables()?;
        Ok(())
    }

    /// Gives the engine the chosen file's evaluator, or the built-in one if that file is for another game.
    fn choose_evaluator(&mut self) {
        self.eval_warning = None;
        self.tablebase = self.chosen_tables().unwrap_or_else(|error| {
            self.eval_warning = Some(error.into());
            None
        });
        let evaluator = self.chosen_evaluator().unwrap_or_else(|error| {
            self.eval_warning = Some(error.into());
            AnyEvaluator::built_in(&self.game().variant)
        });
        self.engine().set_evaluator(&evaluator.with_tables(self.tablebase.clone()));
    }

    fn chosen_evaluator(&self) -> Result<AnyEvaluator, EvalFileError> {
        evaluator_for(&self.game().variant, self.option_eval_file.as_ref().or(self.command_line_eval_file.as_ref()))
    }

    fn chosen_tables(&self) -> Result<Option<Arc<Tablebase>>, TableFolderError> {
        let variant = &self.game().variant;
        if self.tablebase.as_ref().is_some_and(|tablebase| tablebase.is_for(variant)) {
            return Ok(self.tablebase.clone());
        }
        let folder = self.option_tables.as_ref().or(self.command_line_tables.as_ref());
        match folder.map(|folder| folder.tablebase(variant)).transpose() {
            Err(error) if error.is_absence() => Ok(None),
            result => result,
        }
    }

    /// Sets up the start of a game. After an error the game is as it was.
    pub fn choose_game(&mut self, name: &str) -> Result<(), VariantError> {
        self.wanted_game = name.into();
        self.load(name)
    }

    /// Compiles the game again, after a change to the catalogue or to castling.
    pub fn reload(&mut self) -> Result<(), VariantError> {
        self.load(&self.wanted_game.clone()).or_else(|_| self.load(&self.game().variant.name()))
    }

    /// Takes up a sitting again, after a reload has replaced it.
    pub fn restore(&mut self, sitting: Sitting) {
        self.sitting = sitting;
        let has_its_evaluator = self.engine().evaluator().is_for(&self.game().variant);
        if !has_its_evaluator {
            self.choose_evaluator();
        }
    }

    fn load(&mut self, name: &str) -> Result<(), VariantError> {
        let game = Game::new(self.catalogue.load(name, self.is_chess960)?);
        self.sitting = Sitting::new(game, Vec::new());
        self.choose_evaluator();
        Ok(())
    }
}
