//! A folder of endgame tables. It may hold those of several games.

use super::{FileError, replace_file};
use hensoku_core::variant::Variant;
use hensoku_engine::tables::{Table, TableError, TableFileError, Tablebase};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const EXTENSION: &str = "table";

#[derive(Debug, thiserror::Error)]
pub enum TableFolderError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Game(#[from] TableError),
    #[error("cannot use {}: {cause}", path.display())]
    Table { path: PathBuf, cause: TableFileError },
    #[error("{} has no tables for {game}; 'hensoku tables' makes them", path.display())]
    Empty { path: PathBuf, game: String },
}

impl TableFolderError {
    /// Whether nothing is wrong but that a game has no tables. It can be played without.
    pub fn is_absence(&self) -> bool {
        matches!(self, Self::Game(_) | Self::Empty { .. })
    }
}

#[derive(Clone)]
pub struct TableFolder {
    path: PathBuf,
}

impl TableFolder {
    /// Fails unless the folder can be listed.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        path.read_dir().map_err(FileError::to("read", path))?;
        Ok(Self { path: path.into() })
    }

    pub fn create(path: &Path) -> Result<Self, FileError> {
        std::fs::create_dir_all(path).map_err(FileError::to("write", path))?;
        Self::open(path)
    }

    /// Where a table of a game lies, such as `KQvKR.chess.table`.
    pub fn path_of(&self, variant: &Variant, table: &str) -> PathBuf {
        self.path.join(format!("{table}.{}", suffix(variant)))
    }

    /// The files that are named as a game's tables are.
    pub fn files_of(&self, variant: &Variant) -> Result<Vec<PathBuf>, FileError> {
        let unreadable = FileError::to("read", &self.path);
        let suffix = suffix(variant);
        let mut paths = Vec::new();
        for entry in self.path.read_dir().map_err(&unreadable)? {
            let entry = entry.map_err(&unreadable)?;
            if entry.file_name().to_string_lossy().split_once('.').is_some_and(|(_, rest)| rest == suffix) {
                paths.push(entry.path());
            }
        }
        paths.sort();
        Ok(paths)
    }

    /// All of a game's tables, of which there has to be one.
    pub fn tablebase(&self, variant: &Arc<Variant>) -> Result<Arc<Tablebase>, TableFolderError> {
        let mut tablebase = Tablebase::new(variant)?;
        let paths = self.files_of(variant)?;
        if paths.is_empty() {
            return Err(TableFolderError::Empty { path: self.path.clone(), game: variant.name() });
        }
        for path in paths {
            tablebase.add(read_table(variant, &path)?);
        }
        Ok(Arc::new(tablebase))
    }

    /// Writes a table whole or not at all, and returns it packed, as it would be read.
    pub fn save(&self, variant: &Variant, table: Table) -> Result<Table, TableFolderError> {
        let path = self.path_of(variant, &table.name);
        let bytes = table.to_bytes(variant);
        replace_file(&path, &bytes)?;
        Table::from_bytes(variant, bytes).map_err(|cause| TableFolderError::Table { path, cause })
    }
}

pub fn read_table(variant: &Variant, path: &Path) -> Result<Table, TableFolderError> {
    let bytes = std::fs::read(path).map_err(FileError::to("read", path))?;
    Table::from_bytes(variant, bytes).map_err(|cause| TableFolderError::Table { path: path.into(), cause })
}

fn suffix(variant: &Variant) -> String {
    let is_safe = |symbol: char| symbol.is_alphanumeric() || "+-_".contains(symbol);
    format!("{}.{EXTENSION}", variant.name().replace(|symbol| !is_safe(symbol), "_"))
}
