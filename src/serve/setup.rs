//! What the page asks for when it opens a game.

use super::clocks::Clocks;
use super::fault::{Answer, Fault};
use super::table::{MAX_STEPS, Table};
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::{Lexer, Replayer, Scoresheet, read_result};
use hensoku_core::ruleset::Outcome;
use hensoku_core::variant::{Catalogue, DEFAULT_GAME};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, FULL_SKILL, Limits};
use hensoku_play::files;
use hensoku_play::sitting::Sitting;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::time::Duration;

const LONGEST_NAME: usize = 200;
/// In seconds.
const LONGEST_TIME: f64 = 24.0 * 3600.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// With a PGN, its `Variant` tag has the last word.
    game: Option<String>,
    fen: Option<String>,
    pgn: Option<String>,
    /// Without them, people have all the seats.
    players: Option<Players>,
    clock: Option<TimeControl>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TimeControl {
    seconds: f64,
    increment: f64,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Players {
    /// For each seat the engine's skill level, or none for a person.
    pub skills: Vec<Option<u32>>,
    /// The engine's time for a turn in a game without clocks.
    pub seconds: f64,
}

impl Players {
    pub fn persons(&self) -> Vec<Army> {
        (0..).map(Army).zip(&self.skills).filter(|(_, skill)| skill.is_none()).map(|(seat, _)| seat).collect()
    }

    pub fn check(&self, game: &Game) -> Answer<()> {
        let seats = game.variant.spec().board.armies().len();
        if self.skills.len() != seats {
            Err(Fault::bad(format!("the game has {seats} seats, and not {}", self.skills.len())))
        } else if self.skills.iter().flatten().any(|&skill| skill > FULL_SKILL) {
            Err(Fault::bad(format!("a skill level is from 0 to {FULL_SKILL}")))
        } else {
            duration("the time for a turn", self.seconds, 0.001..=LONGEST_TIME).map(drop)
        }
    }
}

fn duration(what: &str, seconds: f64, range: RangeInclusive<f64>) -> Answer<Duration> {
    match range.contains(&seconds) {
        true => Ok(Duration::from_secs_f64(seconds)),
        false => Err(Fault::bad(format!("{what} is from {} to {} seconds", range.start(), range.end()))),
    }
}

pub fn start_of(catalogue: &Catalogue, name: &str) -> Answer<Game> {
    if name.len() > LONGEST_NAME {
        return Err(Fault::bad(format!("the name of a game has at most {LONGEST_NAME} letters")));
    }
    Ok(Game::new(catalogue.load(name, false).map_err(Fault::bad)?))
}

impl Setup {
    /// The table, and the warnings about its FEN.
    pub fn table(self, catalogue: &Catalogue, seed: Option<u64>) -> Answer<(Table, Vec<String>)> {
        let mut warnings = Vec::new();
        let mut random = seed.map_or_else(|| Random::from_rng(&mut rand::rng()), Random::seed_from_u64);
        let Scoresheet { tags, game, notes, result } = self.scoresheet(catalogue, &mut random, &mut warnings)?;
        // Searches bring their own engines. This one keeps the evaluator and the dice, and proposes secret arrays.
        let mut engine = Engine::new(AnyEvaluator::built_in(&game.variant), 0).map_err(Fault::bad)?;
        engine.random = random;
        let (seats, sides) = (game.variant.spec().board.armies().len(), game.variant.spec().sides());
        let clocks = self.clock.map(|TimeControl { seconds, increment }| {
            let base = duration("the time on a clock", seconds, 0.1..=LONGEST_TIME)?;
            Answer::Ok(Clocks::new(base, duration("the increment", increment, 0.0..=LONGEST_TIME)?, game.played()))
        });
        let players = self.players.unwrap_or(Players { skills: vec![None; seats], seconds: 1.0 });
        players.check(&game)?;
        let mut sitting = Sitting::new(game, players.persons(), engine, Limits::default());
        let shares =
            read_result(&result).filter(|shares| shares.len() == usize::from(sides) && sitting.outcome().is_none());
        if let Some(shares) = shares {
            let most = shares.iter().max();
            sitting.conclude(Outcome::among(sides, |side| shares.get(side.index()) == most, "as recorded"))?;
        }
        Ok((Table::new(sitting, players, clocks.transpose()?, tags, notes), warnings))
    }

    fn scoresheet(&self, catalogue: &Catalogue, random: &mut Random, warnings: &mut Vec<String>) -> Answer<Scoresheet> {
        let mut game = start_of(catalogue, self.game.as_deref().unwrap_or(DEFAULT_GAME))?;
        match (&self.fen, &self.pgn) {
            (Some(_), Some(_)) => return Err(Fault::bad("give a FEN or a PGN, and not both")),
            (None, Some(pgn)) => return read_pgn(Replayer::new(catalogue.clone(), game), pgn, warnings),
            (Some(fen), None) => *warnings = game.set_fen(fen).map_err(Fault::bad)?,
            (None, None) if game.variant.spec().is_shuffled() => game = game.shuffled(random),
            (None, None) => {}
        }
        Ok(Scoresheet { tags: files::tags_for("Casual game", &game), game, notes: Vec::new(), result: "*".into() })
    }
}

/// The first game of a text.
fn read_pgn(mut replayer: Replayer, pgn: &str, warnings: &mut Vec<String>) -> Answer<Scoresheet> {
    let mut games = Lexer::new(pgn.trim_start_matches('\u{feff}').as_bytes());
    let game = games.next().ok_or(Fault::bad("the PGN has no game"))?.map_err(Fault::bad)?;
    let sheet = replayer.replay(game, &mut |warning| warnings.push(warning.to_string())).map_err(Fault::bad)?;
    warnings.extend(games.next().map(|_| "the PGN has several games, and this is the first".into()));
    match sheet.game.played() {
        ..=MAX_STEPS => Ok(sheet),
        _ => Err(Fault::bad(format!("a game in the browser has at most {MAX_STEPS} steps"))),
    }
}
