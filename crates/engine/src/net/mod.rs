//! Efficiently updatable neural networks (NNUE). One corrects the derived evaluation, or stands alone.
//!
//! Each seat has a perspective: the board as that seat sees it. Its accumulator is the sum of the weights of the
//! active features, and the output is a weighted sum of all the accumulators' neurons, clipped and squared (SCReLU).

mod architecture;
mod features;
mod file;
mod identity;
mod layout;
mod loans;
mod network;
mod shipped;
mod shipped_files;
mod terms;
#[cfg(test)]
mod tests;
mod threat_types;
mod threats;
mod weights;

pub use architecture::{Architecture, Form, WIDTHS_IN_WORDS};
pub use features::Features;
pub use file::{Damage, MAX_FILE};
pub use identity::{GameMismatch, Identity};
pub use layout::{Feature, Layout};
pub(crate) use network::Network;
pub use shipped::{nearest, shipped};
#[cfg(target_family = "wasm")]
pub use shipped_files::set_network_source;
pub use terms::{EvalTerms, FULL_PHASE, TERMS};
pub use threat_types::ThreatType;
pub(crate) use threats::NoThreats;
pub use threats::{ThreatFeatures, ThreatList, ThreatSink};
pub use weights::{FEATURE_SCALE, Header, OUTPUT_SCALE, Provenance, TERM_SCALE, Weights, WeightsError};

/// An accumulator begins with a piece-square table (PSQT): centipawns in the middlegame and in the endgame.
pub const PSQT_VALUES: usize = 2;
