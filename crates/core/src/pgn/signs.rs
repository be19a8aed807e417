//! Annotators' signs, printed and typed.

use arrayvec::ArrayVec;

/// The numeric annotation glyphs (NAGs) that have a sign. Each sign comes before any other that ends it.
#[rustfmt::skip]
const SIGNS: &[(&str, u8)] = &[
    ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6), ("!", 1), ("?", 2),
    ("□", 7), ("◻", 7), ("[]", 7),
    ("=/∞", 44), ("=∞", 44), ("∞/=", 44), ("∞=", 44), ("=/~", 44), ("=~", 44), ("~/=", 44), ("~=", 44), ("©", 44),
    ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17),
    ("+--", 20), ("++-", 20), ("--+", 21), ("-++", 21), ("+-", 18), ("-+", 19),
    ("=/=", EQUAL), ("=", EQUAL), ("∞", 13), ("~~", 13), ("~", 13),
    ("⨀", 22), ("⊙", 22), ("○", 26), ("⟳", 32), ("↻", 32), ("↑", 36), ("|^", 36), ("→", 40), ("->", 40),
    ("⇆", 132), ("⇄", 132), ("<=>", 132), ("⊕", 138), ("⨁", 138),
    ("TN", NOVELTY), ("N", NOVELTY),
];
pub(super) const EQUAL: u8 = 10;
pub(super) const NOVELTY: u8 = 146;

/// Signs in letters: an editor's remark, a diagram, "with the idea", and a mate.
const REMARKS: [&str; 4] = ["RR", "D", "Δ", "mate"];

/// The most signs that are split off one word.
const MAX_GLYPHS: usize = 3;

pub(super) type Glyphs = ArrayVec<u8, MAX_GLYPHS>;

/// Takes signs such as `!?` off the end of a word, as glyphs in the order written.
pub(super) fn split_signs(mut text: &str) -> (&str, Glyphs) {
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
    if text.is_empty() || text.ends_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    for &(sign, glyph) in SIGNS {
        let Some(rest) = text.strip_suffix(sign) else { continue };
        // After a cell, an N is a promotion.
        let is_promotion = sign == "N" && !rest.is_empty() && !rest.ends_with(['!', '?']);
        if !is_promotion {
            return Some((rest, glyph));
        }
    }
    None
}

/// Whether a word is a sign that is kept as a comment, since it has no glyph or comes before its move.
pub(super) fn is_remark(text: &str) -> bool {
    let is_stray_bracket = text.contains(['}', ']']);
    REMARKS.contains(&text) || !(text.contains(char::is_alphanumeric) || is_stray_bracket)
}

/// Whether a character is a printed sign that can be joined to the front of a move.
pub(super) fn is_symbol(c: char) -> bool {
    matches!(c, '∆' | 'Δ' | '△' | '∇' | '⌓' | '≥' | '≤' | '□')
}
