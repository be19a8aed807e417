//! Where the board keeps its files.

use crate::files::{FileError, replace_file};
use std::fs::{self, DirBuilder};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

/// The folder of games and of lists of games.
pub const GAMES: &str = "games";
/// The folder of variant files.
pub const VARIANTS: &str = "variants";

const REMOVED: &str = "removed";

/// Texts under names such as `games/1f.json`. Others may change them at any time, such as a second server or tab.
/// A name is not checked here, so the caller has to check any part of it that comes from a request.
pub trait Storage: Send + Sync {
    /// The names in a folder, each with the folder before it, in no set order.
    fn names(&self, folder: &str) -> Result<Vec<String>, FileError>;

    /// When a file was last written, since 1970. There is no time for a file that is not there.
    fn modified(&self, name: &str) -> Option<Duration>;

    fn read(&self, name: &str) -> Result<String, FileError>;

    /// After a failure the file is as it was.
    fn write(&self, name: &str, text: &str) -> Result<(), FileError>;

    /// Moves a file to where it is not listed.
    fn remove(&self, name: &str) -> Result<(), FileError>;

    /// What a message calls a file.
    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }
}

/// A folder on disk.
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// Fails at once if games cannot be kept there.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let games = path.join(GAMES);
        make_private_folder(&games)?;
        tempfile::tempfile_in(&games).map_err(FileError::to("write in", &games))?;
        Ok(Self(path.into()))
    }
}

impl Storage for DataFolder {
    fn names(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let path = self.path(folder);
        let files = match fs::read_dir(&path) {
            Ok(files) => files,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(FileError::to("read", &path)(error)),
        };
        let names = files.flatten().filter_map(|file| file.file_name().into_string().ok());
        Ok(names.map(|name| format!("{folder}/{name}")).collect())
    }

    fn modified(&self, name: &str) -> Option<Duration> {
        let time = fs::metadata(self.path(name)).and_then(|metadata| metadata.modified()).ok()?;
        Some(time.duration_since(UNIX_EPOCH).unwrap_or_default())
    }

    fn read(&self, name: &str) -> Result<String, FileError> {
        let path = self.path(name);
        fs::read_to_string(&path).map_err(FileError::to("read", &path))
    }

    fn write(&self, name: &str, text: &str) -> Result<(), FileError> {
        let path = self.path(name);
        make_private_folder(path.parent().unwrap_or(&self.0))?;
        replace_file(&path, text.as_bytes())
    }

    fn remove(&self, name: &str) -> Result<(), FileError> {
        let path = self.path(name);
        let removed = path.with_file_name(REMOVED);
        make_private_folder(&removed)?;
        fs::rename(&path, removed.join(path.file_name().unwrap_or_default())).map_err(FileError::to("move", &path))
    }

    fn path(&self, name: &str) -> PathBuf {
        name.split('/').fold(self.0.clone(), |path, part| path.join(part))
    }
}

pub fn default_data_folder() -> Result<PathBuf, etcetera::HomeDirError> {
    use etcetera::BaseStrategy;
    Ok(etcetera::choose_base_strategy()?.data_dir().join("hensoku"))
}

/// Only its owner can read it.
fn make_private_folder(path: &Path) -> Result<(), FileError> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(FileError::to("make", path))
}
