//! Positions as text: FEN, with `name=value` fields after it for what FEN cannot say.

mod men;
mod read;
mod rights;
mod seats;
mod validate;
mod write;

pub use men::{man_text, read_men, write_rows};

/// A FEN that cannot be loaded, by the field that is at fault.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FenError {
    #[error("bad FEN board: {0}")]
    Board(String),
    #[error("bad FEN hand: {0}")]
    Hand(String),
    #[error("bad FEN side to move: {0}")]
    Side(String),
    #[error("bad FEN castling field: {0}")]
    Castling(String),
    #[error("bad FEN en passant field: {0}")]
    EnPassant(String),
    #[error("bad FEN field {0}: {1}")]
    Field(String, String),
    #[error("illegal position: {0}")]
    Illegal(String),
}
