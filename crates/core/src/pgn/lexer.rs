//! Splits PGN into games, and each game into tags and tokens. It knows no rules, and a bad game spoils no other.

use super::scanner::{CommentEnd, Lexeme, Scanner};
use super::tags::TagPair;
use super::words::Word;
use super::{BadGame, PgnError, Tags, decode};
use crate::ruleset::StepText;
use std::io::{self, BufRead};

/// Room for this many tokens is made at once, which does for most games.
const USUAL_TOKENS: usize = 128;

/// An element of a game's movetext.
pub(super) enum Token {
    Step(StepText),
    NullMove,
    Glyph(u8),
    Comment(String),
    VariationStart,
    VariationEnd,
}

pub(super) struct LocatedToken {
    pub token: Token,
    pub line: u64,
}

/// A game as it is written, before a `Replayer` has checked its moves.
#[derive(Default)]
pub struct GameText {
    /// Its place in the file, from 1.
    pub number: u64,
    /// The line on which it starts.
    pub line: u64,
    pub tags: Tags,
    /// The result that ends the moves, as against the one in the tags.
    pub result: Option<String>,
    pub(super) tokens: Vec<LocatedToken>,
    /// The first error in its syntax.
    pub(super) error: Option<BadGame>,
    has_moves: bool,
    open_variations: usize,
}

impl GameText {
    /// A caller's own objection to this game, worded as the errors of reading are.
    pub fn reject_at(&self, line: u64, cause: impl ToString) -> BadGame {
        self.error_at(line, PgnError::Other(cause.to_string()))
    }

    pub(super) fn error_at(&self, line: u64, cause: impl Into<PgnError>) -> BadGame {
        BadGame { number: self.number, line, cause: Box::new(cause.into()) }
    }

    /// Records an error, unless there is an earlier one.
    fn fail(&mut self, line: u64, cause: PgnError) {
        if self.error.is_none() {
            self.error = Some(self.error_at(line, cause));
        }
    }

    fn push(&mut self, token: Token, line: u64) {
        self.tokens.push(LocatedToken { token, line });
    }

    fn push_comment(&mut self, bytes: &[u8], line: u64) {
        self.push(Token::Comment(decode(bytes).trim().into()), line);
    }

    fn is_empty(&self) -> bool {
        self.tags.is_empty() && !self.has_moves && self.result.is_none() && self.error.is_none()
    }
}

/// An iterator over the games of a PGN text. It ends after an error of input.
pub struct Lexer<R> {
    scanner: Scanner<R>,
    game_count: u64,
    /// The scanner's last lexeme, if that belongs to the next game.
    held: Option<Lexeme>,
    has_failed: bool,
}

impl<R: BufRead> Iterator for Lexer<R> {
    type Item = io::Result<GameText>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        match self.read_game() {
            Ok(game) if game.is_empty() => None,
            Ok(game) => Some(Ok(game)),
            Err(error) => {
                self.has_failed = true;
                Some(Err(error))
            }
        }
    }
}

impl<R: BufRead> Lexer<R> {
    pub fn new(input: R) -> Self {
        Self { scanner: Scanner::new(input), game_count: 0, held: None, has_failed: false }
    }

    /// Reads up to a result, the start of the next game, or the end of the input.
    fn read_game(&mut self) -> io::Result<GameText> {
        self.game_count += 1;
        self.scanner.start_game();
        let mut game =
            GameText { number: self.game_count, tokens: Vec::with_capacity(USUAL_TOKENS), ..GameText::default() };

        while game.result.is_none()
            && let Some(lexeme) = self.next_lexeme()?
        {
            if game.is_empty() {
                game.line = self.scanner.line();
            }
            self.add_lexeme(&mut game, lexeme)?;
            if self.held.is_some() {
                break;
            }

            // The rest of a game that is too large is still read, to find its end, but nothing of it is kept.
            if self.scanner.is_game_too_large() {
                game.fail(self.scanner.line(), PgnError::TooLarge);
                game.tokens = Vec::new();
                game.tags = Tags::default();
                game.has_moves = true;
            }
            self.scanner.finish_lexeme();
        }
        Ok(game)
    }

    fn next_lexeme(&mut self) -> io::Result<Option<Lexeme>> {
        match self.held.take() {
            Some(lexeme) => Ok(Some(lexeme)),
            None => self.scanner.read_lexeme(),
        }
    }

    fn add_lexeme(&mut self, game: &mut GameText, lexeme: Lexeme) -> io::Result<()> {
        let line = self.scanner.line();
        match lexeme {
            Lexeme::Tag => self.add_tag(game),
            Lexeme::CommentStart => self.add_comment(game)?,
            Lexeme::LineComment => game.push_comment(&self.scanner.text()[1..], line),
            Lexeme::VariationStart => {
                game.open_variations += 1;
                game.push(Token::VariationStart, line);
            }
            Lexeme::VariationEnd => {
                game.open_variations = game.open_variations.saturating_sub(1);
                game.push(Token::VariationEnd, line);
            }
            Lexeme::Word => self.add_word(game),
            Lexeme::Ignored => {}
        }
        Ok(())
    }

    fn add_tag(&mut self, game: &mut GameText) {
        let text = decode(self.scanner.text());
        let tag = TagPair::parse(&text);

        // A game without moves ends where a blank line comes before a tag that it already has.
        let follows_blank_line = self.scanner.follows_blank_line();
        let starts_next_game = match &tag {
            Some(tag) => game.has_moves || (follows_blank_line && game.tags.get(&tag.name).is_some()),
            None => game.has_moves && follows_blank_line,
        };
        if starts_next_game {
            self.held = Some(Lexeme::Tag);
            return;
        }

        match tag {
            Some(tag) => game.tags.push(tag),
            None => game.fail(self.scanner.line(), PgnError::BadTag { text: text.into() }),
        }
    }

    fn add_comment(&mut self, game: &mut GameText) -> io::Result<()> {
        let line = self.scanner.line();
        match self.scanner.read_comment()? {
            CommentEnd::Closed(comment) => game.push_comment(&comment, line),
            CommentEnd::NextGame => {
                game.fail(line, PgnError::UnclosedComment);
                self.held = Some(Lexeme::Tag);
            }
            CommentEnd::EndOfInput => game.fail(line, PgnError::UnclosedComment),
        }
        Ok(())
    }

    fn add_word(&mut self, game: &mut GameText) {
        let text = decode(self.scanner.text());
        let line = self.scanner.line();

        // A game with neither tags nor a result ends where a blank line comes before another move 1.
        let is_first_move = text.starts_with("1.") && !text.starts_with("1..");
        let is_bare_game = game.tags.is_empty() && game.has_moves && game.open_variations == 0;
        if is_first_move && is_bare_game && self.scanner.follows_blank_line() {
            self.held = Some(Lexeme::Word);
            return;
        }

        match Word::parse(&text) {
            Some(Word::Result(result)) => {
                // A result inside a variation does not end the game.
                if game.open_variations == 0 {
                    game.result = Some(result);
                }
            }
            Some(Word::Move { token, glyphs }) => {
                if let Some(token) = token {
                    game.has_moves = true;
                    game.push(token, line);
                }
                for glyph in glyphs {
                    game.push(Token::Glyph(glyph), line);
                }
            }
            None => {
                game.has_moves = true;
                game.fail(line, PgnError::BadWord { text: text.into() });
            }
        }
    }
}
