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
// For WebAssembly.
#[doc(hidden)]
pub mod bench;
#[cfg(feature = "cli")]
mod cli;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod json;
#[cfg(feature = "cli")]
mod os;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod review;
#[cfg(feature = "cli")]
mod serve;
// For the static site.
#[doc(hidden)]
pub mod service;

pub use api::{Analysis, Budget, Line, Proof, Score, Search, Solution, Stop};
pub use api::{Error, Game, Man, News, Outcome, Piece, Step, Token, Variant, VariantFile};
#[cfg(feature = "cli")]
pub use cli::run;
// For the Python package.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_as;

// For the benchmarks.
#[doc(hidden)]
pub use {api::Sample, hensoku_engine::kernels::Kernel};
