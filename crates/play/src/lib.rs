//! A game at which people and engines sit: the sitting, drawings of it, and the engine's side of UCI and XBoard.

// Each module imports only from those above it.
pub mod files;
pub mod output;

pub mod drawing;

pub mod sitting;

pub mod protocol;

pub const NAME_AND_VERSION: &str = concat!("Hensoku ", env!("CARGO_PKG_VERSION"));
