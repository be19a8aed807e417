//! All that the server holds, each part with its bound.

use super::engines::Engines;
use super::fault::{Answer, Fault};
use super::gallery::Gallery;
use super::lock;
use super::setup::Setup;
use super::table::Table;
use axum::http::StatusCode;
use hensoku_core::variant::Catalogue;
use lru::LruCache;
use serde_json::{Value, json};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

/// One more game puts out the one that has been left alone longest.
const MAX_TABLES: NonZeroUsize = NonZeroUsize::new(32).unwrap();

pub struct Lobby {
    pub catalogue: Catalogue,
    pub gallery: Gallery,
    pub engines: Arc<Engines>,
    tables: Mutex<LruCache<String, Arc<Mutex<Table>>>>,
    seed: Option<u64>,
}

impl Lobby {
    pub fn new(catalogue: Catalogue, seed: Option<u64>) -> Self {
        let (engines, tables) = (Arc::new(Engines::new()), LruCache::new(MAX_TABLES).into());
        Self { catalogue, gallery: Gallery::default(), engines, tables, seed }
    }

    /// Returns the new table's id, which nobody can guess, and the warnings about its FEN.
    pub fn open(&self, setup: Setup) -> Answer<Value> {
        let (table, warnings) = setup.table(&self.catalogue, self.seed)?;
        let id = format!("{:032x}", rand::random::<u128>());
        let oldest = lock(&self.tables).push(id.clone(), Arc::new(Mutex::new(table)));
        oldest.iter().for_each(|(_, table)| lock(table).searches.stop_all());
        Ok(json!({ "id": id, "warnings": warnings }))
    }

    pub fn table(&self, id: &str) -> Answer<Arc<Mutex<Table>>> {
        lock(&self.tables).get(id).cloned().ok_or_else(|| {
            let cause = format!("there is no such game; the server keeps its last {MAX_TABLES}, until it is stopped");
            Fault(StatusCode::NOT_FOUND, cause)
        })
    }

    /// How many games it holds, and how many searches run.
    pub fn load(&self) -> Value {
        json!({ "tables": lock(&self.tables).len(), "searches": self.engines.busy() })
    }
}
