//! Boards: which cells exist, what they are called, and where a direction leads.

mod army;
mod cells;
mod region;
mod shape;

pub use army::{Army, MAX_ARMIES, PerArmy};
pub use cells::{Cell, CellMap, Cells, PerCell, Region};
pub use shape::{Atom, Shape, Vector};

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
    /// The difference between the numbers of two cells one rank apart.
    stride: i32,
    names: Vec<String>,
}

impl Board {
    /// A board without holes, or `None` if its lattice has more than `MAX_CELLS` cells.
    pub fn new(shape: Shape, extent: Vector) -> Option<Self> {
        let [files, ranks, levels] = extent;
        if (files * ranks * levels) as usize > MAX_CELLS {
            return None;
        }
        let mut board = Self { shape, extent, cells: Region::NONE, holes: Region::NONE, stride: files, names: vec![] };
        if board.is_small() {
            board.stride = 8;
        }
        board.cells = Region::ALL.select(|cell| shape.covers(extent, board.point(cell)));
        board.names = Region::ALL.iter().map(|cell| board.compose_name(cell)).collect();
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

    /// Small boards lie in the corner of an 8x8 lattice, so that they share its slider tables.
    fn is_small(&self) -> bool {
        self.is_flat_square() && self.extent[0] <= 8 && self.extent[1] <= 8
    }

    pub fn armies(&self) -> impl Iterator<Item = Army> + use<> {
        [Army::WHITE, Army::BLACK].into_iter()
    }

    pub fn army_name(&self, army: Army) -> &'static str {
        ["White", "Black"][army.index()]
    }

    pub fn point(&self, cell: Cell) -> Vector {
        let (cell, ranks) = (i32::from(cell), self.extent[1]);
        [cell % self.stride, cell / self.stride % ranks, cell / self.stride / ranks]
    }

    /// The cell or hole at a point of the lattice.
    pub fn place_at(&self, point: Vector) -> Option<Cell> {
        let [file, rank, level] = point;
        self.shape.covers(self.extent, point).then(|| (file + self.stride * (rank + self.extent[1] * level)) as Cell)
    }

    pub fn cell_at(&self, point: Vector) -> Option<Cell> {
        self.place_at(point).filter(|&cell| self.cells.has(cell))
    }

    pub fn offset(&self, cell: Cell, vector: Vector) -> Option<Cell> {
        let point = self.point(cell);
        self.cell_at(std::array::from_fn(|axis| point[axis] + vector[axis]))
    }

    /// The cells met by repeating `vector`, up to the first that does not exist.
    pub fn ray(&self, cell: Cell, vector: Vector) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.offset(cell, vector), move |&next| self.offset(next, vector))
    }

    /// A vector given for White, as `army` sees it.
    pub fn facing(&self, army: Army, vector: Vector) -> Vector {
        if army == Army::WHITE { vector } else { vector.map(|axis| -axis) }
    }

    /// What `cell` is to White, the result is to `army`.
    pub fn counterpart(&self, army: Army, cell: Cell) -> Cell {
        let mirrored = self.place_at(self.shape.mirror(self.extent, self.point(cell)));
        mirrored.filter(|_| army != Army::WHITE).unwrap_or(cell)
    }

    pub fn colour(&self, cell: Cell) -> i32 {
        self.shape.colour(self.point(cell))
    }

    /// The number of steps between neighbours from one cell to another.
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        let (from, to) = (self.point(from), self.point(to));
        self.shape.length(std::array::from_fn(|axis| to[axis] - from[axis]))
    }

    pub fn vectors(&self, atom: Atom) -> Vec<Vector> {
        self.shape.vectors(atom, self.extent[2] > 1)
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
        self.cells.iter().find(|&cell| self.name(cell).eq_ignore_ascii_case(name))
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
            _ if !self.cells.has(cell) => String::new(),
            1 => format!("{}{}", self.file_letter(file), self.rank(cell) + 1),
            _ => format!("{}{}{}", level + 1, self.file_letter(file), self.rank(cell) + 1),
        }
    }
}
