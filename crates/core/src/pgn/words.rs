//! What the words of PGN mean, in all the ways that people spell them.

use super::lexer::Token;
use crate::board::MAX_ARMIES;
use crate::ruleset::{StepText, WHOLE};
use arrayvec::ArrayVec;
use std::borrow::Cow;

/// The numeric annotation glyphs (NAGs) that have a sign. Each sign comes before any other that ends it.
const SIGNS: [(&str, u8); 21] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("+/=", 14),
    ("+=", 14),
    ("⩲", 14),
    ("=/+", 15),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
    ("∞", 13),
    ("N", NOVELTY),
];
const NOVELTY: u8 = 146;

/// The most signs that are split off one word.
const MAX_GLYPHS: usize = 3;

type Glyphs = ArrayVec<u8, MAX_GLYPHS>;

/// A word of movetext.
pub(super) enum Word {
    Result(String),
    /// A move, and the glyphs that are joined to it. A glyph can stand alone, and a move number has neither.
    Move {
        token: Option<Token>,
        glyphs: Glyphs,
    },
}

impl Word {
    /// `None` if the word cannot be a move in any game.
    pub(super) fn parse(text: &str) -> Option<Self> {
        if let Some(number) = text.strip_prefix('$') {
            let glyph = number.parse().ok()?;
            return Some(Self::Move { token: None, glyphs: Glyphs::from_iter([glyph]) });
        }

        let (text, glyphs) = split_signs(text);
        let text = to_ascii(text)?;
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        let text = strip_move_number(&text).trim_end_matches(['+', '#']);
        if let Some(result) = spelled_result(text) {
            return Some(Self::Result(result.into()));
        }

        let token = match text {
            "--" | "Z0" | "0000" | "@@@@" => Some(Token::NullMove),
            "" | "e.p." | "ep" | "e.p" => None,
            _ if is_number => None,
            _ => Some(Token::Step(StepText::from(strip_en_passant(text)).ok()?)),
        };
        Some(Self::Move { token, glyphs })
    }
}

/// Takes signs such as `!?` off the end of a word, as glyphs in the order written.
fn split_signs(mut text: &str) -> (&str, Glyphs) {
    let mut glyphs = Glyphs::new();
    while !glyphs.is_full()
        && let Some((rest, glyph)) = split_last_sign(text)
    {
        glyphs.insert(0, glyph);
        text = rest;
    }
    (text, glyphs)
}

fn split_last_sign(text: &str) -> Option<(&str, u8)> {
    // Most words end so, and no sign does.
    if text.ends_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    for (sign, glyph) in SIGNS {
        let Some(rest) = text.strip_suffix(sign) else { continue };
        // After a cell, an N is a promotion.
        let is_promotion = glyph == NOVELTY && !rest.is_empty() && !rest.ends_with(['!', '?']);
        if !is_promotion {
            return Some((rest, glyph));
        }
    }
    None
}

/// Takes `12.` or `12...` off the front. Digits without a dot stay, since they can be a cell's level.
fn strip_move_number(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.starts_with('.') { after_digits.trim_start_matches('.') } else { text }
}

/// Takes `e.p.` or `ep` off the end, if it follows a cell.
fn strip_en_passant(text: &str) -> &str {
    match text.strip_suffix("e.p.").or_else(|| text.strip_suffix("ep")) {
        Some(step) if step.ends_with(|c: char| c.is_ascii_digit()) => step,
        _ => text,
    }
}

/// The result that a word stands for, if it is one.
fn spelled_result(text: &str) -> Option<&str> {
    if text == "1/2" {
        return Some("1/2-1/2");
    }
    let is_score = text.starts_with(|c: char| c.is_ascii_digit()) && parse_result(text).is_some();
    (is_score || text == "*").then_some(text)
}

/// Undoes what a word processor or a printer makes of the notation. `None` if some character is no such thing.
fn to_ascii(text: &str) -> Option<Cow<'_, str>> {
    /// In the order of Unicode, which has White's six and then Black's.
    const FIGURINES: [&str; 6] = ["K", "Q", "R", "B", "N", ""];

    if text.is_ascii() {
        return Some(text.into());
    }
    let mut ascii = String::new();
    for c in text.chars() {
        match c {
            '\0'..='\x7f' => ascii.push(c),
            '‐'..='—' | '−' => ascii.push('-'),
            '½' => ascii.push_str("1/2"),
            '…' => ascii.push_str("..."),
            '×' => ascii.push('x'),
            '\u{a0}' => {}
            '♔'..='♟' => ascii.push_str(FIGURINES[(c as usize - '♔' as usize) % FIGURINES.len()]),
            _ => return None,
        }
    }
    Some(ascii.into())
}

/// The sides' shares of `WHOLE`, if a text is a result such as `1-0` or `1/2-0-1/2`.
pub fn parse_result(text: &str) -> Option<Vec<u8>> {
    let shares: Vec<u8> = text.split('-').map(parse_share).collect::<Option<_>>()?;
    let is_result = (2..=MAX_ARMIES).contains(&shares.len()) && shares.iter().sum::<u8>() == WHOLE;
    is_result.then_some(shares)
}

/// `0`, `1` or a fraction between them, in parts of `WHOLE`.
fn parse_share(text: &str) -> Option<u8> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let numerator: u8 = numerator.parse().ok()?;
    let denominator: u8 = denominator.parse().ok()?;
    if numerator > denominator || !WHOLE.is_multiple_of(denominator) {
        return None;
    }
    Some(numerator * (WHOLE / denominator))
}
