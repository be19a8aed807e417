//! Castling. A right is nothing but the `Unmoved` flag on both a king and a rook.

mod generate;
mod hindrance;
mod rights;

use super::Spec;
use crate::board::{Army, Cell, Cells, PerArmy, PerCell};
use crate::movegen::Tables;
use crate::piece::{Flag, Kind, Kinds, Man};
use crate::position::Step;

/// Castling as a variant defines it.
#[derive(Clone, Debug)]
pub struct Castling {
    pub king: Kind,
    /// The kinds that can be the rook.
    pub rooks: Kinds,
    /// For each army, the wing that FEN calls K and the wing that it calls Q.
    pub wings: PerArmy<[Option<Wing>; 2]>,
    /// King and rook may start anywhere on their rank, as in Chess960.
    pub shuffled: bool,
    /// A king stays unmoved without a rook, since a rook can come back.
    pub rooks_return: bool,
    /// A king or a rook that is dropped on its cell may castle.
    pub after_drops: bool,
}

/// Where king and rook stand before and after castling.
#[derive(Clone, Copy, Debug)]
pub struct Wing {
    pub king: Cell,
    pub rook: Cell,
    pub king_to: Cell,
    pub rook_to: Cell,
}

impl Wing {
    /// The cells of king and rook before castling.
    #[inline]
    pub(super) fn origins<const W: usize>(self) -> Cells<W> {
        Cells::one(self.king) | Cells::one(self.rook)
    }

    /// The cells of king and rook after castling.
    #[inline]
    fn targets<const W: usize>(self) -> Cells<W> {
        Cells::one(self.king_to) | Cells::one(self.rook_to)
    }

    /// This wing with every pair of cells on the king's rank that has the rook on the same side of the king.
    fn shuffles(self, spec: &Spec) -> Vec<Self> {
        let left = spec.board.ray(self.king, [-1, 0, 0]);
        let right = spec.board.ray(self.king, [1, 0, 0]);
        let rank: Vec<Cell> = left.chain(right).chain([self.king]).collect();

        let pairs = rank.iter().flat_map(|&king| rank.iter().map(move |&rook| Self { king, rook, ..self }));
        pairs.filter(|pair| pair.rook.cmp(&pair.king) == self.rook.cmp(&self.king)).collect()
    }
}

/// One way to castle, with the cells that it needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Castle<const W: usize> {
    pub army: Army,
    /// The index in `Castling::wings`: 0 for the king's side and 1 for the queen's.
    pub wing: usize,
    pub cells: Wing,
    /// The cells that have to be empty: those that either man passes or ends on.
    clear: Cells<W>,
    /// The cells that the king passes.
    transit: Cells<W>,
    /// The rook's move has no bearing on whether those cells and the king's target are safe.
    is_simple: bool,
    /// It is written as the king taking its rook, since the king's own move would be ambiguous.
    pub names_rook: bool,
}

/// Every way to castle that a variant has.
#[derive(Default)]
pub(super) struct Castles<const W: usize> {
    by_king_cell: PerCell<Vec<Castle<W>>, W>,
    /// Every cell from which a king castles.
    king_cells: Cells<W>,
    /// Every cell from which a king or a rook castles.
    pub cells: Cells<W>,
}

impl<const W: usize> Castles<W> {
    pub fn new(spec: &Spec, tables: &Tables<W>) -> Self {
        let mut castles = Self::default();
        let Some(castling) = &spec.castling else { return castles };

        for army in spec.board.armies() {
            for (wing, cells) in castling.wings[army].into_iter().enumerate() {
                let Some(cells) = cells else { continue };
                let placements = if castling.shuffled { cells.shuffles(spec) } else { vec![cells] };
                for cells in placements {
                    castles.add(tables, spec, Man::new(army, castling.king), wing, cells);
                }
            }
        }
        castles
    }

    /// The ways in which a king on this cell could castle, whatever stands on the board.
    #[inline]
    pub fn of_king_on(&self, cell: Cell) -> &[Castle<W>] {
        &self.by_king_cell[cell]
    }

    /// The way to castle that a castling step takes.
    pub fn of_step(&self, step: Step) -> Option<&Castle<W>> {
        let mut castles = self.of_king_on(step.from()).iter();
        castles.find(|castle| castle.cells.rook == step.via() && castle.cells.king_to == step.to())
    }

    fn add(&mut self, tables: &Tables<W>, spec: &Spec, king: Man, wing: usize, cells: Wing) {
        let transit = tables.sliders.between(cells.king, cells.king_to);
        let rook_transit = tables.sliders.between(cells.rook, cells.rook_to);
        let clear = (transit | rook_transit | cells.targets()) & !cells.origins();

        let king_path = transit | Cells::one(cells.king_to);
        let rook_shields =
            |cell: Cell| tables.cells.iter().any(|slider| tables.sliders.between(cell, slider).contains(cells.rook));
        let is_simple =
            transit.contains(cells.rook_to) && !king_path.contains(cells.rook) && !king_path.iter().any(rook_shields);

        let king_moves = tables.reach(king.with(Flag::Unmoved, true), cells.king, Cells::NONE).moves;
        let is_ambiguous = cells.king == cells.king_to || king_moves.contains(cells.king_to);
        let names_rook = is_ambiguous || spec.is_shuffled();

        let castle = Castle { army: king.army(), wing, cells, clear, transit, is_simple, names_rook };
        self.by_king_cell[cells.king].push(castle);
        self.king_cells |= Cells::one(cells.king);
        self.cells |= cells.origins();
    }
}
