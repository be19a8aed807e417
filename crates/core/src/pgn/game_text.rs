//! A game as it is written, and how it grows token by token.

use super::results::DOUBLE_FORFEIT;
use super::signs::{EQUAL, NOVELTY};
use super::words::Word;
use super::{BadGame, PgnError, Tags, decode};
use crate::ruleset::StepText;

/// Room for this many tokens is made at once, which does for most games.
const USUAL_TOKENS: usize = 128;

/// The comment that stands for `(=)`.
const DRAW_OFFER: &str = "draw offer";

/// An element of a game's movetext.
#[derive(Clone)]
pub(super) enum Token {
    Step(StepText),
    NullMove,
    Glyph(u8),
    Comment(String),
    VariationStart,
    VariationEnd,
}

impl Token {
    fn is_note(&self) -> bool {
        matches!(self, Self::Glyph(_) | Self::Comment(_))
    }
}

#[derive(Clone)]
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
    pub(super) has_moves: bool,
    pub(super) open_variations: usize,
    /// No space comes before the last opening bracket.
    is_bracket_joined: bool,
}

impl GameText {
    pub(super) fn new(number: u64) -> Self {
        Self { number, tokens: Vec::with_capacity(USUAL_TOKENS), ..Self::default() }
    }

    /// A caller's own objection to this game, worded as the errors of reading are.
    pub fn reject_at(&self, line: u64, cause: impl ToString) -> BadGame {
        self.error_at(line, PgnError::Other(cause.to_string()))
    }

    pub(super) fn error_at(&self, line: u64, cause: impl Into<PgnError>) -> BadGame {
        BadGame { number: self.number, line, cause: Box::new(cause.into()) }
    }

    /// Records an error, unless there is an earlier one.
    pub(super) fn fail(&mut self, line: u64, cause: PgnError) {
        if self.error.is_none() {
            self.error = Some(self.error_at(line, cause));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tags.is_empty() && !self.has_moves && self.result.is_none() && self.error.is_none()
    }

    pub(super) fn push_comment(&mut self, bytes: &[u8], line: u64) {
        self.push(Token::Comment(decode(bytes).trim().into()), line);
    }

    pub(super) fn push_word(&mut self, text: &str, line: u64) {
        match Word::parse(text) {
            Some(Word::Result(result)) => {
                // A result inside a variation does not end the game.
                if self.open_variations == 0 {
                    self.result = Some(result);
                }
            }
            Some(Word::Move { token, glyphs }) => {
                if let Some(token) = token {
                    self.has_moves |= !token.is_note();
                    self.push(token, line);
                }
                for glyph in glyphs {
                    self.push(Token::Glyph(glyph), line);
                }
            }
            None => {
                self.has_moves = true;
                self.fail(line, PgnError::BadWord { text: text.into() });
            }
        }
    }

    pub(super) fn open_bracket(&mut self, is_joined: bool, line: u64) {
        self.open_variations += 1;
        self.is_bracket_joined = is_joined;
        self.push(Token::VariationStart, line);
    }

    /// Ends a variation. Brackets with no move in them hold a promotion or notes instead.
    pub(super) fn close_bracket(&mut self, line: u64) {
        self.open_variations = self.open_variations.saturating_sub(1);
        if !self.join_promotion() && !self.unwrap_notes() {
            self.push(Token::VariationEnd, line);
        }
    }

    /// Takes off a last `0-0` that repeats the tag of a double forfeit, and so is not castling.
    pub(super) fn take_double_forfeit(&mut self) {
        if self.result.is_some() || self.tags.get("Result") != Some(DOUBLE_FORFEIT) {
            return;
        }
        let Some(last) = self.tokens.iter().rposition(|located| !located.token.is_note()) else { return };
        if matches!(&self.tokens[last].token, Token::Step(text) if text == DOUBLE_FORFEIT) {
            self.tokens.remove(last);
        }
    }

    fn push(&mut self, token: Token, line: u64) {
        self.tokens.push(LocatedToken { token, line });
    }

    /// Makes one step of the tokens `e8`, `(` and `Q`, if those are the last. An equals sign may come before the bracket.
    fn join_promotion(&mut self) -> bool {
        let [earlier @ .., bracket, inside] = &mut self.tokens[..] else { return false };
        let has_equals_sign = matches!(earlier.last(), Some(LocatedToken { token: Token::Glyph(EQUAL), .. }));
        let kept = earlier.len() - usize::from(has_equals_sign && self.is_bracket_joined);
        let Some(step) = earlier[..kept].last_mut() else { return false };
        let (Token::Step(step), Token::VariationStart) = (&mut step.token, &bracket.token) else { return false };
        let letter = match &inside.token {
            Token::Step(letter) if letter.len() == 1 => letter.as_str(),
            Token::Glyph(NOVELTY) if self.is_bracket_joined => "N",
            Token::Comment(letter) if self.is_bracket_joined && letter == "D" => letter.as_str(),
            _ => return false,
        };
        if step.try_push_str(letter).is_err() {
            return false;
        }
        self.tokens.truncate(kept);
        true
    }

    /// Takes away the open bracket, if only notes have come since.
    fn unwrap_notes(&mut self) -> bool {
        let Some(bracket) = self.tokens.iter().rposition(|located| !located.token.is_note()) else { return false };
        if !matches!(self.tokens[bracket].token, Token::VariationStart) {
            return false;
        }

        self.tokens.remove(bracket);
        if let [LocatedToken { token: token @ Token::Glyph(EQUAL), .. }] = &mut self.tokens[bracket..] {
            *token = Token::Comment(DRAW_OFFER.into());
        }
        true
    }
}
