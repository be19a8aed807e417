//! What the words of PGN mean, in all the ways that people spell them.

use super::lexer::Token;
use crate::ruleset::{StepText, WHOLE};
use arrayvec::ArrayVec;
use std::borrow::Cow;

/// The glyphs that have a sign, each before any sign that ends it.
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

pub enum Word {
    Result(String),
    /// A move, and the glyphs that are joined to it. A move number has neither.
    Marked(Option<Token>, Glyphs),
}

type Glyphs = ArrayVec<u8, 3>;

impl Word {
    pub fn read(text: &str) -> Option<Self> {
        if let Some(number) = text.strip_prefix('$') {
            return Some(Self::Marked(None, Glyphs::from_iter([number.parse().ok()?])));
        }
        let (text, glyphs) = split_signs(text);
        let plain: Cow<str> =
            if text.is_ascii() { text.into() } else { text.chars().map(in_ascii).collect::<Option<String>>()?.into() };
        let unnumbered = plain.trim_start_matches(|c: char| c.is_ascii_digit());
        let text = if unnumbered.starts_with('.') { unnumbered.trim_start_matches('.') } else { &plain };
        let token = match text.trim_end_matches(['+', '#']) {
            "--" | "Z0" | "0000" | "@@@@" => Some(Token::Pass),
            "" | "e.p." | "ep" | "e.p" => None,
            _ if unnumbered.is_empty() => None,
            "1/2" => return Some(Self::Result("1/2-1/2".into())),
            text if text == "*" || text.starts_with(|c: char| c.is_ascii_digit()) && read_result(text).is_some() => {
                return Some(Self::Result(text.into()));
            }
            text => {
                let is_after_cell = |rest: &&str| rest.ends_with(|c: char| c.is_ascii_digit());
                let step =
                    ["e.p.", "ep"].iter().find_map(|end| text.strip_suffix(end).filter(is_after_cell)).unwrap_or(text);
                Some(Token::Step(StepText::from(step).ok()?))
            }
        };
        Some(Self::Marked(token, glyphs))
    }
}

fn split_signs(mut text: &str) -> (&str, Glyphs) {
    let mut glyphs = Glyphs::new();
    while !text.ends_with(|c: char| c.is_ascii_digit() || c == '.') && !glyphs.is_full() {
        // After a cell, an N is a promotion.
        let fits = |rest: &str, glyph: u8| glyph != NOVELTY || rest.is_empty() || rest.ends_with(['!', '?']);
        let split = |&(sign, glyph): &(&str, u8)| {
            text.strip_suffix(sign).filter(|rest| fits(rest, glyph)).map(|rest| (rest, glyph))
        };
        let Some((rest, glyph)) = SIGNS.iter().find_map(split) else { break };
        glyphs.insert(0, glyph);
        text = rest;
    }
    (text, glyphs)
}

/// What a word processor or a printer makes of the notation.
fn in_ascii(symbol: char) -> Option<String> {
    let plain = match symbol {
        _ if symbol.is_ascii() => return Some(symbol.into()),
        '‐'..='—' | '−' => "-",
        '½' => "1/2",
        '…' => "...",
        '×' => "x",
        '\u{a0}' => "",
        '♔'..='♟' => ["K", "Q", "R", "B", "N", ""][(symbol as usize - '♔' as usize) % 6],
        _ => return None,
    };
    Some(plain.into())
}

/// The sides' shares of `WHOLE`, if a text is a result such as `1-0` or `1/2-0-1/2`.
pub fn read_result(text: &str) -> Option<Vec<u8>> {
    let share = |part: &str| {
        let (above, below) = part.split_once('/').unwrap_or((part, "1"));
        let (above, below): (u8, u8) = (above.parse().ok()?, below.parse().ok()?);
        (above <= below && WHOLE.is_multiple_of(below)).then(|| above * (WHOLE / below))
    };
    let shares: Vec<u8> = text.split('-').map(share).collect::<Option<_>>()?;
    ((2..=4).contains(&shares.len()) && shares.iter().sum::<u8>() == WHOLE).then_some(shares)
}

/// Reads `[Name "value"]`. A quote or a backslash that should have been escaped stands for itself.
pub fn read_tag(text: &str) -> Option<(String, String)> {
    let (name, rest) = text.strip_prefix('[')?.trim_end().strip_suffix(']')?.split_once(['"', '“'])?;
    let (name, mut symbols) = (name.trim(), rest.trim_end().strip_suffix(['"', '”'])?.chars().peekable());
    let unescaped = std::iter::from_fn(|| {
        let symbol = symbols.next()?;
        symbols.next_if(|&next| symbol == '\\' && matches!(next, '"' | '\\')).or(Some(symbol))
    });
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_+#=:-".contains(c));
    is_name.then(|| (name.into(), unescaped.collect()))
}
