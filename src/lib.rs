//! A chess-variant engine. [`Game`] plays any of its games from Rust, and [`run`] is the `hensoku` program.
//!
//! ```
//! let mut game = hensoku::Game::new("circe+grid")?;
//! game.play("e4 e5")?;
//! let turn = game.best_turn(10_000)?.expect("the game goes on");
//! game.play(&turn)?;
//! println!("{turn} leads to {}", game.fen());
//! # Ok::<(), hensoku::Error>(())
//! ```

// Each module imports only from those above it.
mod cpu;
mod files;
mod output;
mod packing;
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
mod solve;

mod search;

mod hidden;

mod record;

mod pgn;

mod sitting;

mod arena;
mod protocol;
mod review;

mod matches;
mod serve;

mod train;

mod queue;

mod api;
mod cli;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;

pub use api::{Error, Game};
pub use cli::run;
#[doc(hidden)]
pub use {api::Sample, record::Kernel};

const NAME_AND_VERSION: &str = concat!("Hensoku ", env!("CARGO_PKG_VERSION"));
