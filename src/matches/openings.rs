//! The positions that games start from.

use crate::game::Secrets;
use crate::pgn::{Replayer, games_in, read_epd};
use crate::position::{Step, scramble};
use crate::record::Record;
use crate::search::{Engine, Limits, Random};
use crate::variant::Catalogue;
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
    pub fn read(
        path: &Path,
        start: &Record,
        catalogue: Catalogue,
        turns: Option<usize>,
    ) -> Result<Self, Box<dyn Error>> {
        let (mut openings, file) = (Vec::new(), path.display());
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
            let mut replayer = Replayer::new(catalogue, start.clone());
            for game in games_in(path)? {
                let game = game?;
                let place = format!("{file}: game {}, line {}", game.number, game.line);
                let mut record = replayer.replay(game, &mut |_| {}).map_err(|fault| format!("{file}: {fault}"))?.record;
                if let Some(cut) = turns.and_then(|turns| record.turns_since(0).get(turns).cloned()) {
                    record.go_back_to(cut.start);
                }
                openings.push(Opening::of(&record, start).map_err(|cause| format!("{place}: {cause}"))?);
            }
        } else {
            for epd in read_epd(path)? {
                let (epd, mut record) = (epd?, start.clone());
                let opening = record
                    .set_fen(&epd.fen)
                    .map_err(|error| error.to_string())
                    .and_then(|_| Opening::of(&record, start));
                openings.push(opening.map_err(|cause| format!("{file}: line {}: {cause}", epd.line))?);
            }
        }
        if openings.is_empty() { Err(format!("{file} has no opening").into()) } else { Ok(Self::Listed(openings)) }
    }

    /// A file's openings come in their order, and then again.
    pub(super) fn deal(&self, start: &Record, seed: u64, deal: u64) -> Record {
        match self {
            Self::Listed(openings) => {
                let place = deal % openings.len() as u64;
                let (Opening { fen, steps, .. }, mut record) = (&openings[place as usize], start.clone());
                fen.iter().for_each(|fen| drop(record.set_fen(fen)));
                record.play(steps);
                record
            }
            Self::Random(turns) => at_random(start, *turns, &mut Random::seed_from_u64(scramble(seed) ^ deal)),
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
    fn of(record: &Record, start: &Record) -> Result<Self, String> {
        let (name, steps) = (record.variant.name(), record.history(0..record.played()));
        let is_untouched = steps.is_empty() && record.set_up().is_none();
        if name != start.variant.name() {
            Err(format!("it is a game of {name}, and the match is of {}", start.variant.name()))
        } else if record.outcome().is_some() {
            Err("the game is over there; --opening-turns cuts games short".into())
        } else if steps.contains(&Step::NONE) {
            Err("an opening cannot have a null move".into())
        } else if record.turn().is_placing && record.has_secrets() && !is_untouched {
            Err("a secret set-up must be left to the engines, or be complete".into())
        } else {
            Ok(Self { fen: record.set_up(), text: record.turn_text(&steps), steps })
        }
    }
}

/// The first candidate that a short search finds balanced, or else the most balanced.
fn at_random(start: &Record, turns: Option<usize>, random: &mut Random) -> Record {
    let spec = start.variant.spec();
    let start = if spec.is_shuffled() { start.shuffled(random) } else { start.clone() };
    let has_moves = turns.map_or(!spec.varies_by_itself(), |turns| turns > 0 && spec.secrets != Secrets::Array);
    let Some(mut engine) = has_moves.then(|| Engine::new(1).ok()).flatten() else { return start };
    let (limits, mut best) = (Limits { nodes: Some(NODES), ..Limits::default() }, (i32::MAX, start.clone()));
    engine.random = Random::from_rng(random);
    for _ in 0..CANDIDATES {
        let mut record = start.clone();
        while record.play_at_random(random).is_some() {
            let is_long_enough =
                turns.map_or(record.played() >= RANDOM_STEPS, |turns| record.turns_since(0).len() >= turns);
            if is_long_enough && record.begins_turn(record.played()) {
                break;
            }
        }
        let lead = record.think_alone(&mut engine, &limits).assessment.centipawns.abs();
        if lead < best.0 && record.outcome().is_none() {
            best = (lead, record);
        }
        if best.0 <= BALANCED {
            break;
        }
    }
    best.1
}
