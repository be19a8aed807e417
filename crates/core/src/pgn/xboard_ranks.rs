//! XBoard counts the ranks of a board that has exactly ten from 0, so that each is one digit.

use super::Scoresheet;
use super::game_text::{LocatedToken, Token};
use super::tags::Tags;
use crate::board::Board;
use crate::ruleset::StepText;
use crate::variant::Variant;

/// On a board of exactly so many ranks, XBoard counts them from 0.
pub const RANKS_COUNTED_FROM_ZERO: i32 = 10;

/// The tag by which a game says that it counts from 0. Many a short game is legal in both ways.
pub(super) const FIRST_RANK_TAG: &str = "FirstRank";
const XBOARDS_FIRST_RANK: &str = "0";

// Indices among a FEN's fields.
pub(super) const CASTLING_FIELD: usize = 2;
const EN_PASSANT_FIELD: usize = 3;

pub fn counts_from_zero(board: &Board) -> bool {
    let [_, ranks, _] = board.extent;
    board.is_flat_square() && ranks == RANKS_COUNTED_FROM_ZERO
}

/// Adds to every number that follows a letter, unless it is a roll.
pub fn shift_ranks(text: &str, change: i32) -> String {
    let symbols: Vec<char> = text.chars().collect();
    let mut shifted = String::new();
    for run in symbols.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit()) {
        let run: String = run.iter().collect();
        let follows_file = shifted.ends_with(char::is_alphabetic) && !shifted.ends_with("roll");
        match run.parse::<u8>() {
            Ok(rank) if follows_file => shifted += &(i32::from(rank) + change).to_string(),
            _ => shifted += &run,
        }
    }
    shifted
}

impl Scoresheet {
    /// From now on the game is written with its ranks as XBoard numbers them.
    pub fn use_xboards_ranks(&mut self) {
        if counts_from_zero(&self.game.variant.spec().board) {
            self.tags.set(FIRST_RANK_TAG, XBOARDS_FIRST_RANK);
        }
    }
}

pub(super) fn has_xboards_ranks(tags: &Tags, board: &Board) -> bool {
    counts_from_zero(board) && tags.get(FIRST_RANK_TAG) == Some(XBOARDS_FIRST_RANK)
}

/// The tokens with their ranks counted from 1.
pub(super) fn renumber_steps(tokens: &[LocatedToken]) -> Vec<LocatedToken> {
    let mut tokens = tokens.to_vec();
    for located in &mut tokens {
        if let Token::Step(text) = &mut located.token
            && let Ok(renumbered) = StepText::from(&shift_ranks(text, 1))
        {
            *text = renumbered;
        }
    }
    tokens
}

/// Adds to the rank of a FEN's en passant cell.
pub(super) fn shift_fen(fen: &str, change: i32) -> String {
    let mut fields: Vec<String> = fen.split_whitespace().map(String::from).collect();
    // The cell has the place of the castling rights if those are left out.
    for field in fields.iter_mut().skip(CASTLING_FIELD).filter(|field| !field.contains('=')) {
        *field = shift_ranks(field, change);
    }
    fields.join(" ")
}

/// In a game of its own that has no castling, XBoard finds the en passant cell only if no rights come before it.
pub(super) fn xboards_fen(fen: &str, variant: &Variant) -> String {
    let shifted = shift_fen(fen, -1);
    let mut fields: Vec<&str> = shifted.split(' ').collect();
    let is_native = matches!(&variant.parts[..], [part] if part.xboard.is_some());
    let has_cell = fields.get(EN_PASSANT_FIELD).is_some_and(|cell| cell.starts_with(char::is_lowercase));
    if is_native && has_cell && variant.spec().castling.is_none() {
        fields.remove(CASTLING_FIELD);
    }
    fields.join(" ")
}
