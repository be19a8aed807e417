//! XBoard counts the ranks of a board that has exactly ten from 0, so that each is one digit.

use super::game_text::{LocatedToken, Token};
use crate::board::Board;
use crate::ruleset::StepText;

const RANKS: i32 = 10;

/// The index of the en passant cell among a FEN's fields.
const EN_PASSANT_FIELD: usize = 3;

pub(super) fn may_count_from_zero(board: &Board) -> bool {
    let [_, ranks, _] = board.extent;
    board.is_flat_square() && ranks == RANKS
}

/// The tokens with their ranks counted from 1.
pub(super) fn renumber_steps(tokens: &[LocatedToken]) -> Vec<LocatedToken> {
    let mut tokens = tokens.to_vec();
    for located in &mut tokens {
        if let Token::Step(text) = &mut located.token
            && text.contains(char::is_lowercase)
            && let Ok(renumbered) = StepText::from(&renumber(text))
        {
            *text = renumbered;
        }
    }
    tokens
}

/// The FEN with the rank of its en passant cell counted from 1.
pub(super) fn renumber_fen(fen: &str) -> String {
    let mut fields: Vec<String> = fen.split_whitespace().map(String::from).collect();
    if let Some(cell) = fields.get_mut(EN_PASSANT_FIELD)
        && cell.starts_with(char::is_lowercase)
    {
        *cell = renumber(cell);
    }
    fields.join(" ")
}

fn renumber(text: &str) -> String {
    text.chars().map(|c| c.to_digit(10).map_or(c.to_string(), |rank| (rank + 1).to_string())).collect()
}
