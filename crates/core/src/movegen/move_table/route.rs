//! A piece's moves one by one, with what each needs. The tables cannot tell why a cell is out of reach, and these can.

use super::{LameLeap, Path};
use crate::board::{Board, Cell, Region};
use crate::piece::{Man, Motion, Passage, Piece};

/// One way in which a man could get to a cell, if no region, rule or other man held it back.
pub struct Route {
    pub to: Cell,
    /// The cells on which a man would block it or be its hurdle, in order.
    pub passed: Vec<Cell>,
    pub passage: Passage,
    pub moves: bool,
    pub captures: bool,
    pub first_move_only: bool,
    /// The piece has this move only between other cells.
    pub is_elsewhere: bool,
}

impl Route {
    pub fn all_from(board: &Board, piece: &Piece, man: Man, from: Cell) -> Vec<Self> {
        let army = man.army();
        let mut routes = Vec::new();
        for motion in piece.motions_facing(man.facing()) {
            routes.extend(Self::along(board, man, from, motion, Region::ALL));
        }
        for local in &piece.local_motions {
            let ends = local.to.map_or(Region::ALL, |to| to[army]).when(local.from[army].contains(from));
            for &motion in &local.motions {
                routes.extend(Self::along(board, man, from, motion, ends));
            }
        }
        for leap in LameLeap::<4>::of_walks(board, army, from, &piece.walks) {
            routes.extend((leap.moves | leap.attacks).iter().map(|to| Self {
                to,
                passed: leap.crossed.iter().collect(),
                passage: Passage::Lame,
                moves: leap.moves.contains(to),
                captures: leap.attacks.contains(to),
                first_move_only: false,
                is_elsewhere: false,
            }));
        }
        routes
    }

    /// The routes of a motion, which the piece has here only if they end on one of `ends`.
    fn along(board: &Board, man: Man, from: Cell, motion: Motion, ends: Region) -> Vec<Self> {
        let motion = Motion { vector: board.facing(man.army(), motion.vector), ..motion };
        let Some(path) = Path::<4>::trace(board, from, motion) else { return Vec::new() };
        let route = |(index, &to): (usize, &Cell)| Self {
            to,
            passed: path.cells[..index].to_vec(),
            passage: motion.passage,
            moves: motion.moves,
            captures: motion.captures,
            first_move_only: motion.first_move_only,
            is_elsewhere: !ends.contains(to),
        };
        path.cells.iter().enumerate().filter(|&(_, &cell)| path.landings.contains(cell)).map(route).collect()
    }
}
