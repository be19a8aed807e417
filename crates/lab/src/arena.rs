//! Two settings of the engine play each other inside one process, a game on each core.

use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::WHOLE;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, Limits, OutOfMemory};
use rand::SeedableRng;
use rayon::prelude::*;
use std::collections::BTreeMap;

const HASH_MEGABYTES: usize = 4;
/// Random steps at the start, so that no two pairs of games are alike.
const OPENING_STEPS: usize = 3;
/// A game that is still going at this move is scored as a draw.
const LAST_MOVE: u16 = 300;

#[derive(Clone, Debug)]
pub enum Player {
    /// Each legal step is as likely as any other.
    Random,
    Engine(Limits),
}

pub struct Arena {
    pub start: Game,
    pub evaluator: AnyEvaluator,
    /// With three seats, the second has two of them.
    pub players: [Player; 2],
    pub games: u64,
    pub seed: u64,
    /// The first player always has the side that is to move at the start, and no opening is played.
    pub keeps_sides: bool,
}

/// The first player's results.
#[derive(Default)]
pub struct Tally {
    /// Its share of each game, from 0 to 1.
    pub shares: Vec<f64>,
    /// How many games ended for each reason.
    pub reasons: BTreeMap<&'static str, usize>,
}

impl Tally {
    /// The average share, and the half-width of its 95% confidence interval.
    pub fn score(&self) -> (f64, f64) {
        let games = self.shares.len().max(1) as f64;
        let mean = self.shares.iter().sum::<f64>() / games;
        let variance = self.shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / games;
        // With no spread to go by, the rule of three bounds what may have been missed.
        (mean, if variance == 0.0 { (3.0 / games).min(1.0) } else { 1.96 * (variance / games).sqrt() })
    }
}

impl Arena {
    /// Plays on the current rayon pool. Each opening is played once with the first player on each side.
    pub fn play(&self) -> Result<Tally, OutOfMemory> {
        let games = (0..self.games).par_bridge().map(|number| self.play_game(number));
        let mut tally = Tally::default();
        for (share, reason) in games.collect::<Result<Vec<_>, _>>()? {
            tally.shares.push(share);
            *tally.reasons.entry(reason).or_default() += 1;
        }
        Ok(tally)
    }

    fn play_game(&self, number: u64) -> Result<(f64, &'static str), OutOfMemory> {
        let (spec, sides) = (self.start.variant.spec(), self.start.variant.spec().sides());
        let (round, shift) =
            if self.keeps_sides { (number, 0) } else { (number / u64::from(sides), (number % u64::from(sides)) as u8) };
        let mut random = Random::seed_from_u64(self.seed.rotate_left(32) ^ round);
        let mut game = self.start.clone();
        let mut engines =
            (0..sides).map(|_| Engine::new(self.evaluator.clone(), HASH_MEGABYTES)).collect::<Result<Vec<_>, _>>()?;
        engines.iter_mut().for_each(|engine| engine.random = Random::from_rng(&mut random));
        let first_side = Army((game.seat_to_act().0 + shift) % sides);
        let mut opening = if self.keeps_sides || spec.varies_by_itself() { 0 } else { OPENING_STEPS };
        while game.outcome().is_none() && game.move_number() < self.start.move_number().saturating_add(LAST_MOVE) {
            let side = game.side_to_act();
            match &self.players[usize::from(side != first_side)] {
                _ if game.roll(&mut random).is_some() => {}
                Player::Engine(limits) if opening == 0 => {
                    let report = engines[side.index()].think_alone(&game, limits);
                    game.play(game.turns(&report.lines[0].steps)[0]);
                }
                _ => {
                    opening = opening.saturating_sub(1);
                    game.play_at_random(&mut random);
                }
            }
        }
        Ok(game.outcome().map_or((1.0 / f64::from(sides), "move limit"), |outcome| {
            (f64::from(outcome.share(first_side)) / f64::from(WHOLE), outcome.reason)
        }))
    }
}
