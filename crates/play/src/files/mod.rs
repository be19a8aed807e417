//! What every reader and writer of files needs.

mod draft;
mod pgn;
mod tables;
mod variants;
mod weights;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use draft::{Draft, append_whole, is_stream, replace_file};
pub use pgn::{append_game, ensure_pgn_or_absent, games_in, positions_in, tags_for};
pub use tables::{TableFolder, TableFolderError, read_table};
pub use variants::{catalogue_with, variant_files};
pub use weights::{EvalFile, EvalFileError, evaluator_for, read_weights, write_weights};

/// So much of a file is enough to tell its kind.
const HEAD_BYTES: u64 = 64 * 1024;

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

    pub fn cause(&self) -> &io::Error {
        &self.cause
    }

    pub fn kind(&self) -> io::ErrorKind {
        self.cause.kind()
    }
}

/// The start of what a path holds, which is nothing for a missing file or a stream.
pub fn head_of(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut head = Vec::new();
    if path.exists() && !is_stream(path) {
        let unreadable = FileError::to("read", path);
        File::open(path).map_err(&unreadable)?.take(HEAD_BYTES).read_to_end(&mut head).map_err(&unreadable)?;
    }
    Ok(head)
}

/// Where a file's new contents can wait until they are whole. No file has that name yet.
pub fn draft_of(path: &Path) -> PathBuf {
    let mut draft = path.with_added_extension("draft");
    while draft.exists() {
        draft.add_extension("draft");
    }
    draft
}
