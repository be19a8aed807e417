//! Where strength is measured and made: the referee, matches, statistics, self-play and training.

// Each module imports only from those above it.
pub mod referee;
pub mod repeats;
pub mod statistics;

pub mod arena;
pub mod balance;
pub mod matches;

pub mod train;

pub mod queue;
