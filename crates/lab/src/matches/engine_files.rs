//! The files that make an engine what it is: its program, and those that its arguments and options name.

use super::EngineConfig;
use hensoku_play::files::FileError;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

impl EngineConfig {
    /// All the files that it is known to use.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.program());
        for argument in &self.command[1..] {
            files.extend(self.files_named(split_flag(argument).1));
        }
        for option in &self.options {
            files.extend(self.files_named(&option.value));
        }
        files
    }

    /// Its part of the tournament's fingerprint. A file stands in it by its content, wherever it lies.
    pub(super) fn identity(&self, contents: &FileContents) -> String {
        let value_identity = |value: &str| contents.identity(&self.files_named(value)).unwrap_or_else(|| value.into());
        let program = contents.identity(self.program().as_slice());

        let mut parts = vec![program.unwrap_or_else(|| self.command[0].clone())];
        for argument in &self.command[1..] {
            let (flag, value) = split_flag(argument);
            parts.push(format!("{flag}={}", value_identity(value)));
        }
        for option in &self.options {
            parts.push(format!("{}={}", option.name, value_identity(&option.value)));
        }
        parts.push(self.variant.clone().unwrap_or_default());
        parts.push(self.limits.identity());
        parts.join("\t")
    }

    fn working_folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    pub(super) fn program(&self) -> Option<PathBuf> {
        let folder = std::path::absolute(self.working_folder()).ok()?;
        which::which_in(&self.command[0], std::env::var_os("PATH"), folder).ok()
    }

    /// A value may be a path, or a list of them as in `PATH`.
    fn files_named(&self, value: &str) -> Vec<PathBuf> {
        let whole = self.working_folder().join(value);
        if whole.is_file() {
            return vec![whole];
        }
        let paths = std::env::split_paths(value).filter(|path| !path.as_os_str().is_empty());
        paths.flat_map(|path| files_at(&self.working_folder().join(path))).collect()
    }
}

/// The two halves of `--flag=value`. Any other argument is all value.
fn split_flag(argument: &str) -> (&str, &str) {
    argument.split_once('=').filter(|_| argument.starts_with('-')).unwrap_or(("", argument))
}

/// The file itself, or a folder's variant files. The rest of a folder may be vast, or hold the match's own results.
pub(super) fn files_at(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else {
        return Vec::from_iter(path.is_file().then(|| path.into()));
    };
    let is_variant_file = |file: &PathBuf| {
        let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
        file.is_file() && (ending == "toml" || ending == "ini")
    };
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_variant_file).collect();
    files.sort();
    files
}

struct Content {
    checksum: u32,
    stamp: Stamp,
}

#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> io::Result<Self> {
        let metadata = path.metadata()?;
        Ok(Self { length: metadata.len(), modified: metadata.modified().ok() })
    }
}

/// What some files held when the match began.
pub(super) struct FileContents(BTreeMap<PathBuf, Content>);

impl FileContents {
    pub fn read(paths: impl IntoIterator<Item = PathBuf>) -> Result<Self, FileError> {
        let mut contents = BTreeMap::new();
        for path in paths {
            if contents.contains_key(&path) {
                continue;
            }
            let unreadable = FileError::to("read", &path);
            let stamp = Stamp::of(&path).map_err(&unreadable)?;
            let checksum = checksum(&path).map_err(&unreadable)?;
            contents.insert(path, Content { checksum, stamp });
        }
        Ok(Self(contents))
    }

    /// Forgets the files that have been written since they were read.
    pub fn forget_written(&mut self) {
        self.0.retain(|path, content| Stamp::of(path).is_ok_and(|stamp| stamp == content.stamp));
    }

    /// A file that no longer holds what it did.
    pub fn changed_file(&self) -> Option<&Path> {
        let is_same = |path: &Path, content: &Content| {
            Stamp::of(path).is_ok_and(|stamp| stamp == content.stamp)
                || checksum(path).is_ok_and(|checksum| checksum == content.checksum)
        };
        self.0.iter().find(|(path, content)| !is_same(path, content)).map(|(path, _)| path.as_path())
    }

    /// `None` if none of the files is known.
    fn identity(&self, files: &[PathBuf]) -> Option<String> {
        let known = files.iter().filter_map(|file| self.0.get(file));
        let text: String = known.map(|content| format!("<{} {}>", content.stamp.length, content.checksum)).collect();
        (!text.is_empty()).then_some(text)
    }
}

fn checksum(path: &Path) -> io::Result<u32> {
    let mut reader = BufReader::new(File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    loop {
        let bytes = reader.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hasher.finalize());
        }
        hasher.update(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
}
