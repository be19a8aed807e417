//! Positions as text: FEN, with `name=value` fields after it for what FEN cannot say.

mod address;
mod castling;
mod en_passant;
mod error;
mod marks;
mod men;
mod named;
mod read;
mod sfen;
mod validate;
mod write;

pub use error::{BoardError, CastlingError, FenError, FieldError, HandError, PositionError, RowError, SideError};
pub use men::read_men;
pub use sfen::{from_sfen, has_sfen, to_sfen};
pub use write::{man_text, write_rows};

use crate::board::{Army, Board};

/// Stands for a field that has nothing in it.
const EMPTY_FIELD: &str = "-";

/// One rank of one level, counted from 0.
#[derive(Clone, Copy)]
struct Row {
    level: i32,
    rank: i32,
}

/// The rows as FEN lists them: from the top.
fn rows(board: &Board) -> impl Iterator<Item = Row> {
    let [_, ranks, levels] = board.extent;
    (0..levels).rev().flat_map(move |level| (0..ranks).rev().map(move |rank| Row { level, rank }))
}

/// With two armies, White's letters are capitals.
fn army_by_case(letter: char) -> Army {
    if letter.is_ascii_uppercase() { Army::WHITE } else { Army::BLACK }
}

/// The items of a field that joins them with commas.
fn items(field: &str) -> impl Iterator<Item = &str> {
    field.split(',').filter(|&item| item != EMPTY_FIELD)
}
