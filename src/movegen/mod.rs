//! Geometry: where men can go and what they attack. Nothing here knows a rule.

mod attacks;
mod gait;
mod generate;
mod lines;
mod magic;
mod pawns;
mod shadows;
mod sink;
mod sliders;

use crate::board::{Army, Board, Cell, CellMap, Cells, MAX_ARMIES, PerArmy};
use crate::piece::{Kind, Man, Piece};
use crate::position::{Roster, Way};
pub use attacks::Threats;
pub use gait::{Gait, Reach};
pub use generate::{Choices, Targets};
use pawns::PawnShifts;
pub use sink::{Count, Each, Sink};
pub use sliders::{FAMILIES, Sliders};

/// Whether a move from one cell may end on another. It must hold in both directions or in neither.
pub type Landing = dyn Fn(Cell, Cell) -> bool + Send + Sync;

/// A board and its pieces, compiled to tables.
pub struct Tables<const W: usize> {
    pub cells: Cells<W>,
    pub roster: Roster,
    pub sliders: Sliders<W>,
    /// The kind whose men are in `Way::Pawn`.
    pub pawn: Option<Kind>,
    pub pawns: PerArmy<PawnShifts<W>>,
    /// The cells from which some man could take en passant on each cell.
    pub passing_captors: CellMap<W>,
    /// The tables of `Way::LEAPS`. Each is its own reverse.
    leaps: [CellMap<W>; Way::LEAPS.len()],
    leap_ways: usize,
    /// By `Man::code`.
    gaits: Vec<Option<Box<Gait<W>>>>,
    has_more_than_two_armies: bool,
}

impl<const W: usize> Tables<W> {
    pub fn new(board: &Board, pieces: &[Piece], may_land: &Landing) -> Self {
        let mut tables = Self {
            cells: board.cells.resized(),
            roster: Roster::new(),
            sliders: Sliders::new(board, may_land),
            pawn: None,
            pawns: Default::default(),
            passing_captors: CellMap::default(),
            leaps: Default::default(),
            leap_ways: 0,
            gaits: vec![None; pieces.len() * MAX_ARMIES],
            has_more_than_two_armies: board.armies().count() > 2,
        };
        for (kind, piece) in (0..).zip(pieces) {
            let gait = |army: Army| Gait::new(board, piece, army, &tables.sliders, may_land);
            let gaits: Vec<Gait<W>> = board.armies().map(gait).collect();
            let ways = tables.pawn_way(kind, piece, &gaits).or_else(|| tables.regular_ways(&gaits));
            tables.roster.enrol(kind, &ways.unwrap_or(vec![Way::Odd]));
            for (army, gait) in board.armies().zip(gaits) {
                let captors = gait.passing_attacks.reversed();
                tables.cells.iter().for_each(|cell| tables.passing_captors[cell] |= captors[cell]);
                tables.gaits[Man::new(army, kind).code()] = Some(Box::new(gait));
            }
        }
        tables
    }

    #[inline(always)]
    pub fn gait(&self, man: Man) -> &Gait<W> {
        self.gaits[man.code()].as_deref().expect("every man on the board has a gait")
    }

    #[inline(always)]
    pub fn reach(&self, man: Man, from: Cell, blockers: Cells<W>) -> Reach<W> {
        self.gait(man).reach(&self.sliders, man, from, blockers)
    }

    /// Where the men of one of `Way::LEAPS` leap to.
    #[inline(always)]
    pub fn leaps(&self, index: usize, from: Cell) -> Cells<W> {
        self.leaps[index][from]
    }

    /// Gives `Way::Pawn` to the first pawn that can move by shifts.
    fn pawn_way(&mut self, kind: Kind, piece: &Piece, gaits: &[Gait<W>]) -> Option<Vec<Way>> {
        if !piece.pawn || self.pawn.is_some() {
            return None;
        }
        let shifts = gaits.iter().map(PawnShifts::new).collect::<Option<Vec<_>>>()?;
        self.pawns[..shifts.len()].clone_from_slice(&shifts);
        self.pawn = Some(kind);
        Some(vec![Way::Pawn])
    }

    /// The ways of a kind that has only whole families of lines, and leaps that are alike in all directions.
    fn regular_ways(&mut self, gaits: &[Gait<W>]) -> Option<Vec<Way>> {
        let (leaps, rides) = (&gaits[0].leap_moves, gaits[0].rides);
        let is_plain = |gait: &Gait<W>| {
            let same_leaps = gait.leap_moves == *leaps && gait.leap_attacks == *leaps;
            same_leaps && !gait.has_paths && !gait.has_doubles && gait.promotion_zone.is_empty()
        };
        let families = (0..2).filter(|&family| rides[family]);
        let doubles_a_slide = |cell: Cell| families.clone().any(|f| leaps[cell].meets(self.sliders.open(f, cell)));
        if !gaits.iter().all(is_plain) || leaps.reversed() != *leaps || self.cells.iter().any(doubles_a_slide) {
            return None;
        }
        let mut ways: Vec<Way> = families.map(|family| FAMILIES[family].1).collect();
        if *leaps != CellMap::default() {
            let known = self.leaps[..self.leap_ways].iter().position(|table| table == leaps);
            let index = known.unwrap_or(self.leap_ways);
            ways.push(*Way::LEAPS.get(index)?);
            self.leaps[index] = *leaps;
            self.leap_ways = self.leap_ways.max(index + 1);
        }
        (!ways.is_empty()).then_some(ways)
    }
}
