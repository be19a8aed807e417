//! Splits PGN into games, and each game into tags and tokens. It knows no rules, and a bad game spoils no other.

use super::scanner::{CommentEnd, Lexeme, Scanner};
use super::tags::TagPair;
use super::words::words_in;
use super::{GameText, PgnError, Tags, decode};
use std::io::{self, BufRead};

/// What forums and chats put round a game.
const OPENING_WRAPPERS: [&str; 4] = ["[pgn]", "<pgn>", "[code]", "```pgn"];
const CLOSING_WRAPPERS: [&str; 4] = ["[/pgn]", "</pgn>", "[/code]", "```"];

/// An iterator over the games of a PGN text. It ends after an error of input.
pub struct Lexer<R> {
    scanner: Scanner<R>,
    game_count: u64,
    /// The scanner's last lexeme, if that belongs to the next game.
    held: Option<Lexeme>,
    /// The next game, if comments or an error have come before its first lexeme.
    begun: Option<GameText>,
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
        Self { scanner: Scanner::new(input), game_count: 0, held: None, begun: None, has_failed: false }
    }

    /// Reads up to the start of the next game, or the end of the input.
    fn read_game(&mut self) -> io::Result<GameText> {
        let mut game = self.begun.take().unwrap_or_else(|| self.begin_game());
        if game.error.is_some() {
            return Ok(game);
        }

        while let Some(lexeme) = self.next_lexeme()? {
            if game.is_empty() {
                game.line = self.scanner.line();
            }
            if self.ends_game(&game, lexeme) {
                self.held = Some(lexeme);
            } else {
                self.add_lexeme(&mut game, lexeme)?;
            }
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
        game.take_double_forfeit();
        if game.result.is_some() {
            self.read_comments_after(&mut game)?;
        }
        Ok(game)
    }

    fn begin_game(&mut self) -> GameText {
        self.game_count += 1;
        self.scanner.start_game();
        GameText::new(self.game_count)
    }

    /// Comments between two games are the last word on the first, unless they stand directly over the tags of the
    /// second, or before its moves.
    fn read_comments_after(&mut self, game: &mut GameText) -> io::Result<()> {
        let mut next = self.begin_game();
        while let Some(lexeme) = self.held
            && is_comment(lexeme)
            && !self.scanner.is_game_too_large()
        {
            self.held = None;
            self.add_lexeme(&mut next, lexeme)?;
            self.scanner.finish_lexeme();
            if next.error.is_some() {
                break;
            }
            self.held = self.scanner.read_lexeme()?;
        }

        let is_set_apart = |lexeme| matches!(lexeme, Lexeme::Tag) && self.scanner.follows_blank_line();
        if next.error.is_none() && self.held.is_none_or(is_set_apart) {
            game.tokens.append(&mut next.tokens);
        }
        self.begun = Some(next);
        Ok(())
    }

    /// Whether a lexeme may lie beyond the game. After the result, only comments with no blank line before them cannot.
    fn ends_game(&self, game: &GameText, lexeme: Lexeme) -> bool {
        if game.result.is_none() {
            return game.has_moves && self.is_one_of(&CLOSING_WRAPPERS);
        }
        self.scanner.follows_blank_line() || !is_comment(lexeme)
    }

    fn is_one_of(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.scanner.text().eq_ignore_ascii_case(word.as_bytes()))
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
            _ if self.is_one_of(&OPENING_WRAPPERS) || self.is_one_of(&CLOSING_WRAPPERS) => {}
            Lexeme::Tag => self.add_tag(game),
            Lexeme::CommentStart => self.add_comment(game)?,
            Lexeme::LineComment => game.push_comment(&self.scanner.text()[1..], line),
            Lexeme::VariationStart => game.open_bracket(!self.scanner.follows_space(), line),
            Lexeme::VariationEnd => game.close_bracket(line),
            Lexeme::Word => self.add_word(game),
            Lexeme::Ignored => {}
        }
        Ok(())
    }

    fn add_tag(&mut self, game: &mut GameText) {
        let text = decode(self.scanner.text());
        let follows_blank_line = self.scanner.follows_blank_line();
        // Among the moves, words in square brackets are no tag unless they look exactly like one.
        let is_among_moves = game.has_moves && !follows_blank_line;
        let tag = if is_among_moves { TagPair::parse(&text) } else { TagPair::parse_loosely(&text) };

        // A game without moves ends where a blank line comes before a tag that it already has.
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

        for word in words_in(&text) {
            game.push_word(word, line);
        }
    }
}

fn is_comment(lexeme: Lexeme) -> bool {
    matches!(lexeme, Lexeme::CommentStart | Lexeme::LineComment)
}
