//! What both protocols keep: the engine, the games on offer, and the game in progress.

use super::Refusal;
use crate::record::Record;
use crate::search::{DEFAULT_HASH, Engine};
use crate::variant::{Catalogue, DEFAULT_GAME};
use std::sync::{Arc, Mutex, MutexGuard};

pub struct Session {
    /// A search holds the lock while it runs.
    pub engine: Arc<Mutex<Engine>>,
    pub catalogue: Catalogue,
    pub record: Record,
    /// Castling is as in Chess960, in every game.
    pub shuffled: bool,
    /// The name last asked for. If it was unknown, a later variant file may yet define it.
    wanted: String,
}

impl Session {
    pub fn new(catalogue: Catalogue) -> Result<Self, Refusal> {
        let record = Record::new(catalogue.load(DEFAULT_GAME, false)?);
        let engine = Arc::new(Mutex::new(Engine::new(DEFAULT_HASH)?));
        Ok(Self { engine, catalogue, record, shuffled: false, wanted: DEFAULT_GAME.into() })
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
        self.load(&self.wanted.clone()).or_else(|_| self.load(&self.record.variant.name()))
    }

    fn load(&mut self, name: &str) -> Result<(), Refusal> {
        self.record = Record::new(self.catalogue.load(name, self.shuffled)?);
        self.engine().forget();
        Ok(())
    }
}
