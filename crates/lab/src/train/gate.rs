//! Matches between networks, at equal cost. They decide which one is kept.

use super::in_order::{Stop, run_in_order};
use super::self_play::{Finished, Searcher, play_challenge};
use super::starts::Start;
use super::{TrainError, random_for};
use crate::statistics::{Observation, Score};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::ruleset::WHOLE;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::{Architecture, Form, Weights, WeightsError};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::ControlFlow;

/// A match of fewer rounds shows nothing.
const MIN_ROUNDS: usize = 10;
/// A match need not go on once its result is this sure either way, and it has had so many rounds.
const CERTAINTY: f64 = 0.995;
const ROUNDS_FOR_CERTAINTY: usize = 40;
/// A smaller difference is only rounding.
const LEVEL_ELO: f64 = 1.0;

// What the parts of an evaluation add to the time of a node, in chess, where the derived evaluation alone makes it 1.
// A timing would suit each game better, but would differ from run to run.
const DERIVED_COST: f64 = 0.30;
const NETWORK_COST: f64 = 0.12;
const COST_OF_NEURON: f64 = 0.001;
const THREATS_COST: f64 = 0.32;
const COST_OF_THREAT_NEURON: f64 = 0.001;

/// The time of a node, where that with the derived evaluation is 1.
pub fn node_cost(architecture: Architecture) -> f64 {
    let network = NETWORK_COST + COST_OF_NEURON * architecture.width as f64;
    let threats = match architecture.threat_width {
        0 => 0.0,
        width => THREATS_COST + COST_OF_THREAT_NEURON * width as f64,
    };
    match architecture.form {
        Form::Terms => 1.0,
        Form::Standalone => 1.0 - DERIVED_COST + network,
        Form::Correction => 1.0 + network + threats,
    }
}

/// Weights, ready to play.
#[derive(Clone)]
pub struct Contender {
    pub weights: Weights,
    pub evaluator: AnyEvaluator,
    /// At its start.
    pub game: Game,
}

impl Contender {
    pub fn new(start: &Game, weights: Weights) -> Result<Self, WeightsError> {
        let evaluator = AnyEvaluator::with_weights(&start.variant, Some(&weights))?;
        Ok(Self { weights, evaluator, game: start.clone() })
    }

    pub fn searcher(&self, nodes: u64) -> Searcher<'_> {
        Searcher { game: &self.game, evaluator: &self.evaluator, nodes, is_strict: false }
    }
}

/// The challenger's result.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MatchResult {
    sides: usize,
    /// The points of each round, in which the challenger plays one opening from every side.
    rounds: Vec<f64>,
}

impl MatchResult {
    pub fn new(sides: usize, rounds: Vec<f64>) -> Self {
        Self { sides, rounds }
    }

    pub fn rounds(&self) -> usize {
        self.rounds.len()
    }

    fn score(&self) -> Score {
        let seats = self.sides as f64;
        let observe = |&points| Observation { points, seats, luck: None };
        let observations: Vec<Observation> = self.rounds.iter().map(observe).collect();
        Score::of(&observations, self.sides)
    }

    pub fn elo(&self) -> f64 {
        self.score().elo()
    }

    /// The likelihood that the challenger is the stronger (LOS), which is unknown after few rounds.
    pub fn superiority(&self) -> Option<f64> {
        if self.rounds() < MIN_ROUNDS {
            return None;
        }
        let score = self.score();
        if let Some(superiority) = score.superiority() {
            return Some(superiority);
        }

        // All rounds have ended alike, so the sign decides.
        let elo = score.elo();
        if elo.abs() < LEVEL_ELO {
            return Some(0.5);
        }
        Some(if elo > 0.0 { 1.0 } else { 0.0 })
    }

    pub fn is_won(&self, confidence: f64) -> bool {
        self.superiority().is_some_and(|superiority| superiority > confidence)
    }

    pub fn is_lost(&self, confidence: f64) -> bool {
        self.superiority().is_some_and(|superiority| superiority < 1.0 - confidence)
    }

    /// Whether more rounds would hardly change the verdict.
    pub fn is_clear(&self) -> bool {
        self.rounds() >= ROUNDS_FOR_CERTAINTY && (self.is_won(CERTAINTY) || self.is_lost(CERTAINTY))
    }
}

impl fmt::Display for MatchResult {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let score = self.score();
        match score.elo_margin().filter(|margin| margin.is_finite()) {
            Some(margin) => write!(out, "{:+.0} ± {margin:.0} Elo", score.elo())?,
            None => write!(out, "{:.0}%", 100.0 * score.mean)?,
        }
        write!(out, " in {} games", self.rounds() * self.sides)
    }
}

/// A challenger against the holder, which is the best network so far. Their games must be clones of one.
pub struct Match<'a> {
    pub challenger: &'a Contender,
    pub holder: &'a Contender,
    /// For each of the holder's turns.
    pub nodes: u64,
    pub seed: u64,
}

/// The challenger's, who has had each side in turn.
fn points_in(round: &[Finished]) -> f64 {
    let twelfths: u8 = round.iter().enumerate().map(|(side, finished)| finished.game.shares[side]).sum();
    f64::from(twelfths) / f64::from(WHOLE)
}

impl Match<'_> {
    /// Plays until it is stopped or the result `is_enough`, and hands each game to `keep`.
    pub fn play(
        &self,
        stop: Stop,
        is_enough: impl Fn(&MatchResult) -> bool + Sync,
        mut keep: impl FnMut(Finished) -> Result<(), TrainError> + Send,
    ) -> Result<MatchResult, TrainError> {
        let mut result = MatchResult::new(self.sides().into(), Vec::new());
        let take = |games: Vec<Finished>| {
            result.rounds.push(points_in(&games));
            for game in games {
                keep(game)?;
            }
            Ok(if is_enough(&result) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };

        run_in_order(stop, |round, stop| self.play_round(round, stop), take)?;
        Ok(result)
    }

    /// Plays one round on this thread. With two sides, the result is the challenger's wins less its losses.
    pub(crate) fn lead_in_round(&self, stop: Stop) -> Result<Option<f64>, TrainError> {
        // An equal player takes one point of a round.
        Ok(self.play_round(0, stop)?.map(|games| 2.0 * (points_in(&games) - 1.0)))
    }

    fn sides(&self) -> u8 {
        self.holder.game.variant.spec().sides()
    }

    /// A slower network gets fewer nodes. In searches this short a doubling is worth about twice the Elo that it is on
    /// a clock, so the charge is the root of the ratio.
    fn challenger_nodes(&self) -> u64 {
        let cost = |contender: &Contender| node_cost(contender.weights.header.architecture);
        let speed = cost(self.holder) / cost(self.challenger);
        (self.nodes as f64 * speed.sqrt()).round() as u64
    }

    /// One game with the challenger on each side, all from the same opening and with the same rolls.
    fn play_round(&self, round: u64, stop: Stop) -> Result<Option<Vec<Finished>>, TrainError> {
        let mut random = random_for(self.seed, round);
        let start = Start::usual(&self.holder.game, &mut random);
        // Of two searches that differ, the one that prunes less would get more nodes from finishing its iterations.
        let is_strict = self.challenger.evaluator.tunables() != self.holder.evaluator.tunables();
        let challenger = Searcher { is_strict, ..self.challenger.searcher(self.challenger_nodes()) };
        let holder = Searcher { is_strict, ..self.holder.searcher(self.nodes) };

        let mut games = Vec::new();
        for side in (0..self.sides()).map(Army) {
            match play_challenge(challenger, side, holder, &start, random.clone(), stop)? {
                Some(finished) => games.push(finished),
                None => return Ok(None),
            }
        }
        Ok(Some(games))
    }
}
