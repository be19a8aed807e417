//! What the words of PGN mean, in all the ways that people spell them.

use super::game_text::Token;
use super::results::{spelled_result, split_result};
use super::signs::{Glyphs, is_remark, is_symbol, split_signs};
use crate::piece::PROMOTED_SIGN;
use crate::ruleset::StepText;
use std::borrow::Cow;

/// What no text editor shows: a byte-order mark, a space of no width, a soft hyphen and the marks of direction.
const INVISIBLE: [char; 5] = ['\u{feff}', '\u{200b}', '\u{ad}', '\u{200e}', '\u{200f}'];

/// Without a last stop.
const EN_PASSANT: [&str; 2] = ["e.p", "ep"];

/// A word of movetext.
pub(super) enum Word {
    Result(String),
    /// A move or a remark, and the glyphs that are joined to it. A glyph can stand alone, and a move number has neither.
    Move {
        token: Option<Token>,
        glyphs: Glyphs,
    },
}

impl Word {
    /// `None` if the word cannot be a move in any game.
    pub(super) fn parse(written: &str) -> Option<Self> {
        let text = undo_typography(written.trim_end_matches('.'));
        if let Some(number) = text.strip_prefix('$') {
            let glyph = number.parse().ok()?;
            return Some(Self::Move { token: None, glyphs: Glyphs::from_iter([glyph]) });
        }
        if let Some(result) = spelled_result(&text) {
            return Some(Self::Result(result.into()));
        }

        let (text, glyphs) = split_signs(&text);
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        let has_plus = text.trim_end_matches(['#', '.']).ends_with(PROMOTED_SIGN);
        let text = strip_check(strip_move_number(text));
        if let Some(result) = spelled_result(text) {
            return Some(Self::Result(result.into()));
        }

        let token = match text {
            "--" | "Z0" | "0000" | "@@@@" => Some(Token::NullMove),
            _ if text.is_empty() || is_number || EN_PASSANT.contains(&text) => None,
            _ if is_remark(text) => {
                return Some(Self::Move { token: Some(Token::Comment(written.into())), glyphs: Glyphs::new() });
            }
            _ if !text.is_ascii() => return None,
            _ => Some(Token::Step(step_text(strip_en_passant(text), has_plus)?)),
        };
        Some(Self::Move { token, glyphs })
    }
}

/// A step keeps its plus sign, since only the game can tell a check from a promotion.
fn step_text(text: &str, has_plus: bool) -> Option<StepText> {
    let mut step = StepText::from(text).ok()?;
    if has_plus {
        step.try_push(PROMOTED_SIGN).ok()?;
    }
    Some(step)
}

/// The words in a text that has no ordinary space. Other spaces part them, and a sign or a result can be joined on.
pub(super) fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| c.is_whitespace() || INVISIBLE.contains(&c));
    let words = parts.flat_map(|part| {
        let (prefix, rest) = part.split_at(part.find(|c| !is_symbol(c)).unwrap_or(0));
        let (step, result) = split_result(rest);
        [prefix, step, result]
    });
    words.filter(|word| !word.is_empty())
}

/// Takes `12.` or `12...` off the front. Digits without a dot stay, since they can be a cell's level.
fn strip_move_number(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.starts_with('.') { after_digits.trim_start_matches('.') } else { text }
}

fn strip_check(text: &str) -> &str {
    text.trim_end_matches(['+', '#', '.'])
}

/// Takes `e.p` or `ep` off the end, if it follows a cell or a capture.
fn strip_en_passant(text: &str) -> &str {
    let Some(step) = EN_PASSANT.iter().find_map(|suffix| text.strip_suffix(suffix)) else { return text };
    let step = strip_check(step);
    if step.ends_with(|c: char| c.is_ascii_digit()) || step.contains('x') { step } else { text }
}

/// Undoes what a word processor or a printer makes of the notation.
pub(super) fn undo_typography(text: &str) -> Cow<'_, str> {
    /// In the order of Unicode, which has White's six and then Black's.
    const FIGURINES: [&str; 6] = ["K", "Q", "R", "B", "N", ""];

    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::new();
    for c in text.chars() {
        match c {
            '‐'..='—' | '−' => plain.push('-'),
            '½' => plain.push_str("1/2"),
            '…' => plain.push_str("..."),
            '×' => plain.push('x'),
            '†' => plain.push('+'),
            '‡' => plain.push('#'),
            '♔'..='♟' => plain.push_str(FIGURINES[(c as usize - '♔' as usize) % FIGURINES.len()]),
            _ => plain.push(c),
        }
    }
    plain.into()
}
