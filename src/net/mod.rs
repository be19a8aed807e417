//! Networks that correct the derived evaluation. With so little left to learn, minutes of self-play are enough.
//!
//! Each seat has a view: the sum of one row of weights for each input, with the board as that seat sees it.

mod file;
mod inputs;
mod layout;
mod network;
mod remarks;
mod shipped;
mod symmetry;
#[cfg(test)]
pub mod tests;
mod weights;

pub use inputs::Inputs;
pub use layout::Input;
pub use network::Network;
pub use remarks::{Listener, Nobody, Remarks, Topic, graded};
pub use shipped::{nearest, shipped};
pub use weights::{HEAD_SCALE, Identity, Provenance, ROW_SCALE, TERM_SCALE, WIDTHS, Weights};

/// How many parts of the derived evaluation a network weighs anew.
pub const TERMS: usize = 8;

/// The phase when all the men are there. The ending is 0.
pub const FULL_PHASE: i32 = 256;

/// The first lanes of a view are centipawns in the middlegame and in the ending. The others are neurons.
pub const DIRECT_LANES: usize = 2;

/// The derived evaluation, taken apart.
#[derive(Clone, Copy, Debug)]
pub struct Appraisal {
    /// In centipawns. The first is the whole evaluation, and the second a constant. With two seats the last is the rules' own.
    pub terms: [i32; TERMS],
    pub phase: i32,
}

impl Appraisal {
    #[inline(always)]
    pub fn new<const N: usize>(whole: i32, phase: i32, parts: [i32; N]) -> Self {
        let mut terms = [0; TERMS];
        (terms[0], terms[1]) = (whole, 100);
        terms[2..2 + N].copy_from_slice(&parts);
        Self { terms, phase }
    }

    #[inline(always)]
    pub fn whole(&self) -> i32 {
        self.terms[0]
    }
}
