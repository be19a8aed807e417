//! Checks that keep a command from destroying its input, or an earlier result.

use hensoku_play::files::FileError;
use same_file::Handle;
use std::io::{self, ErrorKind};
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
    #[error("the output goes to {}, so that would be read without end", .path.display())]
    IsOutput { path: PathBuf },
}

/// Refuses to write to a file that is read or written already, under whatever name.
pub fn ensure_distinct(output: &Path, in_use: &[&Path]) -> Result<(), WouldOverwrite> {
    if !output.is_file() {
        return Ok(());
    }

    for &other in in_use {
        if is_same_file(output, other).unwrap_or(false) {
            return Err(WouldOverwrite { output: output.into(), in_use: other.into() });
        }
    }
    Ok(())
}

/// An input of `-` is whatever standard input comes from.
fn is_same_file(output: &Path, input: &Path) -> io::Result<bool> {
    if input.as_os_str() == "-" {
        return Ok(Handle::from_path(output)? == Handle::stdin()?);
    }
    same_file::is_same_file(output, input)
}

/// Whether standard output goes to an input, as after `>>`.
fn is_standard_output(input: &Path) -> io::Result<bool> {
    let output = Handle::stdout()?;
    if !output.as_file().metadata()?.is_file() {
        return Ok(false);
    }
    if input.as_os_str() == "-" {
        return Ok(output == Handle::stdin()?);
    }
    Ok(input.is_file() && output == Handle::from_path(input)?)
}

/// Reads the first item at once, so that an empty or unreadable file is refused before an earlier result is replaced.
/// `noun` is what the message calls an item.
pub fn non_empty<T>(
    noun: &'static str,
    path: &Path,
    mut items: impl Iterator<Item = Result<T, FileError>>,
) -> Result<impl Iterator<Item = Result<T, FileError>>, OpenError> {
    if is_standard_output(path).unwrap_or(false) {
        return Err(OpenError::IsOutput { path: path.into() });
    }
    match items.next() {
        None => Err(OpenError::Empty { path: path.into(), noun }),
        // A line that is too long spoils only itself.
        Some(Err(error)) if error.kind() != ErrorKind::FileTooLarge => Err(error.into()),
        Some(first) => Ok(std::iter::once(first).chain(items)),
    }
}
