//! Paths: the most general form of a move, for hoppers, limited riders and bent lines.

use crate::board::{Board, Cell, Cells, Shape, Vector};
use crate::piece::{Motion, Passage};

/// A run of cells that men can block, walked one by one.
#[derive(Clone, Debug)]
pub(super) struct Path<const W: usize> {
    /// In the order in which the man meets them. There is at least one.
    pub cells: Box<[Cell]>,
    /// Those of the cells on which the move may end.
    pub landings: Cells<W>,
    pub motion: Motion,
}

impl<const W: usize> Path<W> {
    /// `None` if the motion meets no cell, or is a lame leap that would pass over the edge or a hole.
    pub(super) fn trace(board: &Board, from: Cell, motion: Motion) -> Option<Self> {
        let ends: Vec<Cell> = match motion.tracer {
            Some(tracer) => tracer(board, from, motion.vector),
            None => board.ray(from, motion.vector).take(motion.range).collect(),
        };

        let mut cells = Vec::new();
        if motion.passage == Passage::Lame {
            cells = leg_cells(board, from, motion.vector)?;
        }
        cells.extend(&ends);
        if cells.is_empty() {
            return None;
        }
        Some(Self { cells: cells.into(), landings: ends.into_iter().collect(), motion })
    }

    /// Whether the man must pass a hurdle.
    #[inline]
    pub(super) fn hops(&self) -> bool {
        matches!(self.motion.passage, Passage::Hop | Passage::ShortHop)
    }

    /// The landings that the man gets to, the blocker that stops it included.
    #[inline(always)]
    pub(super) fn walk(&self, blockers: Cells<W>) -> Cells<W> {
        let mut cells = self.cells.iter().copied();
        if self.hops() {
            // Skips past the hurdle, or to the end if there is none.
            cells.find(|&hurdle| blockers.contains(hurdle));
        }

        let mut reached = Cells::NONE;
        for cell in cells {
            reached |= Cells::one(cell);
            if blockers.contains(cell) || self.motion.passage == Passage::ShortHop {
                break;
            }
        }
        reached & self.landings
    }
}

/// The cells that a lame leap passes, or `None` if one does not exist.
fn leg_cells(board: &Board, from: Cell, [x, y, z]: Vector) -> Option<Vec<Cell>> {
    // On triangles the third number is no distance, but the side from which the vector is seen.
    let side = if board.shape == Shape::Triangle { z } else { 0 };
    legs([x, y, z - side]).into_iter().map(|[x, y, z]| board.offset(from, [x, y, z + side])).collect()
}

/// The points that a lame leap passes: along its line if it has one, or else straight first and then diagonally.
fn legs(vector: Vector) -> Vec<Vector> {
    let length = vector.iter().map(|axis| axis.abs()).max().unwrap_or(0);
    let common_divisor = (2..=length).rev().find(|divisor| vector.iter().all(|axis| axis % divisor == 0));
    if let Some(parts) = common_divisor {
        return (1..parts).map(|leg| vector.map(|axis| axis / parts * leg)).collect();
    }
    let short_of_end = |distance: i32| vector.map(|axis| axis.signum() * (axis.abs() - distance).max(0));
    (1..length).rev().map(short_of_end).collect()
}
