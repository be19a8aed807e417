//! What Hensoku thinks with: evaluation, networks (NNUE), search, solvers, endgame tables, and the player that cannot see.

// Each module imports only from those above it.
pub mod cpu;
pub mod deadline;
pub mod packing;
pub mod perft;

pub mod net;
pub mod tables;

pub mod eval;
pub mod solve;

pub mod search;

mod hidden;

pub mod kernels;
pub mod testing;
mod think;

pub use hidden::{Whereabouts, enemy_whereabouts};
