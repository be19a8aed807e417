//! Boards: which cells exist, what they are called, and where a direction leads.

mod army;
mod cells;
mod region;
mod shape;
mod triangles;

use crate::words::{list, quoted};
pub use army::{Army, MAX_ARMIES, PerArmy};
pub use cells::{Cell, CellMap, Cells, PerCell, Region};
pub use shape::{Atom, Shape, Vector};
pub use triangles::EXTENT as TRIANGLES;

/// The most cells that a board's lattice may have.
pub const MAX_CELLS: usize = 256;

/// A board, numbered on a lattice so that a direction is a fixed difference between cell numbers.
#[derive(Clone, Debug)]
pub struct Board {
    pub shape: Shape,
    /// The lattice's extent in files, ranks and levels.
    pub extent: Vector,
    /// The cells that men may stand on.
    pub cells: Region,
    /// Cells of the shape that the game takes out.
    pub holes: Region,
    /// The levels are separate boards, so that straight, diagonal and knight's moves stay on one.
    pub is_stacked: bool,
    /// In the order of play.
    army_names: Vec<String>,
    /// The difference between the numbers of two cells one rank apart.
    stride: i32,
    points: Vec<Vector>,
    names: Vec<String>,
    /// Each cell under its `name_key`, in the order of the keys.
    index: Vec<(u64, Cell)>,
}

impl Board {
    /// A board for White and Black.
    pub fn new(shape: Shape, extent: Vector) -> Option<Self> {
        Self::for_armies(shape, extent, vec!["White".into(), "Black".into()])
    }

    /// A board without holes, or `None` if its lattice has more than `MAX_CELLS` cells.
    pub fn for_armies(shape: Shape, extent: Vector, army_names: Vec<String>) -> Option<Self> {
        let [files, ranks, levels] = extent;
        if (files * ranks * levels) as usize > MAX_CELLS {
            return None;
        }
        let (cells, holes, points, names, index) = Default::default();
        let mut board =
            Self { shape, extent, cells, holes, is_stacked: false, army_names, stride: files, points, names, index };
        let stride = if board.is_small() { 8 } else { files };
        board.stride = stride;
        board.points =
            (0..MAX_CELLS as i32).map(|cell| [cell % stride, cell / stride % ranks, cell / stride / ranks]).collect();
        board.cells = Region::ALL.select(|cell| shape.covers(extent, board.point(cell)));
        board.names = Region::ALL.iter().map(|cell| board.compose_name(cell)).collect();
        board.index = board.cells.iter().filter_map(|cell| Some((name_key(board.name(cell))?, cell))).collect();
        board.index.sort_unstable();
        Some(board)
    }

    pub fn punch_holes(&mut self, holes: Region) {
        self.holes |= holes;
        self.cells &= !holes;
    }

    /// The board class: how many words its sets need.
    pub fn words(&self) -> usize {
        match self.extent.iter().product::<i32>() {
            _ if self.is_small() => 1,
            ..=128 => 2,
            _ => 4,
        }
    }

    /// Whether this is one level of squares.
    pub fn is_flat_square(&self) -> bool {
        self.shape == Shape::Square && self.extent[2] == 1
    }

    /// Whether the men move as on one level of squares.
    pub fn has_square_moves(&self) -> bool {
        self.is_flat_square() || self.is_stacked
    }

    /// Whether more than two armies share it.
    pub fn is_crowded(&self) -> bool {
        self.army_names.len() > 2
    }

    /// Small boards lie in the corner of an 8x8 lattice, so that they share its slider tables. They have two armies,
    /// so that the code for their class need not ask.
    fn is_small(&self) -> bool {
        !self.is_crowded() && self.is_flat_square() && self.extent[0] <= 8 && self.extent[1] <= 8
    }

    #[inline(always)]
    pub fn armies(&self) -> impl ExactSizeIterator<Item = Army> + Clone + use<> {
        (0..self.army_names.len() as u8).map(Army)
    }

    pub fn army_name(&self, army: Army) -> &str {
        &self.army_names[army.index()]
    }

    /// The letter that stands for an army in FEN.
    pub fn army_letter(&self, army: Army) -> char {
        char::from(self.army_name(army).as_bytes()[0].to_ascii_lowercase())
    }

    pub fn army_lettered(&self, text: &str) -> Result<Army, String> {
        let letter = |army: Army| self.army_letter(army).to_string();
        self.armies().find(|&army| letter(army).eq_ignore_ascii_case(text)).ok_or_else(|| {
            format!("{} is not {}", quoted(text), list(&self.armies().map(letter).collect::<Vec<_>>(), "or"))
        })
    }

    pub fn point(&self, cell: Cell) -> Vector {
        self.points[usize::from(cell)]
    }

    /// The cell or hole at a point of the lattice.
    pub fn place_at(&self, point: Vector) -> Option<Cell> {
        let [file, rank, level] = point;
        self.shape.covers(self.extent, point).then(|| (file + self.stride * (rank + self.extent[1] * level)) as Cell)
    }

    pub fn cell_at(&self, point: Vector) -> Option<Cell> {
        self.place_at(point).filter(|&cell| self.cells.contains(cell))
    }

    pub fn offset(&self, cell: Cell, vector: Vector) -> Option<Cell> {
        self.cell_at(self.shape.offset(self.point(cell), vector))
    }

    /// The cells met by repeating `vector`, up to the first that does not exist.
    pub fn ray(&self, cell: Cell, vector: Vector) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.offset(cell, vector), move |&next| self.offset(next, vector))
    }

    /// A vector given for White, as `army` sees it.
    pub fn facing(&self, army: Army, vector: Vector) -> Vector {
        match army {
            _ if self.is_crowded() => (0..army.0).fold(vector, |vector, _| self.shape.rotate_vector(vector)),
            Army::WHITE => vector,
            _ => vector.map(|axis| -axis),
        }
    }

    /// What `cell` is to White, the result is to `army`.
    pub fn counterpart(&self, army: Army, cell: Cell) -> Cell {
        let seen = (0..army.0).fold(self.point(cell), |point, _| match self.is_crowded() {
            true => self.shape.rotate_point(self.extent, point),
            false => self.shape.mirror(self.extent, point),
        });
        self.place_at(seen).unwrap_or(cell)
    }

    pub fn colour(&self, cell: Cell) -> i32 {
        self.shape.colour(self.point(cell))
    }

    /// The number of steps between neighbours from one cell to another.
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.shape.distance(self.point(from), self.point(to))
    }

    pub fn vectors(&self, atom: Atom) -> Vec<Vector> {
        self.shape.vectors(atom, self.extent[2] > 1 && !self.is_stacked)
    }

    /// A cell with all those above and below it.
    pub fn column(&self, cell: Cell) -> Region {
        let [file, rank, _] = self.point(cell);
        (0..self.extent[2]).filter_map(|level| self.cell_at([file, rank, level])).collect()
    }

    /// The rank in a cell's name, from 0.
    pub fn rank(&self, cell: Cell) -> i32 {
        self.shape.rank(self.extent, self.point(cell))
    }

    pub fn file_letter(&self, file: i32) -> char {
        self.shape.file_letter(file)
    }

    pub fn name(&self, cell: Cell) -> &str {
        &self.names[usize::from(cell)]
    }

    pub fn cell_named(&self, name: &str) -> Option<Cell> {
        let place = self.index.binary_search_by_key(&name_key(name)?, |&(key, _)| key).ok()?;
        Some(self.index[place].1).filter(|&cell| self.cells.contains(cell))
    }

    /// The cells and holes of one rank of one level, from the first file.
    pub fn row(&self, level: i32, rank: i32) -> Vec<Cell> {
        let in_row = |&cell: &Cell| self.point(cell)[2] == level && self.rank(cell) == rank;
        let mut row: Vec<Cell> = (self.cells | self.holes).iter().filter(in_row).collect();
        row.sort_by_key(|&cell| self.point(cell)[0]);
        row
    }

    fn compose_name(&self, cell: Cell) -> String {
        let [file, _, level] = self.point(cell);
        match self.extent[2] {
            _ if !self.cells.contains(cell) => String::new(),
            1 => format!("{}{}", self.file_letter(file), self.rank(cell) + 1),
            _ => format!("{}{}{}", level + 1, self.file_letter(file), self.rank(cell) + 1),
        }
    }
}

/// A short name as a number, whatever its letter case.
fn name_key(name: &str) -> Option<u64> {
    (name.len() < 8).then(|| name.bytes().fold(1, |key, byte| key << 8 | u64::from(byte.to_ascii_lowercase())))
}
