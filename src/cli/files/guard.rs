//! Checks that keep a command from destroying its input, or an earlier result.

use hensoku_play::files::FileError;
use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("writing to {} would destroy {}", .output.display(), .in_use.display())]
pub struct WouldOverwrite {
    output: PathBuf,
    in_use: PathBuf,
}

/// Why a command cannot start on a file.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    WouldOverwrite(#[from] WouldOverwrite),
    #[error("{} has no {noun}", .path.display())]
    Empty { path: PathBuf, noun: &'static str },
}

/// Refuses to write to a file that is read or written already, under whatever name.
pub fn ensure_distinct(output: &Path, in_use: &[&Path]) -> Result<(), WouldOverwrite> {
    if !output.is_file() {
        return Ok(());
    }

    for &other in in_use {
        if same_file::is_same_file(output, other).unwrap_or(false) {
            return Err(WouldOverwrite { output: output.into(), in_use: other.into() });
        }
    }
    Ok(())
}

/// Creates or truncates a file, unless it is in use.
pub fn create(path: &Path, in_use: &[&Path]) -> Result<File, OpenError> {
    ensure_distinct(path, in_use)?;
    Ok(File::create(path).map_err(FileError::to("write", path))?)
}

/// Reads the first item at once, so that an empty or unreadable file is refused before an earlier result is replaced.
/// `noun` is what the message calls an item.
pub fn non_empty<T>(
    noun: &'static str,
    path: &Path,
    mut items: impl Iterator<Item = Result<T, FileError>>,
) -> Result<impl Iterator<Item = Result<T, FileError>>, OpenError> {
    let Some(first) = items.next().transpose()? else {
        return Err(OpenError::Empty { path: path.into(), noun });
    };
    Ok(std::iter::once(Ok(first)).chain(items))
}
