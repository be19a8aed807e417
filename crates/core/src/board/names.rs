//! What a board's cells and armies are called.

use super::{Army, Board, Cell, Region};
use crate::words::{list, quoted};

/// The name of each cell, and an index from names back to cells.
#[derive(Clone, Debug, Default)]
pub(super) struct CellNames {
    /// Empty for the numbers that are no cell.
    names: Vec<String>,
    /// Sorted, for a binary search.
    index: Vec<IndexEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct IndexEntry {
    key: u64,
    cell: Cell,
}

impl CellNames {
    pub(super) fn new(board: &Board) -> Self {
        let names: Vec<String> = Region::ALL.iter().map(|cell| compose_name(board, cell)).collect();
        let entry = |cell: Cell| name_key(&names[usize::from(cell)]).map(|key| IndexEntry { key, cell });
        let mut index: Vec<IndexEntry> = board.cells.iter().filter_map(entry).collect();
        index.sort_unstable();
        Self { names, index }
    }

    fn find(&self, name: &str) -> Option<Cell> {
        let found = self.index.binary_search_by_key(&name_key(name)?, |entry| entry.key).ok()?;
        Some(self.index[found].cell)
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{} is not {}", quoted(text), list(letters, "or"))]
pub struct UnknownArmy {
    text: String,
    letters: Vec<String>,
}

impl Board {
    /// A cell's name, such as `e4`, or `2e4` on a board with levels.
    pub fn name(&self, cell: Cell) -> &str {
        &self.cell_names.names[usize::from(cell)]
    }

    /// The cell with a name, in either letter case. A hole is no cell.
    pub fn cell_named(&self, name: &str) -> Option<Cell> {
        self.cell_names.find(name).filter(|&cell| self.cells.contains(cell))
    }

    pub fn file_letter(&self, file: i32) -> char {
        self.shape.file_letter(file)
    }

    pub fn army_name(&self, army: Army) -> &str {
        &self.army_names[army.index()]
    }

    /// The letter that stands for an army in FEN.
    pub fn army_letter(&self, army: Army) -> char {
        char::from(self.army_name(army).as_bytes()[0].to_ascii_lowercase())
    }

    /// The army that a letter of either case stands for in FEN.
    pub fn parse_army(&self, text: &str) -> Result<Army, UnknownArmy> {
        let letter = |army: Army| self.army_letter(army).to_string();
        if let Some(army) = self.armies().find(|&army| letter(army).eq_ignore_ascii_case(text)) {
            return Ok(army);
        }
        let letters: Vec<String> = self.armies().map(letter).collect();
        Err(UnknownArmy { text: text.into(), letters })
    }
}

fn compose_name(board: &Board, cell: Cell) -> String {
    if !board.cells.contains(cell) {
        return String::new();
    }
    let [file, _, level] = board.point(cell);
    let name = format!("{}{}", board.file_letter(file), board.rank(cell) + 1);
    if board.extent[2] == 1 { name } else { format!("{}{name}", level + 1) }
}

/// A short name packed into a number, whatever its letter case. A leading 1 keeps names of different lengths apart.
fn name_key(name: &str) -> Option<u64> {
    if name.len() >= size_of::<u64>() {
        return None;
    }
    Some(name.bytes().fold(1, |key, byte| (key << 8) | u64::from(byte.to_ascii_lowercase())))
}
