//! From a game's tokens to legal steps.

use super::lexer::{GameText, Token};
use super::{BadGame, Note, Scoresheet, read_result};
use crate::position::Step;
use crate::record::Record;
use crate::variant::Catalogue;

const DEEPEST_VARIATION: usize = 200;
/// So many games stay compiled.
const KEPT_GAMES: usize = 16;

type Tokens<'a> = std::slice::Iter<'a, (Token, u64)>;

pub struct Replayer {
    catalogue: Catalogue,
    /// For games that have no `Variant` tag.
    usual: Record,
    compiled: Vec<(String, Record)>,
}

impl Replayer {
    pub fn new(catalogue: Catalogue, usual: Record) -> Self {
        Self { catalogue, usual, compiled: Vec::new() }
    }

    /// `warn` is told of rights in the FEN that cannot exist.
    pub fn replay(&mut self, mut game: GameText, warn: &mut dyn FnMut(BadGame)) -> Result<Scoresheet, BadGame> {
        let mut record = self.start_of(&game).map_err(|cause| game.fault_at(game.line, cause))?;
        if let Some(fen) = game.tags.get("FEN").filter(|fen| !fen.trim().is_empty()) {
            let warnings = record.set_fen(fen).map_err(|cause| game.fault_at(game.line, cause))?;
            warnings.into_iter().for_each(|warning| warn(game.fault_at(game.line, warning)));
        }
        if let Some(fault) = game.fault.take() {
            return Err(fault);
        }
        record.reserve(game.tokens.len().min(1000));
        let notes = follow(&game, &mut game.tokens.iter(), &mut record, 0)?;
        let stated = [game.tags.get("Result"), game.result.as_deref()];
        let result = match stated.into_iter().flatten().find(|result| read_result(result).is_some()) {
            Some(result) => result.into(),
            None if stated.contains(&Some("*")) => "*".into(),
            None => record.outcome().map_or("*".into(), |outcome| outcome.score()),
        };
        Ok(Scoresheet { tags: game.tags, record, notes, result })
    }

    fn start_of(&mut self, game: &GameText) -> Result<Record, String> {
        let Some(name) = game.tags.get("Variant").filter(|name| !["", "?"].contains(&name.trim())) else {
            return Ok(self.usual.clone());
        };
        if let Some((_, start)) = self.compiled.iter().find(|(known, _)| known == name) {
            return Ok(start.clone());
        }
        let start = Record::new(self.catalogue.load(name, false).map_err(|error| error.to_string())?);
        self.compiled.truncate(KEPT_GAMES - 1);
        self.compiled.insert(0, (name.into(), start.clone()));
        Ok(start)
    }
}

/// Plays a line to its end, and returns its notes.
fn follow(
    game: &GameText,
    tokens: &mut Tokens,
    record: &mut Record,
    depth: usize,
) -> Result<Vec<(usize, Note)>, BadGame> {
    let (first, mut notes, mut last_line) = (record.played(), Vec::new(), game.line);
    while let Some((token, line)) = tokens.next() {
        let (played, fault) = (record.played(), |cause: String| game.fault_at(*line, cause));
        last_line = *line;
        if matches!(token, Token::Step(_) | Token::Pass) {
            record.ensure_room().map_err(fault)?;
        }
        match token {
            Token::Step(text) => record.play(&[record.read_step(text).map_err(|error| fault(error.to_string()))?]),
            Token::Pass if record.is_in_check() || record.turn().is_placing || record.steps().is_empty() => {
                return Err(fault("a null move cannot be made here".into()));
            }
            Token::Pass => record.play(&[Step::NONE]),
            Token::Glyph(glyph) => notes.push((played, Note::Glyph(*glyph))),
            Token::Comment(text) => notes.push((played, Note::Comment(text.clone()))),
            Token::Open if played == first => return Err(fault("a variation comes before any move".into())),
            Token::Open if depth == DEEPEST_VARIATION => {
                return Err(fault(format!("variations nest at most {DEEPEST_VARIATION} deep")));
            }
            Token::Open => {
                let branch = record.start_of_last_turn();
                let replaced = record.history(branch..played);
                record.go_back_to(branch);
                let inner = follow(game, tokens, record, depth + 1)?;
                notes.push((played, Note::Variation(record.history(branch..record.played()), inner)));
                record.go_back_to(branch);
                record.play(&replaced);
            }
            Token::Close if depth == 0 => return Err(fault("a ) closes no variation".into())),
            Token::Close => return Ok(notes),
        }
    }
    if depth == 0 { Ok(notes) } else { Err(game.fault_at(last_line, "a variation is never closed")) }
}
