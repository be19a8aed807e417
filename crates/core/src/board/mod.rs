//! Boards: which cells exist, what they are called, and where a direction leads.

mod army;
mod cells;
mod in_words;
mod names;
mod per_cell;
mod region;
mod shape;
mod stack;
mod triangles;

use names::CellNames;

pub use army::{Army, MAX_ARMIES, PerArmy};
pub use cells::{Cell, Cells, Region};
pub use names::UnknownArmy;
pub use per_cell::{CellMap, PerCell};
pub use shape::{Atom, Shape, Vector};
pub use stack::Stack;
pub use triangles::EXTENT as TRIANGLES;

/// The most cells that a board's lattice may have.
pub const MAX_CELLS: usize = 256;

/// The most files, and the most ranks, of a board whose bitboards have one word.
const SMALL_SIDE: i32 = 8;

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
    /// The coordinates of each cell.
    points: Vec<Vector>,
    cell_names: CellNames,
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

        let mut board = Self {
            shape,
            extent,
            cells: Region::NONE,
            holes: Region::NONE,
            is_stacked: false,
            army_names,
            stride: files,
            points: Vec::new(),
            cell_names: CellNames::default(),
        };
        if board.is_small() {
            board.stride = SMALL_SIDE;
        }

        let stride = board.stride;
        let point_of = |cell: i32| [cell % stride, cell / stride % ranks, cell / stride / ranks];
        board.points = (0..MAX_CELLS as i32).map(point_of).collect();
        board.cells = Region::ALL.select(|cell| shape.covers(extent, board.point(cell)));
        board.cell_names = CellNames::new(&board);
        Some(board)
    }

    /// Takes cells out of play.
    pub fn punch_holes(&mut self, holes: Region) {
        self.holes |= holes;
        self.cells &= !holes;
    }

    /// The board class: how many words its bitboards need.
    pub fn words(&self) -> usize {
        if self.is_small() {
            return 1;
        }
        let lattice_size: i32 = self.extent.iter().product();
        if lattice_size <= 128 { 2 } else { 4 }
    }

    /// Whether this is one level of squares.
    pub fn is_flat_square(&self) -> bool {
        self.shape == Shape::Square && self.extent[2] == 1
    }

    /// Whether the men move as on one level of squares.
    pub fn has_square_moves(&self) -> bool {
        self.is_flat_square() || self.is_stacked
    }

    /// Whether the levels are separate boards of 8x8, so that each fills one word of a bitboard.
    pub fn stacks_words(&self) -> bool {
        self.is_stacked && self.shape == Shape::Square && self.extent[..2] == [SMALL_SIDE; 2]
    }

    /// Whether more than two armies share the board.
    pub fn is_multiplayer(&self) -> bool {
        self.army_names.len() > 2
    }

    /// Small boards lie in the corner of an 8x8 lattice, so that they share its sliders' tables. They have two armies,
    /// so that the code for their class need not ask.
    fn is_small(&self) -> bool {
        !self.is_multiplayer() && self.is_flat_square() && self.extent[0] <= SMALL_SIDE && self.extent[1] <= SMALL_SIDE
    }

    /// The armies, in the order of play.
    #[inline]
    pub fn armies(&self) -> impl ExactSizeIterator<Item = Army> + Clone + use<> {
        (0..self.army_names.len() as u8).map(Army)
    }

    /// The coordinates of a cell on the lattice.
    pub fn point(&self, cell: Cell) -> Vector {
        self.points[usize::from(cell)]
    }

    /// The cell or hole at a point of the lattice.
    fn place_at(&self, point: Vector) -> Option<Cell> {
        if !self.shape.covers(self.extent, point) {
            return None;
        }
        let [file, rank, level] = point;
        let row = rank + self.extent[1] * level;
        Some((file + self.stride * row) as Cell)
    }

    /// The cell at a point of the lattice, unless that is a hole or off the board.
    pub fn cell_at(&self, point: Vector) -> Option<Cell> {
        self.place_at(point).filter(|&cell| self.cells.contains(cell))
    }

    /// The cell that `vector` leads to from `cell`.
    pub fn offset(&self, cell: Cell, vector: Vector) -> Option<Cell> {
        self.cell_at(self.shape.offset(self.point(cell), vector))
    }

    /// The cells met by repeating `vector`, up to the first that does not exist.
    pub fn ray(&self, cell: Cell, vector: Vector) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.offset(cell, vector), move |&next| self.offset(next, vector))
    }

    /// A vector given for White, as `army` sees it.
    pub fn facing(&self, army: Army, vector: Vector) -> Vector {
        if self.is_multiplayer() {
            (0..army.0).fold(vector, |vector, _| self.shape.rotate_vector(vector))
        } else if army == Army::WHITE {
            vector
        } else {
            vector.map(|axis| -axis)
        }
    }

    /// The relative cell: what `cell` is to White, the result is to `army`.
    pub fn relative_cell(&self, army: Army, cell: Cell) -> Cell {
        let mut point = self.point(cell);
        for _ in 0..army.0 {
            point = if self.is_multiplayer() {
                self.shape.rotate_point(self.extent, point)
            } else {
                self.shape.mirror(self.extent, point)
            };
        }
        self.place_at(point).unwrap_or(cell)
    }

    /// One of two colours, or of three on hexagons, from 0.
    pub fn colour(&self, cell: Cell) -> i32 {
        self.shape.colour(self.point(cell))
    }

    /// The Chebyshev distance, or its like on other shapes: the fewest moves to a neighbour that join two cells.
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.shape.distance(self.point(from), self.point(to))
    }

    /// All the directions of an atom on this board.
    pub fn vectors(&self, atom: Atom) -> Vec<Vector> {
        let crosses_levels = self.extent[2] > 1 && !self.is_stacked;
        self.shape.vectors(atom, crosses_levels)
    }

    /// For each cell, the cells that some vectors lead to.
    pub fn neighbours(&self, vectors: &[Vector]) -> CellMap<4> {
        CellMap::from_fn(|cell| vectors.iter().filter_map(|&vector| self.offset(cell, vector)).collect())
    }

    /// For each cell, those that a king's step leads to.
    pub fn surroundings(&self) -> CellMap<4> {
        self.neighbours(&[self.vectors(Atom::Straight), self.vectors(Atom::Diagonal)].concat())
    }

    /// The cells of a cell's file.
    pub fn file_through(&self, cell: Cell) -> Region {
        self.cells.select(|other| self.point(other)[0] == self.point(cell)[0])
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

    /// The cells and holes of one rank of one level, from the first file.
    pub fn row(&self, level: i32, rank: i32) -> Vec<Cell> {
        let in_row = |&cell: &Cell| self.point(cell)[2] == level && self.rank(cell) == rank;
        let mut row: Vec<Cell> = (self.cells | self.holes).iter().filter(in_row).collect();
        row.sort_by_key(|&cell| self.point(cell)[0]);
        row
    }
}
