//! All that the server holds, each part with its bound.

use super::engine_pool::EnginePool;
use super::error::ServerError;
use super::lock;
use hensoku_core::Random;
use hensoku_core::variant::Catalogue;
use hensoku_play::browser::{self, KeptRoom, Picture, Setup, Store};
use lru::LruCache;
use rand::SeedableRng;
use serde::Serialize;
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

/// So many games stay in memory. The others are read again when they are asked for.
const MAX_ROOMS: NonZeroUsize = NonZeroUsize::new(32).unwrap();

pub type SharedRoom = Arc<Mutex<KeptRoom>>;

pub struct Lobby {
    pub catalogue: Catalogue,
    pub store: Store,
    pub engines: Arc<EnginePool>,
    /// By the names in the catalogue.
    pictures: Mutex<HashMap<String, Arc<Picture>>>,
    rooms: Mutex<LruCache<String, SharedRoom>>,
    seed: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    id: String,
    /// It is a PGN of several games.
    is_list: bool,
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
    pub fn new(catalogue: Catalogue, store: Store, seed: Option<u64>) -> Self {
        Self {
            catalogue,
            store,
            engines: Arc::new(EnginePool::new()),
            pictures: Mutex::default(),
            rooms: Mutex::new(LruCache::new(MAX_ROOMS)),
            seed,
        }
    }

    pub fn random(&self) -> Random {
        Random::seed_from_u64(self.seed.unwrap_or_else(rand::random))
    }

    pub fn open(&self, setup: Setup) -> Result<Opened, ServerError> {
        let id = format!("{:032x}", rand::random::<u128>());
        let mut warnings = Vec::new();
        if let Some(pgn) = setup.list() {
            self.store.add_list(&id, pgn)?;
            return Ok(Opened { id, is_list: true, warnings });
        }
        let room = setup.open(&self.catalogue, self.random(), &mut warnings)?;
        let room = self.store.add_room(&id, room)?;
        hold(&mut lock(&self.rooms), &id, room);
        Ok(Opened { id, is_list: false, warnings })
    }

    /// The rooms stay locked while a file is read, so that no game is ever open twice.
    pub fn room(&self, id: &str) -> Result<SharedRoom, ServerError> {
        let mut rooms = lock(&self.rooms);
        if let Some(room) = rooms.get(id).filter(|room| !lock(room).is_stale()) {
            return Ok(room.clone());
        }
        Ok(hold(&mut rooms, id, self.store.room(id, self.random())?))
    }

    pub fn remove(&self, id: &str) -> Result<(), ServerError> {
        let mut rooms = lock(&self.rooms);
        if let Some(room) = rooms.pop(id) {
            lock(&room).room.searcher.stop_all();
        }
        Ok(self.store.remove(id)?)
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

/// Stops the searches of the room whose place it takes.
fn hold(rooms: &mut LruCache<String, SharedRoom>, id: &str, room: KeptRoom) -> SharedRoom {
    let room = Arc::new(Mutex::new(room));
    if let Some((_, old)) = rooms.push(id.into(), room.clone()) {
        lock(&old).room.searcher.stop_all();
    }
    room
}
