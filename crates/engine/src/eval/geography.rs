//! What the evaluation needs to know about a board.

use hensoku_core::board::{Army, Atom, Board, Cell, CellMap, Cells, PerArmy, PerCell};

const MAX_DISC: usize = 12;

pub struct Geography<const W: usize> {
    /// Each cell with its neighbours.
    pub around: CellMap<W>,
    pub file: CellMap<W>,
    /// The files on either side.
    pub flanks: CellMap<W>,
    /// The cells just in front of a king, and the cells up to two ranks in front of it.
    pub shelter: PerArmy<[CellMap<W>; 2]>,
    /// From 0 on the most remote cells to 100 in the middle.
    pub centrality: PerCell<i32, W>,
    /// How many cells a king steps to, on average. Mobility is measured against it.
    pub king_steps: f64,
    distances: Vec<PerCell<u8, W>>,
    /// By distance, the cells that are no further than that from each cell.
    discs: Vec<CellMap<W>>,
}

impl<const W: usize> Geography<W> {
    pub fn new(board: &Board) -> Self {
        let cells: Cells<W> = board.cells.resized();
        let map = |test: &dyn Fn(Cell, Cell) -> bool| CellMap::from_fn(|from| cells.select(|to| test(from, to)));
        let files_apart = |a: Cell, b: Cell| (board.point(a)[0] - board.point(b)[0]).abs();
        let distances: Vec<PerCell<u8, W>> =
            Cells::<W>::ALL.iter().map(|from| PerCell::from_fn(|to| board.distance(from, to) as u8)).collect();
        let file_of = map(&|from, to| files_apart(from, to) == 0);
        let flanks = map(&|from, to| files_apart(from, to) == 1);
        let shelter = |army: Army, depth: u8| {
            CellMap::from_fn(|king| {
                let is_ahead = |cell: Cell| advance(board, army, cell) > advance(board, army, king);
                (file_of[king] | flanks[king])
                    .select(|cell| distances[usize::from(king)][cell] <= depth && is_ahead(cell))
            })
        };
        let remoteness = || cells.iter().map(|cell| board.remoteness(cell));
        let (least, most) = (remoteness().min().unwrap_or(0), remoteness().max().unwrap_or(0));
        let steps = [Atom::Straight, Atom::Diagonal].map(|atom| board.vectors(atom)).concat();
        let king_steps = cells.iter().flat_map(|cell| steps.iter().filter_map(move |&step| board.offset(cell, step)));
        let mut discs = vec![CellMap::<W>::default(); MAX_DISC + 1];
        for (from, to) in cells.iter().flat_map(|from| cells.iter().map(move |to| (from, to))) {
            discs[usize::from(distances[usize::from(from)][to]).min(MAX_DISC)][from] |= Cells::one(to);
        }
        for radius in 1..discs.len() {
            discs[radius] = CellMap::from_fn(|cell| discs[radius][cell] | discs[radius - 1][cell]);
        }
        Self {
            around: discs[1],
            discs,
            shelter: std::array::from_fn(|army| [1, 2].map(|depth| shelter(Army(army as u8), depth))),
            centrality: PerCell::from_fn(|cell| 100 * (most - board.remoteness(cell)) / (most - least).max(1)),
            king_steps: (king_steps.count() as f64 / f64::from(cells.count().max(1))).max(1.0),
            file: file_of,
            flanks,
            distances,
        }
    }

    #[inline(always)]
    pub fn within(&self, cell: Cell, distance: i32) -> Cells<W> {
        self.discs[(distance.max(0) as usize).min(MAX_DISC)][cell]
    }

    #[inline(always)]
    pub fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.distances[usize::from(from)][to].into()
    }
}

/// How many ranks a cell lies from an army's own edge.
pub fn advance(board: &Board, army: Army, cell: Cell) -> i32 {
    board.rank(board.counterpart(army, cell))
}
