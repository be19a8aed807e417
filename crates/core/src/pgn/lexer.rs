//! Splits PGN into games, and each game into tags and tokens. It knows no rules, and a bad game spoils no other.

use super::words::{Word, read_tag};
use super::{BadGame, Tags, decode};
use crate::ruleset::StepText;
use crate::words::quoted;
use std::io::{self, BufRead};

/// In bytes. It bounds the memory.
const MAX_GAME: usize = 8 << 20;

/// Files that have been joined have one before each.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub enum Token {
    Step(StepText),
    Pass,
    Glyph(u8),
    Comment(String),
    Open,
    Close,
}

#[derive(Default)]
pub struct GameText {
    /// Its place in the file, from 1.
    pub number: u64,
    pub line: u64,
    pub tags: Tags,
    /// Each with its line.
    pub tokens: Vec<(Token, u64)>,
    /// The one that ends the moves.
    pub result: Option<String>,
    pub fault: Option<BadGame>,
    has_moves: bool,
    open_variations: usize,
}

impl GameText {
    pub fn fault_at(&self, line: u64, cause: impl ToString) -> BadGame {
        BadGame { number: self.number, line, cause: cause.to_string() }
    }

    fn spoil(&mut self, line: u64, cause: impl ToString) {
        if self.fault.is_none() {
            self.fault = Some(self.fault_at(line, cause));
        }
    }

    fn is_empty(&self) -> bool {
        self.tags.0.is_empty() && !self.has_moves && self.result.is_none() && self.fault.is_none()
    }
}

pub struct Lexer<R> {
    input: R,
    line: u64,
    /// Line ends since the last token.
    line_ends: u32,
    games: u64,
    /// Of the game so far.
    size: usize,
    /// The bytes of the last token.
    text: Vec<u8>,
    /// The last token belongs to the next game.
    is_held: bool,
    has_failed: bool,
}

impl<R: BufRead> Iterator for Lexer<R> {
    type Item = io::Result<GameText>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = if self.has_failed { return None } else { self.read_game() };
        self.has_failed = game.is_err();
        game.map(|game| Some(game).filter(|game| !game.is_empty())).transpose()
    }
}

impl<R: BufRead> Lexer<R> {
    pub fn new(input: R) -> Self {
        Self { input, line: 1, line_ends: 1, games: 0, size: 0, text: Vec::new(), is_held: false, has_failed: false }
    }

    fn read_game(&mut self) -> io::Result<GameText> {
        (self.games, self.size) = (self.games + 1, 0);
        let mut game = GameText { number: self.games, tokens: Vec::with_capacity(128), ..GameText::default() };
        while game.result.is_none() && (std::mem::take(&mut self.is_held) || self.read_token()?) {
            if game.is_empty() {
                game.line = self.line;
            }
            match self.text[0] {
                b'[' => self.add_tag(&mut game),
                b'{' => self.add_comment(&mut game)?,
                b';' => game.tokens.push((Token::Comment(decode(&self.text[1..]).trim().into()), self.line)),
                b',' => {}
                b'%' if self.line_ends > 0 => {}
                b'(' => {
                    game.open_variations += 1;
                    game.tokens.push((Token::Open, self.line));
                }
                b')' => {
                    game.open_variations = game.open_variations.saturating_sub(1);
                    game.tokens.push((Token::Close, self.line));
                }
                _ => self.add_word(&mut game),
            }
            if self.is_held {
                break;
            }
            if self.size > MAX_GAME {
                game.spoil(self.line, format!("a game has at most {} MB", MAX_GAME >> 20));
                (game.tokens, game.tags, game.has_moves) = (Vec::new(), Tags::default(), true);
            }
            self.line_ends = 0;
        }
        Ok(game)
    }

    fn add_tag(&mut self, game: &mut GameText) {
        let text = decode(&self.text);
        let tag = read_tag(&text);
        let follows_bare_tags =
            self.line_ends > 1 && tag.as_ref().is_some_and(|(name, _)| game.tags.get(name).is_some());
        match tag {
            Some(_) if game.has_moves || follows_bare_tags => self.is_held = true,
            None if game.has_moves && self.line_ends > 1 => self.is_held = true,
            Some(tag) => game.tags.0.push(tag),
            None => game.spoil(self.line, format!("{} is no tag; one looks like [Name \"value\"]", quoted(&text))),
        }
    }

    /// A comment that is never closed ends where the next game begins.
    fn add_comment(&mut self, game: &mut GameText) -> io::Result<()> {
        let (first_line, mut comment) = (self.line, Vec::new());
        self.text.clear();
        loop {
            let next = self.take_while(|byte| !matches!(byte, b'}' | b'\n' | b'\r'))?;
            let is_next_game = self.line > first_line && next != Some(b'}') && self.text.starts_with(b"[Event \"");
            if is_next_game || next.is_none() {
                game.spoil(first_line, "a comment is never closed");
                self.is_held = is_next_game;
                return Ok(());
            }
            if self.size <= MAX_GAME {
                comment.append(&mut self.text);
                comment.push(b' ');
            }
            self.text.clear();
            if next == Some(b'}') {
                self.input.consume(1);
                game.tokens.push((Token::Comment(decode(&comment).trim().into()), first_line));
                return Ok(());
            }
            self.skip_space()?;
        }
    }

    fn add_word(&mut self, game: &mut GameText) {
        let (text, line) = (decode(&self.text), self.line);
        let is_first_move = text.starts_with("1.") && !text.starts_with("1..");
        let is_bare_game = game.tags.0.is_empty() && game.has_moves && game.open_variations == 0;
        if is_first_move && is_bare_game && self.line_ends > 1 {
            self.is_held = true;
            return;
        }
        match Word::read(&text) {
            Some(Word::Result(result)) => game.result = Some(result).filter(|_| game.open_variations == 0),
            Some(Word::Marked(token, glyphs)) => {
                game.has_moves |= token.is_some();
                game.tokens
                    .extend(token.into_iter().chain(glyphs.into_iter().map(Token::Glyph)).map(|token| (token, line)));
            }
            None => {
                game.has_moves = true;
                game.spoil(line, format!("{} is no move", quoted(&text)));
            }
        }
    }

    /// Puts the next token in `text`, and says whether there was one. Of a comment in braces it reads only the brace.
    fn read_token(&mut self) -> io::Result<bool> {
        let Some(first) = self.skip_space()? else { return Ok(false) };
        self.input.consume(1);
        if first == BYTE_ORDER_MARK[0] && self.input.fill_buf()?.starts_with(&BYTE_ORDER_MARK[1..]) {
            self.input.consume(2);
            self.text = b",".into();
            return Ok(true);
        }
        self.size += 1;
        self.text.clear();
        self.text.push(first);
        let is_in_line = |byte: u8| byte != b'\n' && byte != b'\r';
        match first {
            b'{' | b'(' | b')' | b',' => None,
            b';' => self.take_while(is_in_line)?,
            b'%' if self.line_ends > 0 => self.take_while(is_in_line)?,
            b'[' => {
                let (mut is_escaped, mut quotes, mut is_closed) = (false, 0, false);
                self.take_while(|byte| {
                    let belongs = is_in_line(byte) && !is_closed;
                    quotes += u32::from(byte == b'"' && !is_escaped);
                    (is_closed, is_escaped) = (byte == b']' && quotes % 2 == 0, byte == b'\\' && !is_escaped);
                    belongs
                })?
            }
            _ => self.take_while(|byte| {
                byte > b' ' && !matches!(byte, b'{' | b'(' | b')' | b'[' | b';' | b',' | b'$' | b'*')
            })?,
        };
        Ok(true)
    }

    /// Returns the byte that comes next.
    fn skip_space(&mut self) -> io::Result<Option<u8>> {
        let mut previous = 0;
        loop {
            let next = self.input.fill_buf()?.first().copied();
            match next {
                Some(b'\n') if previous == b'\r' => {}
                Some(b'\n' | b'\r') => (self.line, self.line_ends) = (self.line + 1, self.line_ends.saturating_add(1)),
                Some(..=b' ') => {}
                _ => return Ok(next),
            }
            self.input.consume(1);
            previous = next.unwrap_or_default();
        }
    }

    /// Adds to `text`, and returns the byte that comes next.
    fn take_while(&mut self, mut belongs: impl FnMut(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let bytes = self.input.fill_buf()?;
            let length = bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len());
            let next = bytes.get(length).copied();
            if self.text.len() <= MAX_GAME {
                self.text.extend_from_slice(&bytes[..length]);
            }
            self.input.consume(length);
            self.size = self.size.saturating_add(length);
            if next.is_some() || length == 0 {
                return Ok(next);
            }
        }
    }
}
