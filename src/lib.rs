//! A chess-variant engine. [`Game`] plays any of its games from Rust, and [`run`] is the `hensoku` program.

// Each module imports only from those above it.
mod cpu;
mod output;
mod words;

mod board;
mod definition;

mod piece;

mod position;

mod movegen;

mod game;

mod rules;

mod variant;

mod net;

mod eval;

mod search;

mod hidden;
mod solve;

mod record;

mod pgn;

mod arena;
mod protocol;
mod review;
mod sitting;

mod matches;
mod serve;

mod train;

mod api;
mod cli;

pub use api::{Error, Game};
pub use cli::run;
#[doc(hidden)]
pub use {api::Sample, record::Kernel};

const NAME_AND_VERSION: &str = concat!("Hensoku ", env!("CARGO_PKG_VERSION"));
