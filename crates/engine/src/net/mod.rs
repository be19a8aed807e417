//! Efficiently updatable neural networks (NNUE). One corrects the derived evaluation, or stands alone.
//!
//! Each seat has a perspective: the board as that seat sees it. Its accumulator is the sum of the weights of the
//! active features, and the output is a weighted sum of all the accumulators' neurons, clipped and squared (SCReLU).

mod accumulator;
mod architecture;
mod features;
mod file;
mod identity;
mod layout;
mod network;
mod shipped;
mod symmetry;
#[cfg(test)]
mod tests;
mod threats;
mod weights;

pub use architecture::{Architecture, Form, WIDTHS_IN_WORDS};
pub use features::Features;
pub use file::MAX_FILE;
pub use identity::{Identity, OtherGame};
pub use layout::{Feature, Layout};
pub use network::Network;
pub use shipped::{nearest, shipped};
pub use threats::{NoThreats, ThreatFeatures, ThreatSink, Topic, graded};
pub use weights::{FEATURE_SCALE, Header, OUTPUT_SCALE, Provenance, TERM_SCALE, Weights, WeightsError};

/// How many parts of the derived evaluation a network weighs anew.
pub const TERMS: usize = 8;

/// The phase when all the men are there. The ending is 0.
pub const FULL_PHASE: i32 = 256;

/// An accumulator begins with a piece-square table (PSQT): centipawns in the middlegame and in the ending.
pub const PSQT_VALUES: usize = 2;

/// The derived evaluation, taken apart.
#[derive(Clone, Copy, Debug)]
pub struct EvalTerms {
    /// In centipawns. The first is the whole evaluation, and the second a constant. With two seats the last is the rules' own.
    pub terms: [i32; TERMS],
    pub phase: i32,
}

impl EvalTerms {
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
