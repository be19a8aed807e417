//! From a game's tokens to legal steps.

use super::lexer::{GameText, LocatedToken, Token};
use super::{BadGame, Note, PgnError, Scoresheet, parse_result};
use crate::game::Game;
use crate::position::Step;
use crate::ruleset::StepText;
use crate::variant::{Catalogue, VariantError};

/// Bounds the recursion.
pub(super) const MAX_VARIATION_DEPTH: usize = 200;
/// So many variants stay compiled.
const MAX_CACHED_VARIANTS: usize = 16;
/// Room for at most so many steps is made before a game is replayed.
const MAX_RESERVED_STEPS: usize = 1000;

/// Plays the games of a file by the rules of their variants.
pub struct Replayer {
    catalogue: Catalogue,
    /// The start of games that have no `Variant` tag.
    default_start: Game,
    /// The newest first.
    cache: Vec<CachedVariant>,
}

struct CachedVariant {
    /// As the tag spells it.
    name: String,
    start: Game,
}

impl Replayer {
    pub fn new(catalogue: Catalogue, default_start: Game) -> Self {
        Self { catalogue, default_start, cache: Vec::new() }
    }

    /// Checks every step of a game, those in variations too. `warn` is told of rights in the FEN that cannot exist.
    pub fn replay(&mut self, mut source: GameText, warn: &mut dyn FnMut(BadGame)) -> Result<Scoresheet, BadGame> {
        let mut game = self.start_of(&source).map_err(|error| source.error_at(source.line, error))?;
        if let Some(fen) = source.tags.get("FEN")
            && !fen.trim().is_empty()
        {
            let warnings = game.set_fen(fen).map_err(|error| source.error_at(source.line, error))?;
            for warning in warnings {
                warn(source.reject_at(source.line, warning));
            }
        }
        if let Some(error) = source.error.take() {
            return Err(error);
        }

        game.reserve(source.tokens.len().min(MAX_RESERVED_STEPS));
        let mut movetext = Movetext { source: &source, tokens: source.tokens.iter() };
        let notes = movetext.play_line(&mut game, 0)?;
        let result = result_of(&source, &game);
        Ok(Scoresheet { tags: source.tags, game, notes, result })
    }

    /// The usual start of the variant that a game's tags name.
    fn start_of(&mut self, source: &GameText) -> Result<Game, VariantError> {
        let name = source.tags.get("Variant").unwrap_or_default();
        if matches!(name.trim(), "" | "?") {
            return Ok(self.default_start.clone());
        }
        if let Some(cached) = self.cache.iter().find(|cached| cached.name == name) {
            return Ok(cached.start.clone());
        }

        let start = Game::new(self.catalogue.load(name, false)?);
        self.cache.truncate(MAX_CACHED_VARIANTS - 1);
        self.cache.insert(0, CachedVariant { name: name.into(), start: start.clone() });
        Ok(start)
    }
}

/// The result in the tags, or else the one after the moves. Only a game that states none gets that of its position.
fn result_of(source: &GameText, game: &Game) -> String {
    let stated: Vec<&str> = source.tags.get("Result").into_iter().chain(source.result.as_deref()).collect();
    if let Some(&result) = stated.iter().find(|result| parse_result(result).is_some()) {
        return result.into();
    }
    if stated.contains(&"*") {
        return "*".into();
    }
    game.outcome().map_or("*".into(), |outcome| outcome.score())
}

/// The tokens of a game that are still to be played.
struct Movetext<'a> {
    source: &'a GameText,
    tokens: std::slice::Iter<'a, LocatedToken>,
}

impl Movetext<'_> {
    /// Plays the main line or a variation to its end, and returns its notes. The main line has depth 0.
    fn play_line(&mut self, game: &mut Game, depth: usize) -> Result<Vec<(usize, Note)>, BadGame> {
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
