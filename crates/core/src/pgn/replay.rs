//! From a game's tokens to legal steps.

use super::lexer::{GameText, Token};
use super::{BadGame, Note, Scoresheet, read_result};
use crate::game::Game;
use crate::position::Step;
use crate::variant::Catalogue;

const DEEPEST_VARIATION: usize = 200;
/// So many games stay compiled.
const KEPT_GAMES: usize = 16;

type Tokens<'a> = std::slice::Iter<'a, (Token, u64)>;

pub struct Replayer {
    catalogue: Catalogue,
    /// For games that have no `Variant` tag.
    usual: Game,
    compiled: Vec<(String, Game)>,
}

impl Replayer {
    pub fn new(catalogue: Catalogue, usual: Game) -> Self {
        Self { catalogue, usual, compiled: Vec::new() }
    }

    /// `warn` is told of rights in the FEN that cannot exist.
    pub fn replay(&mut self, mut source: GameText, warn: &mut dyn FnMut(BadGame)) -> Result<Scoresheet, BadGame> {
        let mut game = self.start_of(&source).map_err(|cause| source.fault_at(source.line, cause))?;
        if let Some(fen) = source.tags.get("FEN").filter(|fen| !fen.trim().is_empty()) {
            let warnings = game.set_fen(fen).map_err(|cause| source.fault_at(source.line, cause))?;
            warnings.into_iter().for_each(|warning| warn(source.fault_at(source.line, warning)));
        }
        if let Some(fault) = source.fault.take() {
            return Err(fault);
        }
        game.reserve(source.tokens.len().min(1000));
        let notes = follow(&source, &mut source.tokens.iter(), &mut game, 0)?;
        let stated = [source.tags.get("Result"), source.result.as_deref()];
        let result = match stated.into_iter().flatten().find(|result| read_result(result).is_some()) {
            Some(result) => result.into(),
            None if stated.contains(&Some("*")) => "*".into(),
            None => game.outcome().map_or("*".into(), |outcome| outcome.score()),
        };
        Ok(Scoresheet { tags: source.tags, game, notes, result })
    }

    fn start_of(&mut self, source: &GameText) -> Result<Game, String> {
        let Some(name) = source.tags.get("Variant").filter(|name| !["", "?"].contains(&name.trim())) else {
            return Ok(self.usual.clone());
        };
        if let Some((_, start)) = self.compiled.iter().find(|(known, _)| known == name) {
            return Ok(start.clone());
        }
        let start = Game::new(self.catalogue.load(name, false).map_err(|error| error.to_string())?);
        self.compiled.truncate(KEPT_GAMES - 1);
        self.compiled.insert(0, (name.into(), start.clone()));
        Ok(start)
    }
}

/// Plays a line to its end, and returns its notes.
fn follow(
    source: &GameText,
    tokens: &mut Tokens,
    game: &mut Game,
    depth: usize,
) -> Result<Vec<(usize, Note)>, BadGame> {
    let (first, mut notes, mut last_line) = (game.played(), Vec::new(), source.line);
    while let Some((token, line)) = tokens.next() {
        let (played, fault) = (game.played(), |cause: String| source.fault_at(*line, cause));
        last_line = *line;
        if matches!(token, Token::Step(_) | Token::Pass) {
            game.ensure_room().map_err(|cause| fault(cause.to_string()))?;
        }
        match token {
            Token::Step(text) => game.play(&[game.read_step(text).map_err(|error| fault(error.to_string()))?]),
            Token::Pass if game.is_in_check() || game.turn().is_placing || game.steps().is_empty() => {
                return Err(fault("a null move cannot be made here".into()));
            }
            Token::Pass => game.play(&[Step::NONE]),
            Token::Glyph(glyph) => notes.push((played, Note::Glyph(*glyph))),
            Token::Comment(text) => notes.push((played, Note::Comment(text.clone()))),
            Token::Open if played == first => return Err(fault("a variation comes before any move".into())),
            Token::Open if depth == DEEPEST_VARIATION => {
                return Err(fault(format!("variations nest at most {DEEPEST_VARIATION} deep")));
            }
            Token::Open => {
                let branch = game.start_of_last_turn();
                let replaced = game.steps_in(branch..played);
                game.go_back_to(branch);
                let inner = follow(source, tokens, game, depth + 1)?;
                notes.push((played, Note::Variation(game.steps_in(branch..game.played()), inner)));
                game.go_back_to(branch);
                game.play(&replaced);
            }
            Token::Close if depth == 0 => return Err(fault("a ) closes no variation".into())),
            Token::Close => return Ok(notes),
        }
    }
    if depth == 0 { Ok(notes) } else { Err(source.fault_at(last_line, "a variation is never closed")) }
}
