//! Results that are written as they come.

use super::guard::{OpenError, ensure_distinct};
use hensoku_play::files::{Draft, FileError, append_whole, head_of, is_stream};
use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A file or standard output, which takes items one at a time.
pub struct Output {
    destination: Destination,
    /// Whether the items make up a JSON array that has yet to be ended.
    is_array_open: bool,
    is_empty: bool,
}

enum Destination {
    Stdout,
    /// It has whole items at any moment.
    File(PathBuf),
    Draft {
        draft: Draft,
        path: PathBuf,
    },
}

impl Output {
    /// Without a path, this is standard output. A path must not name one of the `inputs`. Its file is emptied at once.
    pub fn open(path: Option<&Path>, inputs: &[&Path], is_json: bool) -> Result<Self, OpenError> {
        let Some(path) = path else { return Ok(Self::new(Destination::Stdout, is_json)) };
        ensure_distinct(path, inputs)?;
        if is_stream(path) {
            return Self::through_draft(path, is_json);
        }
        File::create(path).map_err(FileError::to("write", path))?;
        Ok(Self::new(Destination::File(path.into()), is_json))
    }

    /// Like [`Self::open`], but what a file holds stays there until [`Self::close`].
    pub fn replacing(path: Option<&Path>, is_json: bool) -> Result<Self, OpenError> {
        match path {
            Some(path) if !head_of(path)?.is_empty() => Self::through_draft(path, is_json),
            _ => Self::open(path, &[], is_json),
        }
    }

    fn through_draft(path: &Path, is_json: bool) -> Result<Self, OpenError> {
        let draft = Draft::open(path).map_err(FileError::to("write", path))?;
        Ok(Self::new(Destination::Draft { draft, path: path.into() }, is_json))
    }

    fn new(destination: Destination, is_json: bool) -> Self {
        Self { destination, is_array_open: is_json, is_empty: true }
    }

    pub fn add(&mut self, item: impl Display) -> Result<(), FileError> {
        self.write_line(format!("{}{item}", self.prefix()))?;
        self.is_empty = false;
        Ok(())
    }

    /// Ends the array, if there is one. An earlier result gives way, unless there is no item to take its place.
    pub fn close(mut self) -> Result<(), FileError> {
        self.end_array()?;
        match self.take_draft() {
            Some((draft, path)) => draft.commit().map_err(FileError::to("write", &path)),
            None => Ok(()),
        }
    }

    /// Ends without replacing an earlier result. Returns where the items are, if they had to be kept beside one.
    pub fn set_aside(mut self) -> Result<Option<PathBuf>, FileError> {
        self.end_array()?;
        match self.take_draft() {
            Some((draft, path)) => draft.keep().map_err(FileError::to("write", &path)),
            None => Ok(None),
        }
    }

    /// The draft and its file, if it has any items.
    fn take_draft(&mut self) -> Option<(Draft, PathBuf)> {
        match std::mem::replace(&mut self.destination, Destination::Stdout) {
            Destination::Draft { draft, path } if !self.is_empty => Some((draft, path)),
            _ => None,
        }
    }

    fn end_array(&mut self) -> Result<(), FileError> {
        if !std::mem::take(&mut self.is_array_open) {
            return Ok(());
        }
        let end = if self.is_empty { "[]" } else { "]" };
        self.write_line(end.into())
    }

    /// What comes before the next item.
    fn prefix(&self) -> &'static str {
        if !self.is_array_open {
            return "";
        }
        if self.is_empty { "[" } else { "," }
    }

    fn write_line(&mut self, line: String) -> Result<(), FileError> {
        match &self.destination {
            Destination::Stdout => hensoku_play::output::write_line(line),
            Destination::File(path) => {
                append_whole(path, (line + "\n").as_bytes()).map_err(FileError::to("write", path))?;
            }
            Destination::Draft { draft, path } => {
                let written = draft.file().write_all((line + "\n").as_bytes()).map_err(FileError::to("write", path));
                if written.is_err() {
                    // A draft with half an item is not worth keeping.
                    self.is_array_open = false;
                    self.is_empty = true;
                }
                written?;
            }
        }
        Ok(())
    }
}

/// The items before a failure can still be read as JSON.
impl Drop for Output {
    fn drop(&mut self) {
        if !self.is_empty {
            // The first failure is the one to report.
            let _ = self.end_array();
        }
    }
}
