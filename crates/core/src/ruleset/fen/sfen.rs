//! SFEN, the FEN of shogi: the men, the side to move, the hands and the number of the ply. The first player is `b`.

use super::EMPTY_FIELD;
use crate::ruleset::Spec;

/// Whether a game's positions may be given as SFEN. With castling, its rights could not be told from the hands.
pub fn has_sfen(spec: &Spec) -> bool {
    spec.has_promoted_forms() && spec.castling.is_none() && !spec.board.is_multiplayer()
}

/// The FEN for a text that has the form of an SFEN.
pub fn from_sfen(text: &str) -> Option<String> {
    let (men, side, hands, ply) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [men, side, hands] => (men, side, hands, 1),
        [men, side, hands, ply] => (men, side, hands, ply.parse::<u16>().ok()?),
        _ => return None,
    };
    if men.contains('[') {
        return None;
    }
    Some(format!("{men}{} {} - - 0 {}", read_hands(hands)?, other_side(side)?, ply.div_ceil(2)))
}

/// The SFEN for a position of two sides, from its FEN.
pub fn to_sfen(fen: &str, move_number: u16) -> Option<String> {
    let mut fields = fen.split(' ');
    let men_and_hands = fields.next()?;
    let side = fields.next()?;
    let (men, hands) = men_and_hands.split_once('[').unwrap_or((men_and_hands, ""));
    let ply = 2 * u32::from(move_number) - u32::from(side == "w");
    Some(format!("{men} {} {} {ply}", other_side(side)?, write_hands(hands.trim_end_matches(']'))))
}

fn other_side(letter: &str) -> Option<&'static str> {
    match letter {
        "b" => Some("w"),
        "w" => Some("b"),
        _ => None,
    }
}

/// `[PPb]` for `2Pb`.
fn read_hands(field: &str) -> Option<String> {
    if field == EMPTY_FIELD {
        return Some(String::new());
    }
    let mut held = String::new();
    for item in field.split_inclusive(char::is_alphabetic) {
        let count = item.strip_suffix(char::is_alphabetic)?;
        let letter = &item[count.len()..];
        let count: u8 = if count.is_empty() { 1 } else { count.parse().ok()? };
        held += &letter.repeat(count.into());
    }
    Some(format!("[{held}]"))
}

/// `2Pb` for `PPb`.
fn write_hands(held: &str) -> String {
    let mut field = String::new();
    for run in held.as_bytes().chunk_by(|left, right| left == right) {
        if run.len() > 1 {
            field += &run.len().to_string();
        }
        field.push(run[0].into());
    }
    if field.is_empty() { EMPTY_FIELD.into() } else { field }
}
