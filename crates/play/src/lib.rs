//! A game at which people and engines sit: the sitting, drawings of it, the games behind the board in the browser, and
//! the engine's side of UCI and XBoard.

// Each module imports only from those above it.
pub mod files;
pub mod output;

pub mod gesture;
pub mod wdl;

pub mod drawing;

pub mod sitting;

pub mod browser;
pub mod protocol;

/// How the engine names itself to a GUI and in PGN.
pub const NAME_AND_VERSION: &str = concat!("Hensoku ", env!("CARGO_PKG_VERSION"));
