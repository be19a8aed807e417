//! The positions that games start from.

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::pgn::Replayer;
use hensoku_core::position::{Step, splitmix};
use hensoku_core::ruleset::Secrets;
use hensoku_core::variant::Catalogue;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits};
use hensoku_play::files::{games_in, positions_in};
use rand::SeedableRng;
use std::error::Error;
use std::path::Path;

/// A random opening has at least so many steps, and whole turns.
const RANDOM_STEPS: usize = 4;
const CANDIDATES: usize = 10;
const NODES: u64 = 1500;
/// In centipawns.
const BALANCED: i32 = 60;

pub enum Openings {
    /// Of so many turns.
    Random(Option<usize>),
    Listed(Vec<Opening>),
}

pub struct Opening {
    fen: Option<String>,
    steps: Vec<Step>,
    /// The steps, for the match's fingerprint.
    text: String,
}

impl Openings {
    /// Reads EPD, or PGN if the file's name says so. A game is cut after so many `turns`.
    pub fn read(path: &Path, start: &Game, catalogue: Catalogue, turns: Option<usize>) -> Result<Self, Box<dyn Error>> {
        let (mut openings, file) = (Vec::new(), path.display());
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
            let mut replayer = Replayer::new(catalogue, start.clone());
            for text in games_in(path)? {
                let text = text?;
                let place = format!("{file}: game {}, line {}", text.number, text.line);
                let mut game = replayer.replay(text, &mut |_| {}).map_err(|fault| format!("{file}: {fault}"))?.game;
                if let Some(cut) = turns.and_then(|turns| game.turns_since(0).get(turns).cloned()) {
                    game.go_back_to(cut.start);
                }
                openings.push(Opening::of(&game, start).map_err(|cause| format!("{place}: {cause}"))?);
            }
        } else {
            for epd in positions_in(path)? {
                let (epd, mut game) = (epd?, start.clone());
                let opening =
                    game.set_fen(&epd.fen).map_err(|error| error.to_string()).and_then(|_| Opening::of(&game, start));
                openings.push(opening.map_err(|cause| format!("{file}: line {}: {cause}", epd.line))?);
            }
        }
        if openings.is_empty() { Err(format!("{file} has no opening").into()) } else { Ok(Self::Listed(openings)) }
    }

    /// A file's openings come in their order, and then again.
    pub(super) fn deal(&self, start: &Game, seed: u64, deal: u64) -> Game {
        match self {
            Self::Listed(openings) => {
                let place = deal % openings.len() as u64;
                let (Opening { fen, steps, .. }, mut game) = (&openings[place as usize], start.clone());
                fen.iter().for_each(|fen| drop(game.set_fen(fen)));
                game.play(steps);
                game
            }
            Self::Random(turns) => at_random(start, *turns, &mut Random::seed_from_u64(splitmix(seed) ^ deal)),
        }
    }

    pub(super) fn identity(&self) -> String {
        match self {
            Self::Random(turns) => turns.map_or(String::new(), |turns| turns.to_string()),
            Self::Listed(openings) => openings
                .iter()
                .map(|opening| format!("{}{};", opening.fen.as_deref().unwrap_or_default(), opening.text))
                .collect(),
        }
    }
}

impl Opening {
    fn of(game: &Game, start: &Game) -> Result<Self, String> {
        let (name, steps) = (game.variant.name(), game.steps_in(0..game.played()));
        let is_untouched = steps.is_empty() && game.set_up().is_none();
        if name != start.variant.name() {
            Err(format!("it is a game of {name}, and the match is of {}", start.variant.name()))
        } else if game.outcome().is_some() {
            Err("the game is over there; --opening-turns cuts games short".into())
        } else if steps.contains(&Step::NONE) {
            Err("an opening cannot have a null move".into())
        } else if game.turn().is_placing && game.has_secrets() && !is_untouched {
            Err("a secret set-up must be left to the engines, or be complete".into())
        } else {
            Ok(Self { fen: game.set_up(), text: game.turn_text(&steps), steps })
        }
    }
}

/// The first candidate that a short search finds balanced, or else the most balanced.
fn at_random(start: &Game, turns: Option<usize>, random: &mut Random) -> Game {
    let spec = start.variant.spec();
    let start = if spec.is_shuffled() { start.shuffled(random) } else { start.clone() };
    let has_moves = turns.map_or(!spec.varies_by_itself(), |turns| turns > 0 && spec.secrets != Secrets::Array);
    let Some(mut engine) = has_moves.then(|| Engine::new(AnyEvaluator::built_in(&start.variant), 1).ok()).flatten()
    else {
        return start;
    };
    let (limits, mut best) = (Limits { nodes: Some(NODES), ..Limits::default() }, (i32::MAX, start.clone()));
    engine.random = Random::from_rng(random);
    for _ in 0..CANDIDATES {
        let mut game = start.clone();
        while game.play_at_random(random).is_some() {
            let is_long_enough =
                turns.map_or(game.played() >= RANDOM_STEPS, |turns| game.turns_since(0).len() >= turns);
            if is_long_enough && game.begins_turn(game.played()) {
                break;
            }
        }
        let lead = engine.think_alone(&game, &limits).assessment.centipawns.abs();
        if lead < best.0 && game.outcome().is_none() {
            best = (lead, game);
        }
        if best.0 <= BALANCED {
            break;
        }
    }
    best.1
}
