//! The ways that a piece can face.

use super::{Motion, Piece};
use crate::board::Vector;

const COMPASS: [[i32; 2]; 8] = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

#[derive(Clone, Copy, Debug)]
pub struct Facings {
    /// In a full turn: 1, 4 or 8.
    pub notches: u8,
    /// After how many of them the piece moves as it did at first.
    pub distinct: u8,
}

impl Facings {
    pub const FIXED: Self = Self { notches: 1, distinct: 1 };

    /// `None` if some motion would point between the cells.
    pub fn of(motions: &[Motion], notches: u8) -> Option<Self> {
        if notches == 8 && !motions.iter().all(|motion| bearing(motion.vector).is_some()) {
            return None;
        }
        let facings = Self { notches, distinct: notches };
        let is_alike = |&facing: &u8| {
            let has_twin =
                |a: &Motion| motions.iter().any(|b| b.vector == facings.turn(a.vector, facing) && a.is_like(b));
            motions.iter().all(has_twin)
        };
        Some(Self { notches, distinct: (1..notches).find(is_alike).unwrap_or(notches) })
    }

    /// How many eighths of a turn a facing is.
    pub fn eighths(self, facing: u8) -> u8 {
        facing * (8 / self.notches)
    }

    /// A vector of a man that faces forward, for one that has another facing.
    pub fn turn(self, vector: Vector, facing: u8) -> Vector {
        let eighths = usize::from(self.eighths(facing));
        match bearing(vector) {
            Some((index, length)) => {
                let [x, y] = COMPASS[(index + eighths) % 8];
                [x * length, y * length, vector[2]]
            }
            None => (0..eighths / 2).fold(vector, |[x, y, z], _| [y, -x, z]),
        }
    }
}

/// The point of the compass that a vector has, and its length in king's steps.
fn bearing([x, y, _]: Vector) -> Option<(usize, i32)> {
    let length = x.abs().max(y.abs());
    COMPASS.iter().position(|&[dx, dy]| [dx * length, dy * length] == [x, y]).map(|index| (index, length))
}

impl Piece {
    pub fn motions_facing(&self, facing: u8) -> Vec<Motion> {
        self.motions
            .iter()
            .map(|&motion| Motion { vector: self.facings.turn(motion.vector, facing), ..motion })
            .collect()
    }
}
