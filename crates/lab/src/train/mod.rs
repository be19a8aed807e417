//! Learning a game: self-play, training on the CPU, and the matches that gate each new network.

mod backprop;
mod checkpoint;
mod control;
mod data;
mod error;
mod factoriser;
mod floats;
mod gate;
mod generate;
mod in_order;
mod learner;
mod lesson;
mod model;
mod optimiser;
mod parent;
mod samples;
mod self_play;
mod shrinkage;
mod starts;
mod student;
mod targets;
#[cfg(test)]
mod tests;
mod trainer;

use hensoku_core::Random;
use hensoku_core::position::mix64;
use rand::SeedableRng;

pub use control::{Challenger, Control, News};
pub use data::GameWriter;
pub use error::{DataError, TrainError};
pub use gate::{Contender, Match, MatchResult};
pub use generate::generate;
pub(crate) use in_order::run_in_order;
pub use learner::{Files, Learner, Settings};
pub use parent::{Parent, built_in};
pub use self_play::{Searcher, nodes_for};
pub use student::Wishes;

/// One of a seed's many streams.
pub(crate) fn random_for(seed: u64, stream: u64) -> Random {
    Random::seed_from_u64(mix64(seed).wrapping_add(stream))
}
