//! EPD: a position on each line, with operations such as `bm Nf3;` after it. A whole FEN is read too.

use super::{decode, without_bom};
use crate::lines::bounded_lines;
use std::io::{self, Read};

const LINE_MEGABYTES: usize = 1;

pub struct Epd {
    pub line: u64,
    pub fen: String,
    /// Each code, in lower case, with its operands.
    operations: Vec<(String, String)>,
}

impl Epd {
    pub fn read(line: u64, text: &str) -> Option<Self> {
        let mut is_quoted = false;
        let mut parts = text.trim().split(|symbol: char| {
            is_quoted ^= symbol == '"' && !text.trim_start().starts_with('"');
            symbol == ';' && !is_quoted
        });
        let first = parts.next().filter(|first| !first.is_empty() && !first.starts_with('#'))?;
        let is_code = |word: &str| word.starts_with(char::is_alphabetic) && !word.contains('=');
        let words: Vec<&str> = first.split_whitespace().collect();
        let fields = (4..words.len()).find(|&index| is_code(words[index])).unwrap_or(words.len());
        let operation = |text: &str| {
            let (code, operands) = text.trim().split_once(char::is_whitespace)?;
            Some((code.to_lowercase(), operands.trim().trim_matches('"').into()))
        };
        let operations = operation(&words[fields..].join(" ")).into_iter().chain(parts.filter_map(operation)).collect();
        let mut epd = Self { line, fen: words[..fields].join(" "), operations };
        let has_counters = words[..fields].iter().any(|word| word.parse::<u32>().is_ok());
        if !has_counters && (epd.get("hmvc").is_some() || epd.get("fmvn").is_some()) {
            epd.fen = format!("{} {} {}", epd.fen, epd.get("hmvc").unwrap_or("0"), epd.get("fmvn").unwrap_or("1"));
        }
        Some(epd)
    }

    pub fn get(&self, code: &str) -> Option<&str> {
        self.operations.iter().find(|(known, _)| known == code).map(|(_, operands)| operands.as_str())
    }
}

/// The positions of a stream of bytes. Blank lines and those that start with `#` are skipped.
pub fn read_epd<R: Read>(input: R) -> impl Iterator<Item = io::Result<Epd>> + use<R> {
    let chunks = bounded_lines(without_bom(input), LINE_MEGABYTES);
    let chunks = chunks.map(|bytes| bytes.map(|bytes| decode(&bytes).replace('\u{feff}', "")));
    let lines = chunks.flat_map(move |chunk| match chunk {
        Ok(text) => text.trim_end_matches(['\r', '\n']).split('\r').map(|line| Ok(line.to_string())).collect(),
        Err(error) => vec![Err(error)],
    });
    (1..).zip(lines).filter_map(|(number, line)| line.map(|line| Epd::read(number, &line)).transpose())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_a_position_and_then_operations() {
        let epd = Epd::read(1, r#"8/8 w KQ e3 3+2 roll=2 BM Nf3 e4; id "a; b"; fmvn 7;"#).unwrap();
        assert_eq!(
            (epd.fen.as_str(), epd.get("bm"), epd.get("id")),
            ("8/8 w KQ e3 3+2 roll=2 0 7", Some("Nf3 e4"), Some("a; b"))
        );
        assert_eq!(
            Epd::read(1, " 8/8 b - - 3 9 ;dm 2").map(|epd| (epd.get("dm") == Some("2"), epd.fen)),
            Some((true, "8/8 b - - 3 9".into()))
        );
        assert!(["", "  ", "# 8/8 w - -"].iter().all(|line| Epd::read(1, line).is_none()));
    }
}
