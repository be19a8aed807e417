//! The lowest layer of reading PGN: from bytes to lexemes, with the count of lines.

use std::io::{self, BufRead};

/// The limit on a game's size, which bounds the memory.
pub(super) const MAX_GAME_MEGABYTES: usize = 8;
const MAX_GAME_BYTES: usize = MAX_GAME_MEGABYTES << 20;

/// Files that have been joined have one before each.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The typed sign for an only move.
const ONLY_MOVE: &[u8] = b"[]";

/// What sort of thing the scanner has read. Its bytes are in `Scanner::text`.
#[derive(Clone, Copy)]
pub(super) enum Lexeme {
    /// From `[` to `]`, or to the end of the line.
    Tag,
    /// Only the `{`. `Scanner::read_comment` reads the rest.
    CommentStart,
    /// From `;` to the end of the line.
    LineComment,
    VariationStart,
    VariationEnd,
    /// A move, a move number, a glyph or a result.
    Word,
    /// A comma, a byte order mark, or a line that starts with `%`.
    Ignored,
}

/// How a comment in braces ends.
pub(super) enum CommentEnd {
    /// With its brace. These are the bytes inside, with the lines joined by spaces.
    Closed(Vec<u8>),
    /// Where the next game begins. `Scanner::text` is the line of that game's first tag.
    NextGame,
    EndOfInput,
}

pub(super) struct Scanner<R> {
    input: R,
    /// From 1.
    line: u64,
    /// Line breaks since the last lexeme that was used.
    line_breaks: u32,
    follows_space: bool,
    /// The size of the game so far.
    game_bytes: usize,
    text: Vec<u8>,
}

impl<R: BufRead> Scanner<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, line: 1, line_breaks: 1, follows_space: false, game_bytes: 0, text: Vec::new() }
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// The bytes of the last lexeme.
    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    /// Whether a blank line comes before the last lexeme.
    pub(super) fn follows_blank_line(&self) -> bool {
        self.line_breaks > 1
    }

    /// Whether any space comes before the last lexeme.
    pub(super) fn follows_space(&self) -> bool {
        self.follows_space
    }

    /// Marks the last lexeme as used, so that line breaks are counted from there.
    pub(super) fn finish_lexeme(&mut self) {
        self.line_breaks = 0;
    }

    pub(super) fn start_game(&mut self) {
        self.game_bytes = 0;
    }

    pub(super) fn is_game_too_large(&self) -> bool {
        self.game_bytes > MAX_GAME_BYTES
    }

    /// `None` at the end of the input.
    pub(super) fn read_lexeme(&mut self) -> io::Result<Option<Lexeme>> {
        let Some(first) = self.skip_space()? else { return Ok(None) };
        self.input.consume(1);
        self.text.clear();
        if first == BYTE_ORDER_MARK[0] && self.input.fill_buf()?.starts_with(&BYTE_ORDER_MARK[1..]) {
            self.input.consume(BYTE_ORDER_MARK.len() - 1);
            return Ok(Some(Lexeme::Ignored));
        }

        self.game_bytes += 1;
        self.text.push(first);
        let lexeme = match first {
            b'{' => Lexeme::CommentStart,
            b'(' => Lexeme::VariationStart,
            b')' => Lexeme::VariationEnd,
            b',' => Lexeme::Ignored,
            b';' => {
                self.take_while(is_in_line)?;
                Lexeme::LineComment
            }
            b'%' if self.line_breaks > 0 => {
                self.take_while(is_in_line)?;
                Lexeme::Ignored
            }
            b'[' => {
                self.take_tag()?;
                if self.text == ONLY_MOVE { Lexeme::Word } else { Lexeme::Tag }
            }
            _ => {
                self.take_while(is_in_word)?;
                Lexeme::Word
            }
        };
        Ok(Some(lexeme))
    }

    /// Reads what follows a `{`. A comment that is never closed ends where the next game begins.
    pub(super) fn read_comment(&mut self) -> io::Result<CommentEnd> {
        let first_line = self.line;
        let mut comment = Vec::new();
        loop {
            self.text.clear();
            let next = self.take_while(|byte| byte != b'}' && is_in_line(byte))?;
            let is_closed = next == Some(b'}');
            if !is_closed && self.line > first_line && self.text.starts_with(b"[Event \"") {
                return Ok(CommentEnd::NextGame);
            }
            if next.is_none() {
                return Ok(CommentEnd::EndOfInput);
            }

            if !self.is_game_too_large() {
                comment.append(&mut self.text);
                comment.push(b' ');
            }
            if is_closed {
                self.input.consume(1);
                return Ok(CommentEnd::Closed(comment));
            }
            self.skip_space()?;
        }
    }

    /// Takes the rest of a tag: up to a `]` outside quotes, or to the end of the line.
    fn take_tag(&mut self) -> io::Result<()> {
        let mut is_escaped = false;
        let mut is_quoted = false;
        let mut is_closed = false;
        self.take_while(|byte| {
            if is_closed || !is_in_line(byte) {
                return false;
            }
            if byte == b'"' && !is_escaped {
                is_quoted = !is_quoted;
            }
            is_closed = byte == b']' && !is_quoted;
            is_escaped = byte == b'\\' && !is_escaped;
            true
        })?;
        Ok(())
    }

    /// Skips spaces, control characters and line breaks of any style. Returns the byte that comes next.
    fn skip_space(&mut self) -> io::Result<Option<u8>> {
        let mut previous = 0;
        self.follows_space = false;
        while let Some(&byte) = self.input.fill_buf()?.first() {
            if byte > b' ' {
                return Ok(Some(byte));
            }
            let is_line_break = byte == b'\r' || (byte == b'\n' && previous != b'\r');
            if is_line_break {
                self.line += 1;
                self.line_breaks = self.line_breaks.saturating_add(1);
            }
            self.input.consume(1);
            self.follows_space = true;
            previous = byte;
        }
        Ok(None)
    }

    /// Adds to `text`, as far as the limit on size lets it. Returns the byte that comes next.
    fn take_while(&mut self, mut belongs: impl FnMut(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let bytes = self.input.fill_buf()?;
            let length = bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len());
            let next = bytes.get(length).copied();
            if self.text.len() <= MAX_GAME_BYTES {
                self.text.extend_from_slice(&bytes[..length]);
            }

            self.input.consume(length);
            self.game_bytes = self.game_bytes.saturating_add(length);
            if next.is_some() || length == 0 {
                return Ok(next);
            }
        }
    }
}

#[inline]
fn is_in_line(byte: u8) -> bool {
    byte != b'\n' && byte != b'\r'
}

#[inline]
fn is_in_word(byte: u8) -> bool {
    byte > b' ' && byte != BYTE_ORDER_MARK[0] && !matches!(byte, b'{' | b'(' | b')' | b'[' | b';' | b',' | b'$' | b'*')
}
