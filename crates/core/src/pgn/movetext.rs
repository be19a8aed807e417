//! From a game's tokens to legal steps.

use super::game_text::{GameText, LocatedToken, Token};
use super::{BadGame, Note, PgnError};
use crate::game::Game;
use crate::position::Step;
use crate::ruleset::StepText;

/// Bounds the recursion.
pub(super) const MAX_VARIATION_DEPTH: usize = 200;

/// The tokens of a game that are still to be played.
pub(super) struct Movetext<'a> {
    pub source: &'a GameText,
    pub tokens: std::slice::Iter<'a, LocatedToken>,
}

impl Movetext<'_> {
    /// Plays the main line or a variation to its end, and returns its notes. The main line has depth 0.
    pub(super) fn play_line(&mut self, game: &mut Game, depth: usize) -> Result<Vec<(usize, Note)>, BadGame> {
        let source = self.source;
        let start = game.played();
        let mut notes = Vec::new();
        let mut last_line = source.line;
        while let Some(LocatedToken { token, line }) = self.tokens.next() {
            last_line = *line;
            let played = game.played();
            let locate = |cause: PgnError| source.error_at(*line, cause);
            match token {
                Token::Step(text) => play_step(game, text).map_err(locate)?,
                Token::NullMove => play_null_move(game).map_err(locate)?,
                Token::Glyph(glyph) => notes.push((played, Note::Glyph(*glyph))),
                Token::Comment(text) => notes.push((played, Note::Comment(text.clone()))),
                Token::VariationStart if played == start => return Err(locate(PgnError::VariationBeforeMove)),
                Token::VariationStart if depth == MAX_VARIATION_DEPTH => {
                    return Err(locate(PgnError::VariationTooDeep));
                }
                Token::VariationStart => notes.push((played, self.play_variation(game, depth + 1)?)),
                Token::VariationEnd if depth == 0 => return Err(locate(PgnError::UnopenedVariation)),
                Token::VariationEnd => return Ok(notes),
            }
        }

        if depth > 0 {
            return Err(source.error_at(last_line, PgnError::UnclosedVariation));
        }
        Ok(notes)
    }

    /// Plays a variation in place of the last turn, and then puts that turn back.
    fn play_variation(&mut self, game: &mut Game, depth: usize) -> Result<Note, BadGame> {
        let branch = game.start_of_last_turn();
        let replaced = game.steps_in(branch..game.played());
        game.go_back_to(branch);

        let notes = self.play_line(game, depth)?;
        let steps = game.steps_in(branch..game.played());

        game.go_back_to(branch);
        game.play(&replaced);
        Ok(Note::Variation(steps, notes))
    }
}

fn play_step(game: &mut Game, text: &StepText) -> Result<(), PgnError> {
    game.ensure_room()?;
    let step = game.read_step(text)?;
    game.play(&[step]);
    Ok(())
}

fn play_null_move(game: &mut Game) -> Result<(), PgnError> {
    game.ensure_room()?;
    if game.is_in_check() || game.turn().is_placing || game.steps().is_empty() {
        return Err(PgnError::IllegalNullMove);
    }
    game.play(&[Step::NONE]);
    Ok(())
}
