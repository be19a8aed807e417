//! Distances and masks: what the evaluation needs to know about a board.

use hensoku_core::board::{Army, Atom, Board, Cell, CellMap, Cells, PerArmy, PerCell};

/// A disc of this radius holds the whole board.
const MAX_RADIUS: usize = 12;

type Distances<const W: usize> = PerCell<PerCell<u8, W>, W>;

pub struct Geometry<const W: usize> {
    /// Each cell with its neighbours.
    pub king_zone: CellMap<W>,
    pub file: CellMap<W>,
    pub adjacent_files: CellMap<W>,
    /// The cells of the same colour.
    pub colour: CellMap<W>,
    pub pawn_shield: PerArmy<PawnShield<W>>,
    /// From 0 on the most remote cells to 100 in the middle.
    pub centrality: PerCell<i32, W>,
    /// How many cells a king steps to, on average. Mobility is measured against it.
    pub king_mobility: f64,
    distances: Box<Distances<W>>,
    /// By radius, the cells that are no further than that from each cell.
    discs: Vec<CellMap<W>>,
}

/// For each cell of a king, where pawns shield it: on its own file and the adjacent ones.
pub struct PawnShield<const W: usize> {
    /// Just in front of the king.
    pub close: CellMap<W>,
    /// Up to two ranks in front of the king.
    pub wide: CellMap<W>,
}

impl<const W: usize> Geometry<W> {
    pub fn new(board: &Board) -> Self {
        let distances = distances(board);
        let discs = discs(board, &distances);
        let file = files_apart(board, 0);
        let adjacent_files = files_apart(board, 1);

        let shield = |army: Army, depth: usize| {
            CellMap::from_fn(|king| {
                let near = (file[king] | adjacent_files[king]) & discs[depth][king];
                near.select(|cell| relative_rank(board, army, cell) > relative_rank(board, army, king))
            })
        };
        let pawn_shield = std::array::from_fn(|index| {
            let army = Army(index as u8);
            PawnShield { close: shield(army, 1), wide: shield(army, 2) }
        });

        Self {
            king_zone: discs[1],
            file,
            adjacent_files,
            colour: colours(board),
            pawn_shield,
            centrality: centrality(board),
            king_mobility: king_mobility(board),
            distances,
            discs,
        }
    }

    /// Some cells and their neighbours.
    #[inline]
    pub fn spread(&self, cells: Cells<W>) -> Cells<W> {
        cells.iter().fold(Cells::NONE, |all, cell| all | self.king_zone[cell])
    }

    /// The cells that are at most `distance` king steps from a cell.
    #[inline]
    pub fn within(&self, cell: Cell, distance: i32) -> Cells<W> {
        self.discs[(distance.max(0) as usize).min(MAX_RADIUS)][cell]
    }

    /// In king steps.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.distances_from(from)[to].into()
    }

    #[inline]
    pub fn distances_from(&self, cell: Cell) -> &PerCell<u8, W> {
        &self.distances[cell]
    }
}

/// How many ranks a cell lies from an army's own edge.
pub fn relative_rank(board: &Board, army: Army, cell: Cell) -> i32 {
    board.rank(board.relative_cell(army, cell))
}

pub fn file_of(board: &Board, cell: Cell) -> i32 {
    board.point(cell)[0]
}

fn distances<const W: usize>(board: &Board) -> Box<Distances<W>> {
    Box::new(PerCell::from_fn(|from| PerCell::from_fn(|to| board.distance(from, to) as u8)))
}

fn discs<const W: usize>(board: &Board, distances: &Distances<W>) -> Vec<CellMap<W>> {
    let cells: Cells<W> = board.cells.resized();
    let mut discs = vec![CellMap::<W>::default(); MAX_RADIUS + 1];

    // First each disc gets its rim, and then the disc inside it.
    for from in cells {
        for to in cells {
            let radius = usize::from(distances[from][to]).min(MAX_RADIUS);
            discs[radius][from] |= Cells::one(to);
        }
    }
    for radius in 1..=MAX_RADIUS {
        discs[radius] = CellMap::from_fn(|cell| discs[radius][cell] | discs[radius - 1][cell]);
    }
    discs
}

/// For each cell, those that are exactly `count` files to its left or right.
fn files_apart<const W: usize>(board: &Board, count: i32) -> CellMap<W> {
    let cells: Cells<W> = board.cells.resized();
    CellMap::from_fn(|from| cells.select(|to| (file_of(board, from) - file_of(board, to)).abs() == count))
}

fn colours<const W: usize>(board: &Board) -> CellMap<W> {
    let cells: Cells<W> = board.cells.resized();
    let by_colour = [0, 1, 2].map(|colour| cells.select(|cell| board.colour(cell) == colour));
    CellMap::from_fn(|cell| by_colour.into_iter().find(|same| same.contains(cell)).unwrap_or(Cells::NONE))
}

fn centrality<const W: usize>(board: &Board) -> PerCell<i32, W> {
    let remoteness = || board.cells.iter().map(|cell| board.remoteness(cell));
    let min = remoteness().min().unwrap_or(0);
    let max = remoteness().max().unwrap_or(0);
    PerCell::from_fn(|cell| 100 * (max - board.remoteness(cell)) / (max - min).max(1))
}

fn king_mobility(board: &Board) -> f64 {
    let directions = [board.vectors(Atom::Straight), board.vectors(Atom::Diagonal)].concat();
    let mut steps = 0;
    for cell in board.cells {
        steps += directions.iter().filter_map(|&direction| board.offset(cell, direction)).count();
    }
    (steps as f64 / f64::from(board.cells.count().max(1))).max(1.0)
}
