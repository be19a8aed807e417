//! What every reader and writer of files needs.

mod pgn;
mod variants;
mod weights;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use pgn::{append_game, games_in, positions_in, tags_for};
pub use variants::catalogue_with;
pub use weights::{EvalFile, EvalFileError, evaluator_for, read_weights, write_weights};

/// An I/O error, with the file and what was being done to it.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {path}: {cause}")]
pub struct FileError {
    verb: &'static str,
    path: String,
    cause: io::Error,
}

impl FileError {
    /// For `map_err`, as in `FileError::to("read", path)`.
    pub fn to(verb: &'static str, path: &Path) -> impl Fn(io::Error) -> Self + use<> {
        let path = path.display().to_string();
        move |cause| Self { verb, path: path.clone(), cause }
    }
}

/// Gives a file new contents in one step, so whatever stops this leaves the old file whole.
pub fn replace_file(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    write_through_draft(path, contents).map_err(FileError::to("write", path))
}

fn write_through_draft(path: &Path, contents: &[u8]) -> io::Result<()> {
    let draft = draft_of(path);
    let mut file = File::create(&draft)?;
    file.write_all(contents)?;
    file.sync_all()?;
    std::fs::rename(&draft, path)
}

/// Where a file's new contents wait until they are whole.
pub fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("draft")
}
