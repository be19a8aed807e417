//! Where strength is measured and made: the referee, matches, statistics, self-play and training.

// Each module imports only from those above it.
pub mod luck;
pub mod referee;
pub mod repeats;
pub mod statistics;

pub mod arena;
pub mod balance;
// These need processes, threads and files.
#[cfg(not(target_family = "wasm"))]
pub mod matches;

#[cfg(not(target_family = "wasm"))]
pub mod train;

#[cfg(not(target_family = "wasm"))]
pub mod queue;
#[cfg(not(target_family = "wasm"))]
pub mod tune;
