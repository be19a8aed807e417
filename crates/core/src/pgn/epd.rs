//! EPD: a position on each line, with operations such as `bm Nf3;` after it. A whole FEN is read too.

use super::{decode, without_bom};
use crate::lines::bounded_lines;
use std::io::{self, Read};

const MAX_LINE_MEGABYTES: usize = 1;
/// The fields that every position has: the board, the side to move, castling and en passant.
const BASIC_FIELDS: usize = 4;

/// One line of an EPD file.
pub struct Epd {
    /// From 1.
    pub line: u64,
    pub fen: String,
    operations: Vec<Operation>,
}

struct Operation {
    /// In lower case.
    opcode: String,
    operands: String,
}

impl Operation {
    /// `None` if there is no operand.
    fn parse(text: &str) -> Option<Self> {
        let (opcode, operands) = text.trim().split_once(char::is_whitespace)?;
        Some(Self { opcode: opcode.to_lowercase(), operands: operands.trim().trim_matches('"').into() })
    }
}

impl Epd {
    /// Parses one line. `None` if it is blank or a comment.
    pub fn read(line: u64, text: &str) -> Option<Self> {
        let mut parts = split_at_semicolons(text.trim());
        let first = parts.next()?;
        if first.is_empty() || first.starts_with('#') {
            return None;
        }

        // No semicolon comes between the position and the first operation.
        let words: Vec<&str> = first.split_whitespace().collect();
        let first_opcode = (BASIC_FIELDS..words.len()).find(|&index| is_opcode(words[index]));
        let (fields, first_operation) = words.split_at(first_opcode.unwrap_or(words.len()));
        let mut operations = Vec::from_iter(Operation::parse(&first_operation.join(" ")));
        operations.extend(parts.filter_map(Operation::parse));

        let mut epd = Self { line, fen: fields.join(" "), operations };
        let has_counters = fields.iter().any(|field| field.parse::<u32>().is_ok());
        if !has_counters {
            epd.add_counters();
        }
        Some(epd)
    }

    /// The operands of the first operation with an opcode, which is given in lower case.
    pub fn get(&self, opcode: &str) -> Option<&str> {
        let operation = self.operations.iter().find(|operation| operation.opcode == opcode)?;
        Some(&operation.operands)
    }

    /// Completes the FEN with the move counters, if the operations give either.
    fn add_counters(&mut self) {
        let halfmove_clock = self.get("hmvc");
        let move_number = self.get("fmvn");
        if halfmove_clock.is_some() || move_number.is_some() {
            self.fen = format!("{} {} {}", self.fen, halfmove_clock.unwrap_or("0"), move_number.unwrap_or("1"));
        }
    }
}

/// Splits at the semicolons outside quotes. In a text that starts with a quote, quotes protect nothing.
fn split_at_semicolons(text: &str) -> impl Iterator<Item = &str> {
    let has_strings = !text.starts_with('"');
    let mut is_quoted = false;
    text.split(move |c: char| {
        if c == '"' && has_strings {
            is_quoted = !is_quoted;
        }
        c == ';' && !is_quoted
    })
}

/// A word such as `roll=2` is one of the position's own fields.
fn is_opcode(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && !word.contains('=')
}

/// The positions of a stream of bytes. Blank lines and those that start with `#` are skipped.
pub fn read_epd<R: Read>(input: R) -> impl Iterator<Item = io::Result<Epd>> + use<R> {
    let lines = bounded_lines(without_bom(input), MAX_LINE_MEGABYTES).flat_map(decode_lines);
    (1..).zip(lines).filter_map(|(number, line)| line.map(|line| Epd::read(number, &line)).transpose())
}

/// The lines in the bytes up to a line feed. There are several if carriage returns alone end them.
fn decode_lines(bytes: io::Result<Vec<u8>>) -> Vec<io::Result<String>> {
    let text = match bytes {
        Ok(bytes) => decode(&bytes).replace('\u{feff}', ""),
        Err(error) => return vec![Err(error)],
    };
    text.trim_end_matches(['\r', '\n']).split('\r').map(|line| Ok(line.into())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_a_position_and_then_operations() {
        let epd = Epd::read(1, r#"8/8 w KQ e3 3+2 roll=2 BM Nf3 e4; id "a; b"; fmvn 7;"#).unwrap();
        assert_eq!(epd.fen, "8/8 w KQ e3 3+2 roll=2 0 7");
        assert_eq!(epd.get("bm"), Some("Nf3 e4"));
        assert_eq!(epd.get("id"), Some("a; b"));
    }

    #[test]
    fn a_whole_fen_keeps_its_counters() {
        let epd = Epd::read(1, " 8/8 b - - 3 9 ;dm 2").unwrap();
        assert_eq!(epd.fen, "8/8 b - - 3 9");
        assert_eq!(epd.get("dm"), Some("2"));
    }

    #[test]
    fn blank_lines_and_comments_are_skipped() {
        for line in ["", "  ", "# 8/8 w - -"] {
            assert!(Epd::read(1, line).is_none(), "{line:?}");
        }
    }
}
