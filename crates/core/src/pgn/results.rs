//! Results, in all the ways that people spell them.

use crate::board::MAX_ARMIES;
use crate::ruleset::WHOLE;

/// Neither player scores. Other programs would read it as castling, so it is written only in the tag.
pub(super) const DOUBLE_FORFEIT: &str = "0-0";
pub(super) const UNFINISHED: &str = "*";
const DRAW: &str = "1/2-1/2";

/// The results that are recognised with no space before them.
const JOINED_RESULTS: [&str; 8] = ["1-0", "0-1", DRAW, "½-½", "1–0", "0–1", "1/2–1/2", "½–½"];

/// The result that a word stands for, if it is one.
pub(super) fn spelled_result(text: &str) -> Option<&str> {
    match text {
        "1/2" | "1/2:1/2" | "0.5-0.5" => Some(DRAW),
        "1:0" => Some("1-0"),
        "0:1" => Some("0-1"),
        UNFINISHED => Some(text),
        _ => is_score(text).then_some(text),
    }
}

/// Splits a word such as `Qh4#0-1` before its result. The second part is empty if there is nothing to split.
pub(super) fn split_result(word: &str) -> (&str, &str) {
    match JOINED_RESULTS.iter().find_map(|result| word.strip_suffix(result)) {
        Some(step) if !is_score(word) => word.split_at(step.len()),
        _ => (word, ""),
    }
}

fn is_score(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && text.contains('-') && parse_result(text).is_some()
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
