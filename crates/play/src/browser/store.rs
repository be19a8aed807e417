//! The games that are kept: a JSON file for each, and each list of games as the PGN that it came as.

use super::list::{self, Entry};
use super::saved::{Heading, SavedGame};
use super::storage::{GAMES, Storage};
use super::{ActionError, JudgedTurn, Room, StoreError};
use crate::files::FileError;
use hensoku_core::Random;
use hensoku_core::variant::Catalogue;
use std::sync::Arc;
use std::time::Duration;

const GAME: &str = "json";
const LIST: &str = "pgn";
const MAX_ID_LENGTH: usize = 64;

/// A game of a list has the list's id, a hyphen and its number. It gets a file of its own once it is changed.
pub struct Store {
    storage: Arc<dyn Storage>,
}

/// A room, and what is known of its file.
pub struct KeptRoom {
    pub room: Room,
    storage: Arc<dyn Storage>,
    name: String,
    /// What the room was when it was last read or written.
    text: String,
    version: Option<u64>,
    modified: Option<Duration>,
}

impl Store {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self { storage }
    }

    pub fn add_room(&self, id: &str, room: Room) -> Result<KeptRoom, StoreError> {
        let mut kept = self.kept(room, file_name(id, GAME)?, String::new(), None);
        kept.write()?;
        Ok(kept)
    }

    pub fn add_list(&self, id: &str, pgn: &str) -> Result<(), StoreError> {
        Ok(self.storage.write(&file_name(id, LIST)?, pgn)?)
    }

    pub fn room(&self, id: &str, catalogue: &Catalogue, random: Random) -> Result<KeptRoom, StoreError> {
        let name = file_name(id, GAME)?;
        let modified = self.storage.modified(&name);
        if let Some(time) = modified {
            let text = self.read(&name)?;
            let mut room = SavedGame::parse(&text, &self.storage.path(&name))?.into_room(catalogue, random)?;
            // A page may show the game as it was before another tab or server wrote it, so no version may come again.
            room.version = time.as_micros() as u64;
            return Ok(self.kept(room, name, text, modified));
        }

        let (list_id, number) = id.split_once('-').ok_or(StoreError::NoSuchGame)?;
        let pgn = self.read(&file_name(list_id, LIST)?)?;
        let game = list::games(&pgn).find(|game| game.number.to_string() == number).ok_or(StoreError::NoSuchGame)?;
        let room = Room::from_pgn(game, catalogue, random)?;
        let text = SavedGame::of(&room).to_json();
        Ok(self.kept(room, name, text, modified))
    }

    /// The games and the lists, from the last changed. No game is compiled.
    pub fn entries(&self) -> Result<Vec<Entry>, StoreError> {
        let mut names = self.storage.names(GAMES)?;
        names.sort_by_cached_key(|name| std::cmp::Reverse(self.storage.modified(name)));
        Ok(names.iter().filter_map(|name| self.entry_of(name)).collect())
    }

    pub fn entries_in(&self, list_id: &str) -> Result<Vec<Entry>, StoreError> {
        let pgn = self.read(&file_name(list_id, LIST)?)?;
        let mut entries = Vec::new();
        for game in list::games(&pgn) {
            let id = format!("{list_id}-{}", game.number);
            let changed = self.entry_of(&file_name(&id, GAME)?);
            entries.push(changed.unwrap_or_else(|| Entry::new(id, Heading::of_text(&game))));
        }
        Ok(entries)
    }

    /// A list as it came, but for the games that have been changed.
    pub fn pgn_of(&self, list_id: &str, catalogue: &Catalogue, random: &Random) -> Result<String, StoreError> {
        let pgn = self.read(&file_name(list_id, LIST)?)?;
        let mut changed = Vec::new();
        for game in list::games(&pgn) {
            let id = format!("{list_id}-{}", game.number);
            if self.has(&file_name(&id, GAME)?) {
                changed.push((game.number, self.room(&id, catalogue, random.clone())?.room.pgn()?));
            }
        }
        Ok(list::with_changes(&pgn, &changed))
    }

    /// Moves a game or a list to where it is not listed.
    pub fn remove(&self, id: &str) -> Result<(), StoreError> {
        let name = [file_name(id, GAME)?, file_name(id, LIST)?].into_iter().find(|name| self.has(name));
        Ok(self.storage.remove(&name.ok_or(StoreError::NoSuchGame)?)?)
    }

    fn kept(&self, room: Room, name: String, text: String, modified: Option<Duration>) -> KeptRoom {
        KeptRoom { room, storage: self.storage.clone(), name, text, version: None, modified }
    }

    fn has(&self, name: &str) -> bool {
        self.storage.modified(name).is_some()
    }

    fn read(&self, name: &str) -> Result<String, StoreError> {
        if !self.has(name) {
            return Err(StoreError::NoSuchGame);
        }
        Ok(self.storage.read(name)?)
    }

    /// A file that cannot be read is listed with its fault.
    fn entry_of(&self, name: &str) -> Option<Entry> {
        let (id, extension) = name.strip_prefix(GAMES)?.strip_prefix('/')?.rsplit_once('.')?;
        if !is_id(id) || ![GAME, LIST].contains(&extension) {
            return None;
        }
        let changed = self.storage.modified(name)?.as_secs();

        let entry = self.read(name).and_then(|text| match extension {
            LIST => Ok(Entry::of_list(id.into(), &text)),
            _ => Ok(Entry::new(id.into(), SavedGame::parse(&text, &self.storage.path(name))?.heading)),
        });
        let mut entry = entry.unwrap_or_else(|error| Entry::of_fault(id.into(), &error));
        entry.changed = Some(changed);
        Some(entry)
    }
}

impl KeptRoom {
    /// Whether something else has changed the file, such as a second server.
    pub fn is_stale(&self) -> bool {
        self.storage.modified(&self.name) != self.modified
    }

    /// Writes the room if it has changed. Play goes on after a failure, and each scene tells of it.
    pub fn save(&mut self) {
        self.room.save_fault = self.write().err().map(|error| error.to_string());
    }

    /// A review is no change to the game, so no search stops and no scene goes stale.
    pub fn keep_judged_turn(&mut self, turn: JudgedTurn) -> Result<(), ActionError> {
        self.room.add_judged_turn(turn)?;
        self.version = None;
        self.save();
        Ok(())
    }

    fn write(&mut self) -> Result<(), FileError> {
        if self.version == Some(self.room.version) {
            return Ok(());
        }
        let text = SavedGame::of(&self.room).to_json();
        if text != self.text {
            self.storage.write(&self.name, &text)?;
            self.modified = self.storage.modified(&self.name);
            self.text = text;
        }
        self.version = Some(self.room.version);
        Ok(())
    }
}

fn file_name(id: &str, extension: &str) -> Result<String, StoreError> {
    if !is_id(id) {
        return Err(StoreError::NoSuchGame);
    }
    Ok(format!("{GAMES}/{id}.{extension}"))
}

/// An id comes from a request, so it may not lead out of the folder.
fn is_id(id: &str) -> bool {
    (1..=MAX_ID_LENGTH).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}
