//! EPD: a position on each line, with operations such as `bm Nf3;` after it. A whole FEN is read too.

use super::words::undo_typography;
use super::{decode, without_bom};
use std::io::{self, BufRead, ErrorKind, Read};

const MAX_LINE_MEGABYTES: u64 = 1;
/// A line that goes on for so long is taken to have no end.
const ENDLESS_MEGABYTES: u64 = 64;

/// The fields that every position has: the board, the side to move, castling and en passant.
const BASIC_FIELDS: usize = 4;

const COMMENT_STARTS: [&str; 3] = ["#", "%", "//"];

/// The opcodes that begin an operation even if no semicolon comes before them.
const OPCODES: [&str; 16] =
    ["bm", "am", "dm", "id", "c0", "ce", "acd", "acn", "acs", "pv", "pm", "sm", "eco", "hmvc", "fmvn", "variant"];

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
    /// The operations in some words that have no semicolon between them. One with no operand is left out.
    fn parse_all(mut words: &[&str]) -> Vec<Self> {
        let mut operations = Vec::new();
        while let [opcode, first, rest @ ..] = words {
            let opcode = opcode.to_lowercase();
            let is_free_text = is_comment_opcode(&opcode) && !first.starts_with('"');
            let next = (0..rest.len()).find(|&index| !is_free_text && begins_operation(&rest[index..]));
            let (operands, later) = words[1..].split_at(1 + next.unwrap_or(rest.len()));
            operations.extend(Self::with_operands(opcode, operands));
            words = later;
        }
        operations
    }

    /// Suites of mates write `bm #2` for `dm 2`, so there can be two operations.
    fn with_operands(opcode: String, operands: &[&str]) -> Vec<Self> {
        let mut operations = Vec::new();
        let mut kept = Vec::new();
        for &operand in operands {
            match operand.strip_prefix('#') {
                Some(turns) if matches!(&*opcode, "bm" | "dm") && turns.parse::<i32>().is_ok() => {
                    operations.push(Self { opcode: "dm".into(), operands: turns.into() });
                }
                _ => kept.push(operand),
            }
        }
        if !kept.is_empty() {
            operations.push(Self { opcode, operands: kept.join(" ").trim_matches('"').into() });
        }
        operations
    }
}

/// `c1` to `c9` can be moves too, so they count only before a string.
fn begins_operation(words: &[&str]) -> bool {
    let [opcode, operand, ..] = words else { return false };
    OPCODES.contains(opcode) || (is_comment_opcode(opcode) && operand.starts_with('"'))
}

fn is_comment_opcode(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c', b'0'..=b'9'])
}

impl Epd {
    /// Parses one line. `None` if it is blank or a comment.
    pub fn read(line: u64, text: &str) -> Option<Self> {
        // Old programs end a line with a NUL, and a file with a Ctrl-Z.
        let text = text.replace(|c: char| c.is_control() || c == '\u{feff}', " ");
        let text = text.trim();
        let mut parts = split_outside_quotes(text, |c| c == ';');
        let first = parts.next()?;
        if first.is_empty() || COMMENT_STARTS.iter().any(|start| first.starts_with(start)) {
            return None;
        }

        // No semicolon comes between the position and the first operation.
        let words = words_of(first);
        let is_from_address = words[0].contains(['_', '%']);
        let basic_fields = if is_from_address { 1 } else { BASIC_FIELDS };
        let first_opcode = (basic_fields..words.len()).find(|&index| is_opcode(words[index]));
        let (fields, first_operations) = words.split_at(first_opcode.unwrap_or(words.len()));
        let mut operations = Operation::parse_all(first_operations);
        operations.extend(parts.flat_map(|part| Operation::parse_all(&words_of(part))));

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

    /// The turns that an operation such as `bm` lists, without the signs that stand beside them.
    pub fn turns(&self, opcode: &str) -> Option<Vec<String>> {
        let operands = undo_typography(self.get(opcode)?);
        let is_turn = |word: &&str| word.contains(char::is_alphanumeric) && !matches!(*word, "e.p." | "ep");
        let turns: Vec<String> = operands.split_whitespace().filter(is_turn).map(String::from).collect();
        (!turns.is_empty()).then_some(turns)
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

fn words_of(text: &str) -> Vec<&str> {
    split_outside_quotes(text, char::is_whitespace).filter(|word| !word.is_empty()).collect()
}

/// In a text that starts with a quote, quotes protect nothing.
fn split_outside_quotes(text: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let has_strings = !text.starts_with('"');
    let mut is_quoted = false;
    text.split(move |c: char| {
        if c == '"' && has_strings {
            is_quoted = !is_quoted;
        }
        is_separator(c) && !is_quoted
    })
}

/// A word such as `roll=2` is one of the position's own fields.
fn is_opcode(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && !word.contains('=')
}

/// The positions of a stream of bytes. Blank lines and comments are skipped.
///
/// A line that is too long is an error of the kind `FileTooLarge`, and the next line is still read, unless the long one
/// seems endless. Any other error is the last item.
pub fn read_epd<R: Read>(input: R) -> impl Iterator<Item = io::Result<Epd>> + use<R> {
    Positions { input: without_bom(input), line: 0, lines: Vec::new(), has_ended: false }
}

struct Positions<R> {
    input: R,
    /// The number of the last line that was taken.
    line: u64,
    /// Those that have been read but not taken, the last first. Carriage returns alone can end them.
    lines: Vec<String>,
    has_ended: bool,
}

impl<R: BufRead> Iterator for Positions<R> {
    type Item = io::Result<Epd>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            let Some(text) = self.lines.pop() else {
                match self.read_to_line_feed() {
                    Ok(()) => continue,
                    Err(error) => {
                        self.has_ended |= error.kind() != ErrorKind::FileTooLarge;
                        return Some(Err(error));
                    }
                }
            };
            self.line += 1;
            if let Some(epd) = Epd::read(self.line, &text) {
                return Some(Ok(epd));
            }
        }
        None
    }
}

impl<R: BufRead> Positions<R> {
    fn read_to_line_feed(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        let mut line = self.input.by_ref().take(MAX_LINE_MEGABYTES << 20);
        self.has_ended = line.read_until(b'\n', &mut bytes)? == 0;
        if line.limit() > 0 || bytes.ends_with(b"\n") {
            self.lines = decode(&bytes).trim_end_matches(['\r', '\n']).rsplit('\r').map(String::from).collect();
            return Ok(());
        }

        line.set_limit(ENDLESS_MEGABYTES << 20);
        line.skip_until(b'\n')?;
        self.has_ended = line.limit() == 0;
        self.line += 1;
        let message = format!("line {}: a line has at most {MAX_LINE_MEGABYTES} MB", self.line);
        Err(io::Error::new(ErrorKind::FileTooLarge, message))
    }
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
