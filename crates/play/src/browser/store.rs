//! The games on disk: a JSON file for each, and each list of games as the PGN that it came as.

use super::list::{self, Entry};
use super::saved::{Heading, SavedGame};
use super::{Room, StoreError};
use crate::files::{FileError, replace_file};
use etcetera::BaseStrategy;
use hensoku_core::Random;
use hensoku_core::variant::Catalogue;
use std::fs::{self, DirBuilder};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

const GAME: &str = "json";
const LIST: &str = "pgn";
const REMOVED_FOLDER: &str = "removed";
const MAX_ID_LENGTH: usize = 64;

/// A game of a list has the list's id, a hyphen and its number. It gets a file of its own once it is changed.
pub struct Store {
    folder: PathBuf,
    catalogue: Catalogue,
}

/// A room, and what is known of its file.
pub struct KeptRoom {
    pub room: Room,
    path: PathBuf,
    /// What the room was when it was last read or written.
    text: String,
    version: Option<u64>,
    modified: Option<SystemTime>,
}

pub fn default_data_folder() -> Result<PathBuf, etcetera::HomeDirError> {
    Ok(etcetera::choose_base_strategy()?.data_dir().join("hensoku"))
}

impl Store {
    /// Makes the folder for the games, which only its owner can read.
    pub fn open(data_folder: &Path, catalogue: Catalogue) -> Result<Self, FileError> {
        let folder = data_folder.join("games");
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).map_err(FileError::to("make", &folder))?;
        tempfile::tempfile_in(&folder).map_err(FileError::to("write in", &folder))?;
        Ok(Self { folder, catalogue })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn add_room(&self, id: &str, room: Room) -> Result<KeptRoom, StoreError> {
        let mut kept =
            KeptRoom { room, path: self.path(id, GAME)?, text: String::new(), version: None, modified: None };
        kept.write()?;
        Ok(kept)
    }

    pub fn add_list(&self, id: &str, pgn: &str) -> Result<(), StoreError> {
        Ok(replace_file(&self.path(id, LIST)?, pgn.as_bytes())?)
    }

    pub fn room(&self, id: &str, random: Random) -> Result<KeptRoom, StoreError> {
        let path = self.path(id, GAME)?;
        let modified = modified(&path);
        if modified.is_some() {
            let text = read(&path)?;
            let room = SavedGame::parse(&text, &path)?.into_room(&self.catalogue, random)?;
            return Ok(KeptRoom { room, path, text, version: None, modified });
        }

        let (list_id, number) = id.split_once('-').ok_or(StoreError::NoSuchGame)?;
        let pgn = read(&self.path(list_id, LIST)?)?;
        let game = list::games(&pgn).find(|game| game.number.to_string() == number).ok_or(StoreError::NoSuchGame)?;
        let room = Room::from_pgn(game, &self.catalogue, random)?;
        Ok(KeptRoom { text: SavedGame::of(&room).to_json(), room, path, version: None, modified })
    }

    /// The games and the lists, from the last changed. No game is compiled.
    pub fn entries(&self) -> Result<Vec<Entry>, StoreError> {
        let files = fs::read_dir(&self.folder).map_err(FileError::to("read", &self.folder))?;
        let mut paths: Vec<PathBuf> = files.flatten().map(|file| file.path()).collect();
        paths.sort_by_cached_key(|path| std::cmp::Reverse(modified(path)));
        Ok(paths.iter().filter_map(|path| entry_of(path)).collect())
    }

    pub fn entries_in(&self, list_id: &str) -> Result<Vec<Entry>, StoreError> {
        let pgn = read(&self.path(list_id, LIST)?)?;
        let mut entries = Vec::new();
        for game in list::games(&pgn) {
            let id = format!("{list_id}-{}", game.number);
            let changed = entry_of(&self.path(&id, GAME)?);
            entries.push(changed.unwrap_or_else(|| Entry::new(id, Heading::of_text(&game))));
        }
        Ok(entries)
    }

    /// A list as it came, but for the games that have been changed.
    pub fn pgn_of(&self, list_id: &str, random: &Random) -> Result<String, StoreError> {
        let pgn = read(&self.path(list_id, LIST)?)?;
        let mut changed = Vec::new();
        for game in list::games(&pgn) {
            let id = format!("{list_id}-{}", game.number);
            if self.path(&id, GAME)?.exists() {
                changed.push((game.number, self.room(&id, random.clone())?.room.pgn()?));
            }
        }
        Ok(list::with_changes(&pgn, &changed))
    }

    /// Moves a game or a list to a folder that is not listed.
    pub fn remove(&self, id: &str) -> Result<(), StoreError> {
        let path = [self.path(id, GAME)?, self.path(id, LIST)?].into_iter().find(|path| path.exists());
        let path = path.ok_or(StoreError::NoSuchGame)?;
        let folder = self.folder.join(REMOVED_FOLDER);
        fs::create_dir_all(&folder).map_err(FileError::to("make", &folder))?;
        fs::rename(&path, folder.join(path.file_name().unwrap_or_default())).map_err(FileError::to("move", &path))?;
        Ok(())
    }

    fn path(&self, id: &str, extension: &str) -> Result<PathBuf, StoreError> {
        if !is_id(id) {
            return Err(StoreError::NoSuchGame);
        }
        Ok(self.folder.join(id).with_extension(extension))
    }
}

impl KeptRoom {
    /// Whether something else has changed the file, such as a second server.
    pub fn is_stale(&self) -> bool {
        modified(&self.path) != self.modified
    }

    /// Writes the room if it has changed. Play goes on after a failure, and each scene tells of it.
    pub fn save(&mut self) {
        self.room.save_fault = self.write().err().map(|error| error.to_string());
    }

    fn write(&mut self) -> Result<(), FileError> {
        if self.version == Some(self.room.version) {
            return Ok(());
        }
        let text = SavedGame::of(&self.room).to_json();
        if text != self.text {
            replace_file(&self.path, text.as_bytes())?;
            self.modified = modified(&self.path);
            self.text = text;
        }
        self.version = Some(self.room.version);
        Ok(())
    }
}

/// An id comes from a request, so it may not lead out of the folder.
fn is_id(id: &str) -> bool {
    (1..=MAX_ID_LENGTH).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

fn read(path: &Path) -> Result<String, StoreError> {
    if !path.exists() {
        return Err(StoreError::NoSuchGame);
    }
    Ok(fs::read_to_string(path).map_err(FileError::to("read", path))?)
}

/// A file that cannot be read is listed with its fault.
fn entry_of(path: &Path) -> Option<Entry> {
    let id = path.file_stem()?.to_str().filter(|id| is_id(id))?;
    let extension = path.extension()?.to_str().filter(|extension| [GAME, LIST].contains(extension))?;
    let changed = modified(path)?.duration_since(UNIX_EPOCH).ok().map(|age| age.as_secs());

    let entry = read(path).and_then(|text| match extension {
        LIST => Ok(Entry::of_list(id.into(), &text)),
        _ => Ok(Entry::new(id.into(), SavedGame::parse(&text, path)?.heading)),
    });
    let mut entry = entry.unwrap_or_else(|error| Entry::of_fault(id.into(), &error));
    entry.changed = changed;
    Some(entry)
}
