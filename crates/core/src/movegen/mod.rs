//! Geometry: where men can go and what they attack. Nothing here knows a rule.

mod attacks;
mod generate;
mod lines;
mod magic;
mod move_table;
mod pawns;
mod shadows;
mod sink;
mod sliders;
mod walks;
mod watch;

use crate::board::{Army, Board, Cell, CellMap, Cells, PerArmy, Shape};
use crate::piece::{Kind, Kinds, Man, Piece};
use crate::position::{MoveClass, MoveClasses};
pub use attacks::Threats;
pub use generate::{Choices, Targets};
pub use move_table::{MoveTable, Reach};
use pawns::PawnShifts;
pub use sink::{Count, Each, Sink};
pub use sliders::{FAMILIES, Sliders};
use std::sync::Arc;
use watch::Flights;

/// Whether a move from one cell may end on another. It must hold in both directions or in neither.
pub type Landing = dyn Fn(Cell, Cell) -> bool + Send + Sync;

/// A board and its pieces, compiled to tables.
pub struct Tables<const W: usize> {
    pub cells: Cells<W>,
    pub move_classes: MoveClasses,
    pub sliders: Sliders<W>,
    /// The kind whose men are in `MoveClass::Pawn`.
    pub pawn: Option<Kind>,
    pub pawns: PerArmy<PawnShifts<W>>,
    /// The cells from which some man could take en passant on each cell.
    pub ep_captors: CellMap<W>,
    /// The tables of `MoveClass::LEAPS`. Each is its own reverse.
    leaps: [CellMap<W>; MoveClass::LEAPS.len()],
    leap_ways: usize,
    /// The cells from which some odd man could attack each cell.
    pub odd_posts: CellMap<W>,
    pub flights: Flights<W>,
    /// By `Man::pose`. The poses that no man has share one that cannot move.
    move_tables: [Arc<MoveTable<W>>; Man::POSES],
    /// Two neighbours can share several lines, and a leap can end on one. So a man can be pinned twice, or check twice.
    lines_overlap: bool,
    has_more_than_two_armies: bool,
}

impl<const W: usize> Tables<W> {
    pub fn new(board: &Board, pieces: &[Piece], vital: Kinds, may_land: &Landing) -> Self {
        let lame = Arc::<MoveTable<W>>::default();
        let mut tables = Self {
            cells: board.cells.resized(),
            move_classes: MoveClasses::new(),
            sliders: Sliders::new(board, may_land),
            pawn: None,
            pawns: Default::default(),
            ep_captors: CellMap::default(),
            leaps: Default::default(),
            leap_ways: 0,
            odd_posts: CellMap::default(),
            flights: Flights::default(),
            move_tables: std::array::from_fn(|_| lame.clone()),
            lines_overlap: board.shape == Shape::Triangle,
            has_more_than_two_armies: board.is_crowded(),
        };
        for (kind, piece) in (0..).zip(pieces) {
            let poses =
                |army: Army| (0..piece.facings.distinct).map(move |facing| Man::new(army, kind).with_facing(facing));
            let men: Vec<Man> = board.armies().flat_map(poses).collect();
            let move_tables: Vec<MoveTable<W>> =
                men.iter().map(|&man| MoveTable::new(board, piece, man, &tables.sliders, may_land)).collect();
            let ways = match piece.facings.distinct {
                1 => tables.pawn_way(kind, piece, &move_tables).or_else(|| tables.regular_ways(&move_tables)),
                _ => None,
            };
            let mut ways = ways.unwrap_or(vec![MoveClass::Odd]);
            if ways == [MoveClass::Odd] {
                let threats = CellMap::from_fn(|from| {
                    move_tables.iter().fold(Cells::NONE, |all, move_table| all | move_table.threats[from])
                })
                .reversed();
                tables.cells.iter().for_each(|cell| tables.odd_posts[cell] |= threats[cell]);
            }
            if vital.contains(kind) && ways.len() < 3 {
                ways.insert(0, MoveClass::Vital);
            }
            tables.move_classes.enrol(kind, &ways);
            for (man, move_table) in men.into_iter().zip(move_tables) {
                let captors = move_table.ep_attacks.reversed();
                tables.cells.iter().for_each(|cell| tables.ep_captors[cell] |= captors[cell]);
                tables.move_tables[man.pose()] = Arc::new(move_table);
            }
        }
        let leap_of = |kind: Kind| match tables.move_classes.ways(kind) {
            [way, MoveClass::Spare, _] => MoveClass::LEAPS.iter().position(|&leap| leap == way),
            _ => None,
        };
        let mut royals = (0..).zip(pieces).filter(|(_, piece)| piece.royal);
        if let Some((kind, leap)) = royals.find_map(|(kind, _)| Some((kind, leap_of(kind)?))) {
            tables.flights = Flights::new(&tables, kind, &tables.leaps[leap]);
        }
        tables
    }

    #[inline(always)]
    pub fn move_table(&self, man: Man) -> &MoveTable<W> {
        &self.move_tables[man.pose()]
    }

    #[inline(always)]
    pub fn reach(&self, man: Man, from: Cell, blockers: Cells<W>) -> Reach<W> {
        self.move_table(man).reach(&self.sliders, man, from, blockers)
    }

    /// Where the men of one of `MoveClass::LEAPS` leap to.
    #[inline(always)]
    pub fn leaps(&self, index: usize, from: Cell) -> Cells<W> {
        self.leaps[index][from]
    }

    /// Gives `MoveClass::Pawn` to the first pawn that can move by shifts.
    fn pawn_way(&mut self, kind: Kind, piece: &Piece, move_tables: &[MoveTable<W>]) -> Option<Vec<MoveClass>> {
        if !piece.pawn || self.pawn.is_some() {
            return None;
        }
        let shifts = move_tables.iter().map(PawnShifts::new).collect::<Option<Vec<_>>>()?;
        self.pawns[..shifts.len()].clone_from_slice(&shifts);
        self.pawn = Some(kind);
        Some(vec![MoveClass::Pawn])
    }

    /// The ways of a kind that has only whole families of lines, and leaps that are alike in all directions.
    fn regular_ways(&mut self, move_tables: &[MoveTable<W>]) -> Option<Vec<MoveClass>> {
        let (leaps, rides) = (&move_tables[0].leap_moves, move_tables[0].rides);
        let is_plain = |move_table: &MoveTable<W>| {
            let same_leaps = move_table.leap_moves == *leaps && move_table.leap_attacks == *leaps;
            same_leaps && !move_table.has_paths && !move_table.has_doubles && move_table.promotion_zone.is_empty()
        };
        let families = (0..2).filter(|&family| rides[family]);
        let doubles_a_slide = |cell: Cell| families.clone().any(|f| leaps[cell].intersects(self.sliders.open(f, cell)));
        if !move_tables.iter().all(is_plain)
            || leaps.reversed() != *leaps
            || !self.lines_overlap && self.cells.iter().any(doubles_a_slide)
        {
            return None;
        }
        let mut ways: Vec<MoveClass> = families.map(|family| FAMILIES[family].1).collect();
        if *leaps != CellMap::default() {
            let known = self.leaps[..self.leap_ways].iter().position(|table| table == leaps);
            let index = known.unwrap_or(self.leap_ways);
            ways.push(*MoveClass::LEAPS.get(index)?);
            self.leaps[index] = *leaps;
            self.leap_ways = self.leap_ways.max(index + 1);
        }
        (!ways.is_empty()).then_some(ways)
    }
}
