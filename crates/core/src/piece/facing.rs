//! The ways that a piece can face.

use super::{Motion, Piece};
use crate::board::Vector;

/// A king's moves, clockwise from forward.
const COMPASS: [[i32; 2]; 8] = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

/// The ways that a kind can face. A facing is a number of notches, clockwise from its army's forward.
#[derive(Clone, Copy, Debug)]
pub struct Facings {
    /// The notches in a full circle: 1, 4 or 8.
    pub notches: u8,
    /// After how many notches the piece moves as it did at first.
    pub distinct: u8,
}

impl Facings {
    /// Those of a piece that never turns.
    pub const FIXED: Self = Self { notches: 1, distinct: 1 };

    /// `None` if some motion, once turned, would point between the cells.
    pub fn of(motions: &[Motion], notches: u8) -> Option<Self> {
        if notches == 8 && motions.iter().any(|motion| Bearing::of(motion.vector).is_none()) {
            return None;
        }
        let all = Self { notches, distinct: notches };
        let period = (1..notches).find(|&facing| all.is_symmetric(motions, facing));
        Some(Self { notches, distinct: period.unwrap_or(notches) })
    }

    /// How many eighths of a circle a facing is.
    pub fn eighths(self, facing: u8) -> u8 {
        facing * (8 / self.notches)
    }

    /// Turns the vector of a man that faces forward into that of one with another facing.
    pub fn turn(self, vector: Vector, facing: u8) -> Vector {
        let eighths = usize::from(self.eighths(facing));
        let Some(bearing) = Bearing::of(vector) else {
            let quarters = eighths / 2;
            return (0..quarters).fold(vector, |[x, y, z], _| [y, -x, z]);
        };
        let [x, y] = COMPASS[(bearing.index + eighths) % COMPASS.len()];
        [x * bearing.length, y * bearing.length, vector[2]]
    }

    /// Whether `motions` are the same when turned to `facing`.
    fn is_symmetric(self, motions: &[Motion], facing: u8) -> bool {
        motions.iter().all(|motion| {
            let turned = self.turn(motion.vector, facing);
            motions.iter().any(|other| other.vector == turned && motion.is_like(other))
        })
    }
}

/// A vector that lies along one of a queen's lines.
struct Bearing {
    /// Into `COMPASS`.
    index: usize,
    /// In king's moves.
    length: i32,
}

impl Bearing {
    fn of([x, y, _]: Vector) -> Option<Self> {
        let length = x.abs().max(y.abs());
        let index = COMPASS.iter().position(|&[dx, dy]| dx * length == x && dy * length == y)?;
        Some(Self { index, length })
    }
}

impl Piece {
    /// The motions of a man of this kind that has a facing.
    pub(crate) fn motions_facing(&self, facing: u8) -> Vec<Motion> {
        let turn = |&motion: &Motion| Motion { vector: self.facings.turn(motion.vector, facing), ..motion };
        self.motions.iter().map(turn).collect()
    }
}
