//! Finding the variant and the start that a written game means, and replaying it from there.

use super::game_text::{GameText, LocatedToken};
use super::movetext::Movetext;
use super::results::{DOUBLE_FORFEIT, UNFINISHED, spelled_result};
use super::sealed::unseal;
use super::words::undo_typography;
use super::xboard_ranks::{
    CASTLING_FIELD, FIRST_RANK_TAG, counts_from_zero, has_xboards_ranks, renumber_steps, shift_fen,
};
use super::{BadGame, Note, PgnError, Scoresheet};
use crate::game::Game;
use crate::variant::{Catalogue, DEFAULT_GAME, Variant, VariantError};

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
    is_shuffled: bool,
    start: Game,
}

/// One way to read a game, followed as far as it is legal.
struct Reading {
    game: Game,
    warnings: Vec<String>,
    notes: Result<Vec<(usize, Note)>, BadGame>,
    /// How many tokens were left when it ended.
    tokens_left: usize,
}

impl Reading {
    fn new(source: &GameText, start: &Game, fen: Option<&str>, tokens: &[LocatedToken]) -> Self {
        let mut game = start.clone();
        let warnings = match fen.map(|fen| game.set_fen(fen)).transpose() {
            Ok(warnings) => warnings.unwrap_or_default(),
            Err(cause) => {
                let error = source.error_at(source.line, PgnError::Fen { variant: game.variant.name(), cause });
                return Self { game, warnings: Vec::new(), notes: Err(error), tokens_left: tokens.len() };
            }
        };

        game.reserve(tokens.len().min(MAX_RESERVED_STEPS));
        let mut movetext = Movetext { source, tokens: tokens.iter() };
        let notes = movetext.play_line(&mut game, 0);
        Self { game, warnings, notes, tokens_left: movetext.tokens.len() }
    }

    fn from_rank_zero(source: &GameText, start: &Game) -> Self {
        let fen = fen_tag(source).map(|fen| shift_fen(fen, 1));
        Self::new(source, start, fen.as_deref(), &renumber_steps(&source.tokens))
    }

    fn goes_further_than(&self, other: &Self) -> bool {
        other.notes.is_err() && (self.notes.is_ok() || self.tokens_left < other.tokens_left)
    }
}

impl Replayer {
    pub fn new(catalogue: Catalogue, default_start: Game) -> Self {
        Self { catalogue, default_start, cache: Vec::new() }
    }

    /// Checks every step of a game, those in variations too. `warn` is told of rights in the FEN that cannot exist, and
    /// of ranks that count from 0.
    pub fn replay(&mut self, mut source: GameText, warn: &mut dyn FnMut(BadGame)) -> Result<Scoresheet, BadGame> {
        let start = self.start_of(variant_tag(&source)).map_err(|error| source.error_at(source.line, error))?;
        if let Some(error) = source.error.take() {
            return Err(error);
        }
        unseal(&mut source).map_err(|error| source.error_at(source.line, error))?;

        let Reading { game, warnings, notes, .. } = self.best_reading(&source, &start);
        for warning in &warnings {
            warn(source.reject_at(source.line, warning));
        }
        let notes = notes.map_err(|error| with_likely_cause(error, &source, &game, !warnings.is_empty()))?;

        let result = result_of(&source, &game);
        if variant_tag(&source).is_some() && start.variant.name() != DEFAULT_GAME {
            source.tags.variant = Some(game.variant.name());
        }
        source.tags.remove(FIRST_RANK_TAG);
        Ok(Scoresheet { tags: source.tags, game, notes, result })
    }

    /// The usual start of the variant with a name, or of the default one.
    pub fn start_of(&mut self, name: Option<&str>) -> Result<Game, VariantError> {
        match name {
            Some(name) => self.load(name, false),
            None => Ok(self.default_start.clone()),
        }
    }

    fn load(&mut self, name: &str, is_shuffled: bool) -> Result<Game, VariantError> {
        if let Some(cached) = self.cache.iter().find(|cached| cached.name == name && cached.is_shuffled == is_shuffled)
        {
            return Ok(cached.start.clone());
        }

        let variant =
            if is_shuffled { self.catalogue.load_shuffled(name)? } else { self.catalogue.load(name, false)? };
        let start = Game::new(variant);
        self.cache.truncate(MAX_CACHED_VARIANTS - 1);
        self.cache.insert(0, CachedVariant { name: name.into(), is_shuffled, start: start.clone() });
        Ok(start)
    }

    /// The game as its tags have it, unless it turns out to have a shuffled start or XBoard's ranks.
    fn best_reading(&mut self, source: &GameText, start: &Game) -> Reading {
        let board = &start.variant.spec().board;
        if has_xboards_ranks(&source.tags, board) {
            return Reading::from_rank_zero(source, start);
        }

        let fen = fen_tag(source);
        let mut best = Reading::new(source, start, fen, &source.tokens);

        if let Some(fen) = fen
            && !best.warnings.is_empty()
            && can_be_shuffled(&start.variant)
            && let Ok(shuffled) = self.load(&start.variant.name(), true)
        {
            let reading = Reading::new(source, &shuffled, Some(fen), &source.tokens);
            let keeps_rights = reading.warnings.len() < best.warnings.len();
            if keeps_rights && (looks_shuffled(fen, &reading.game) || reading.goes_further_than(&best)) {
                best = reading;
            }
        }

        if best.notes.is_err() && counts_from_zero(board) {
            let mut reading = Reading::from_rank_zero(source, start);
            if reading.goes_further_than(&best) {
                reading.warnings.push("its ranks count from 0, as XBoard's do, so each is read as one higher".into());
                best = reading;
            }
        }
        best
    }
}

fn variant_tag(source: &GameText) -> Option<&str> {
    source.tags.get("Variant").filter(|name| !matches!(name.trim(), "" | "?"))
}

fn fen_tag(source: &GameText) -> Option<&str> {
    source.tags.get("FEN").filter(|fen| !fen.trim().is_empty())
}

fn can_be_shuffled(variant: &Variant) -> bool {
    let spec = variant.spec();
    spec.castling.is_some() && !spec.is_shuffled()
}

/// Whether a FEN's rights are those of a shuffled start, and not just out of date: it names files, or both sides have
/// the same rights with the same array. `shuffled` is the game that starts from it.
fn looks_shuffled(fen: &str, shuffled: &Game) -> bool {
    let rights_in = |fen: &str| fen.split_whitespace().nth(CASTLING_FIELD).unwrap_or_default().to_string();
    let names_files = rights_in(fen).contains(|letter| !"KQkq".contains(letter));

    let start = shuffled.truncated(0);
    let rook_files = rights_in(&start.fen()).to_lowercase();
    let (white, black) = rook_files.split_at(rook_files.len() / 2);
    names_files || (white == black && are_kings_on_one_file(&start))
}

fn are_kings_on_one_file(game: &Game) -> bool {
    let spec = game.variant.spec();
    let Some(castling) = &spec.castling else { return false };
    let kings = game.men().into_iter().filter(|(_, man)| man.kind() == castling.king);
    let files: Vec<i32> = kings.map(|(cell, _)| spec.board.point(cell)[0]).collect();
    matches!(files[..], [one, other] if one == other)
}

/// Adds to an error what suggests that the tags are to blame.
fn with_likely_cause(mut error: BadGame, source: &GameText, game: &Game, has_warnings: bool) -> BadGame {
    let variant = game.variant.name();
    let is_bad_step = matches!(*error.cause, PgnError::Step(_));
    let is_of_other_game = match &*error.cause {
        PgnError::Step(step) => step.text.contains('@') && !game.variant.spec().has_hands,
        cause => matches!(cause, PgnError::Fen { .. }),
    };
    let is_fen_suspect = fen_tag(source).is_some() && (has_warnings || (game.played() == 0 && variant != DEFAULT_GAME));

    if is_of_other_game && variant_tag(source).is_none() {
        error.cause = Box::new(PgnError::NoVariantTag { variant, cause: error.cause });
    } else if is_bad_step && is_fen_suspect {
        error.cause = Box::new(PgnError::SuspectFen { variant, cause: error.cause });
    }
    error
}

/// The result in the tags, or else the one after the moves. Only a game that states none gets that of its position.
fn result_of(source: &GameText, game: &Game) -> String {
    let tag = undo_typography(source.tags.get("Result").unwrap_or_default().trim());
    if tag == DOUBLE_FORFEIT {
        return DOUBLE_FORFEIT.into();
    }

    let stated: Vec<&str> = spelled_result(&tag).into_iter().chain(source.result.as_deref()).collect();
    if let Some(&result) = stated.iter().find(|&&result| result != UNFINISHED) {
        return result.into();
    }
    match game.outcome() {
        Some(outcome) if stated.is_empty() => outcome.score(),
        _ => UNFINISHED.into(),
    }
}
