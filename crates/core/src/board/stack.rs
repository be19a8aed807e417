//! Stacked levels, and the columns that run through them.

use super::{Board, Cell, CellMap, Cells, Region};

/// The rise on a board whose levels each fill one word of a set of cells.
const WORD_RISE: u8 = 64;

#[derive(Debug)]
pub struct Stack {
    columns: CellMap<4>,
    levels: CellMap<4>,
    /// What rising one level adds to a cell's number.
    rise: u8,
    /// The cells that have one above them.
    floors: Region,
    /// The cells that have one below them.
    ceilings: Region,
}

impl Stack {
    pub fn new(board: &Board) -> Self {
        let [files, ranks, _] = board.extent;
        let level = |cell: Cell| board.point(cell)[2];
        Self {
            columns: CellMap::from_fn(|cell| board.column(cell)),
            levels: CellMap::from_fn(|cell| board.cells.select(|other| level(other) == level(cell))),
            rise: (files * ranks) as u8,
            floors: board.cells.select(|cell| board.offset(cell, [0, 0, 1]).is_some()),
            ceilings: board.cells.select(|cell| board.offset(cell, [0, 0, -1]).is_some()),
        }
    }

    /// All the cells of a cell's level.
    #[inline(always)]
    pub fn level<const W: usize>(&self, cell: Cell) -> Cells<W> {
        self.levels[cell].resized()
    }

    /// A cell with all those above and below it.
    #[inline(always)]
    pub fn column<const W: usize>(&self, cell: Cell) -> Cells<W> {
        self.columns[cell].resized()
    }

    /// The same for many cells. It may include some that are off the board.
    #[inline(always)]
    pub fn columns<const W: usize>(&self, cells: Cells<W>) -> Cells<W> {
        if self.rise == WORD_RISE {
            let Cells(levels) = cells;
            return Cells([levels.iter().fold(0, |all, level| all | level); W]);
        }
        cells.iter().fold(Cells::NONE, |all, cell| all | self.column(cell))
    }

    /// The cells, and those that a rise or a fall from them leads to, the first occupied one included.
    #[inline(always)]
    pub fn spread<const W: usize>(&self, cells: Cells<W>, occupied: Cells<W>) -> Cells<W> {
        if self.rise == WORD_RISE {
            return self.spread_by_words(cells, occupied);
        }

        let mut all = cells;
        let mut rising = cells;
        let mut falling = cells;
        while (rising | falling).any() {
            rising = (rising & self.floors.resized() & !occupied).shifted(self.rise);
            falling = (falling & self.ceilings.resized() & !occupied).shifted(self.rise.wrapping_neg());
            all |= rising | falling;
        }
        all
    }

    /// With a whole word to a level, that takes no shift and no branch.
    #[inline(always)]
    fn spread_by_words<const W: usize>(&self, cells: Cells<W>, occupied: Cells<W>) -> Cells<W> {
        let Cells(open_floors) = self.floors.resized() & !occupied;
        let Cells(open_ceilings) = self.ceilings.resized() & !occupied;
        let Cells(mut risen) = cells;
        let Cells(mut fallen) = cells;
        for level in 1..W {
            risen[level] |= risen[level - 1] & open_floors[level - 1];
        }
        for level in (1..W).rev() {
            fallen[level - 1] |= fallen[level] & open_ceilings[level];
        }
        Cells(risen) | Cells(fallen)
    }
}
