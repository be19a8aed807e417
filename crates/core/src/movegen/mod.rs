//! Geometry: where men can go and what they attack. Nothing here knows a rule.

mod attacks;
mod build;
mod generate;
mod king_zone;
mod move_table;
mod pawns;
mod sink;
mod sliders;

use crate::board::{Cell, CellMap, Cells, PerArmy};
use crate::piece::{Kind, Man};
use crate::position::{MoveClass, MoveClasses};
use king_zone::KingZones;
use pawns::PawnShifts;
use std::sync::Arc;

pub use attacks::Threats;
pub use generate::{Choices, Promoter, Targets};
pub use move_table::{MoveTable, Reach, Route, Way};
pub use sink::{Count, Each, Sink};
pub use sliders::{FAMILIES, STRAIGHT, Sliders};

/// Whether a move from one cell may end on another. It must hold in both directions or in neither.
pub type Landing = dyn Fn(Cell, Cell) -> bool + Send + Sync;

/// A board and its pieces, compiled to attack tables.
///
/// A man is *regular* if its move classes say all that it does, and otherwise *odd*: see `MoveClass::Odd`.
pub struct Tables<const W: usize> {
    pub cells: Cells<W>,
    pub move_classes: MoveClasses,
    pub sliders: Sliders<W>,
    /// The kind whose men are in `MoveClass::Pawn`.
    pub pawn: Option<Kind>,
    pub pawns: PerArmy<PawnShifts<W>>,
    /// The cells from which some man could take en passant on each cell.
    pub ep_captors: CellMap<W>,
    /// The attack tables of `MoveClass::LEAPS`. Each is its own reverse.
    leaps: [CellMap<W>; MoveClass::LEAPS.len()],
    /// How many of `leaps` are in use. The others are empty.
    leap_count: usize,
    /// The cells from which some odd man could attack each cell.
    pub odd_attack_origins: CellMap<W>,
    /// Where the king can go from each cell, and from where those cells can be attacked.
    pub king_zones: KingZones<W>,
    /// By `Man::pose`. The poses that no man has share one that cannot move.
    move_tables: [Arc<MoveTable<W>>; Man::POSES],
    /// Two neighbours can share several lines, and a leap can end on one. So a man can be pinned twice, or check twice.
    lines_overlap: bool,
    /// Some kind checks along lines on which it does not capture.
    has_glare: bool,
    has_more_than_two_armies: bool,
}

impl<const W: usize> Tables<W> {
    #[inline]
    pub fn move_table(&self, man: Man) -> &MoveTable<W> {
        &self.move_tables[man.pose()]
    }

    /// Where a man on `from` can go.
    #[inline(always)]
    pub fn reach(&self, man: Man, from: Cell, blockers: Cells<W>) -> Reach<W> {
        self.move_table(man).reach(&self.sliders, man, from, blockers)
    }

    /// Where the men of one of `MoveClass::LEAPS` leap to.
    #[inline]
    pub fn leaps(&self, index: usize, from: Cell) -> Cells<W> {
        self.leaps[index][from]
    }
}
