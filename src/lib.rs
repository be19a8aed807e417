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

#![warn(missing_docs)]

mod api;
mod cli;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod json;
mod os;
mod review;
mod serve;
// For the static site.
#[doc(hidden)]
pub mod service;

pub use api::{Error, Game};
pub use cli::run;

// For the benchmarks.
#[doc(hidden)]
pub use {api::Sample, hensoku_engine::kernels::Kernel};
