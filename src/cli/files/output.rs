//! Results that are written as they come.

use super::guard::{OpenError, create};
use hensoku_play::files::FileError;
use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A file or standard output, which takes items one at a time.
pub struct Output {
    destination: Destination,
    /// Whether the items make up a JSON array.
    is_json: bool,
    is_empty: bool,
}

enum Destination {
    Stdout,
    File { file: File, path: PathBuf },
}

impl Output {
    /// Without a path, this is standard output. A path must not name one of the `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[&Path], is_json: bool) -> Result<Self, OpenError> {
        let destination = match path {
            Some(path) => Destination::File { file: create(path, inputs)?, path: path.into() },
            None => Destination::Stdout,
        };
        Ok(Self { destination, is_json, is_empty: true })
    }

    pub fn add(&mut self, item: impl Display) -> Result<(), FileError> {
        let line = format!("{}{item}", self.prefix());
        self.is_empty = false;
        self.write_line(line)
    }

    /// Ends the array, if there is one.
    pub fn close(mut self) -> Result<(), FileError> {
        if !self.is_json {
            return Ok(());
        }
        let end = if self.is_empty { "[]" } else { "]" };
        self.write_line(end.into())
    }

    /// What comes before the next item.
    fn prefix(&self) -> &'static str {
        if !self.is_json {
            return "";
        }
        if self.is_empty { "[" } else { "," }
    }

    fn write_line(&mut self, line: String) -> Result<(), FileError> {
        match &mut self.destination {
            Destination::Stdout => hensoku_play::output::write_line(line),
            Destination::File { file, path } => {
                file.write_all((line + "\n").as_bytes()).map_err(FileError::to("write", path))?;
            }
        }
        Ok(())
    }
}
