//! The games that are open.

use super::{Reply, Service, lock};
use hensoku_play::browser::{KeptRoom, Setup};
use lru::LruCache;
use serde::Serialize;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

/// So many games stay in memory. The others are read again when they are asked for.
pub const MAX_ROOMS: NonZeroUsize = NonZeroUsize::new(32).unwrap();

pub type SharedRoom = Arc<Mutex<KeptRoom>>;
pub type Rooms = LruCache<String, SharedRoom>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    id: String,
    /// It is a PGN of several games.
    is_list: bool,
    /// About the FEN or the PGN.
    warnings: Vec<String>,
}

impl Service {
    pub(super) fn open(&self, setup: Setup) -> Reply<Opened> {
        let id = format!("{:032x}", rand::random::<u128>());
        let mut warnings = Vec::new();
        if let Some(pgn) = setup.list() {
            self.store.add_list(&id, pgn)?;
            return Ok(Opened { id, is_list: true, warnings });
        }
        let room = setup.open(&self.catalogue(), self.random(), &mut warnings)?;
        let room = self.store.add_room(&id, room)?;
        hold(&mut lock(&self.rooms), &id, room);
        Ok(Opened { id, is_list: false, warnings })
    }

    /// Works on a room under its lock. A flag that has fallen since the last request ends the game first.
    pub(super) fn in_room<T>(&self, id: &str, work: impl FnOnce(&mut KeptRoom) -> Reply<T>) -> Reply<T> {
        let shared = self.room(id)?;
        let mut kept = lock(&shared);
        kept.room.call_flag();
        kept.save();
        work(&mut kept)
    }

    /// The rooms stay locked while a file is read, so that no game is ever open twice.
    pub(super) fn room(&self, id: &str) -> Reply<SharedRoom> {
        let mut rooms = lock(&self.rooms);
        if let Some(room) = rooms.get(id).filter(|room| !lock(room).is_stale()) {
            return Ok(room.clone());
        }
        Ok(hold(&mut rooms, id, self.store.room(id, &self.catalogue(), self.random())?))
    }

    pub(super) fn remove(&self, id: &str) -> Reply<()> {
        let mut rooms = lock(&self.rooms);
        if let Some(room) = rooms.pop(id) {
            lock(&room).room.searcher.stop_all();
        }
        Ok(self.store.remove(id)?)
    }
}

/// Stops the searches of the room whose place it takes.
pub fn hold(rooms: &mut Rooms, id: &str, room: KeptRoom) -> SharedRoom {
    let room = Arc::new(Mutex::new(room));
    if let Some((_, old)) = rooms.push(id.into(), room.clone()) {
        lock(&old).room.searcher.stop_all();
    }
    room
}
