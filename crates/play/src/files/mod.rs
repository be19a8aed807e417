//! What every reader and writer of files needs.

mod pgn;
mod variants;
mod weights;

pub use pgn::{append_game, games_in, positions_in, tags_for};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
pub use variants::catalogue_with;
pub use weights::{EvalFile, EvalFileError, evaluator_for, read_weights, write_weights};

#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {path}: {cause}")]
pub struct FileError {
    verb: &'static str,
    path: String,
    cause: io::Error,
}

impl FileError {
    pub fn to(verb: &'static str, path: &Path) -> impl Fn(io::Error) -> Self + use<> {
        let path = path.display().to_string();
        move |cause| Self { verb, path: path.clone(), cause }
    }
}

/// Gives a file new contents in one step, so whatever stops this leaves the old file whole.
pub fn replace_file(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    let draft = draft_of(path);
    let replace = || {
        let mut file = File::create(&draft)?;
        file.write_all(contents)?;
        file.sync_all()?;
        std::fs::rename(&draft, path)
    };
    replace().map_err(FileError::to("write", path))
}

/// Where a file's new contents wait until they are whole.
pub fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("draft")
}
