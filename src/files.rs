//! What every reader and writer of files needs.

use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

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

/// Each line with its line break, if it has one. A line of so many `megabytes` is an error of the kind `FileTooLarge`.
pub fn bounded_lines(mut input: impl BufRead, megabytes: usize) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        match input.by_ref().take((megabytes << 20) as u64).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(length) if length == megabytes << 20 => {
                Some(Err(io::Error::new(ErrorKind::FileTooLarge, format!("a line has at most {megabytes} MB"))))
            }
            read => Some(read.map(|_| line)),
        }
    })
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
