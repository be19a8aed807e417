//! All that the server holds, each part with its bound.

use super::engine_pool::EnginePool;
use super::error::ServerError;
use super::lock;
use hensoku_core::variant::Catalogue;
use hensoku_play::browser::{self, Picture, Room, Setup};
use lru::LruCache;
use serde::Serialize;
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

/// One more game puts out the one that has been left alone longest.
pub const MAX_ROOMS: NonZeroUsize = NonZeroUsize::new(32).unwrap();

pub type SharedRoom = Arc<Mutex<Room>>;

pub struct Lobby {
    pub catalogue: Catalogue,
    pub engines: Arc<EnginePool>,
    /// By the names in the catalogue.
    pictures: Mutex<HashMap<String, Arc<Picture>>>,
    rooms: Mutex<LruCache<String, SharedRoom>>,
    seed: Option<u64>,
}

#[derive(Serialize)]
pub struct OpenedRoom {
    /// Nobody can guess it.
    id: String,
    /// About the FEN or the PGN.
    warnings: Vec<String>,
}

/// How many games the server holds, and how many searches run.
#[derive(Serialize)]
pub struct Load {
    tables: usize,
    searches: usize,
}

impl Lobby {
    pub fn new(catalogue: Catalogue, seed: Option<u64>) -> Self {
        Self {
            catalogue,
            engines: Arc::new(EnginePool::new()),
            pictures: Mutex::default(),
            rooms: Mutex::new(LruCache::new(MAX_ROOMS)),
            seed,
        }
    }

    pub fn open(&self, setup: Setup) -> Result<OpenedRoom, ServerError> {
        let mut warnings = Vec::new();
        let room = setup.open(&self.catalogue, self.seed, &mut warnings)?;
        let id = format!("{:032x}", rand::random::<u128>());

        let evicted = lock(&self.rooms).push(id.clone(), Arc::new(Mutex::new(room)));
        if let Some((_, room)) = evicted {
            lock(&room).searcher.stop_all();
        }
        Ok(OpenedRoom { id, warnings })
    }

    pub fn room(&self, id: &str) -> Result<SharedRoom, ServerError> {
        lock(&self.rooms).get(id).cloned().ok_or(ServerError::NoSuchRoom)
    }

    /// A game's picture, which is made when it is first asked for.
    pub fn picture(&self, name: &str) -> Result<Arc<Picture>, ServerError> {
        if let Some(picture) = lock(&self.pictures).get(name) {
            return Ok(picture.clone());
        }
        let picture = Arc::new(browser::picture(&self.catalogue, name)?);
        lock(&self.pictures).insert(name.into(), picture.clone());
        Ok(picture)
    }

    pub fn load(&self) -> Load {
        Load { tables: lock(&self.rooms).len(), searches: self.engines.busy_count() }
    }
}
