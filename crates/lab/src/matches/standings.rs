//! The results so far, in words and as JSON.

use super::{GameSummary, Round};
use crate::statistics::{Observation, PairClass, Score, Sprt};
use hensoku_core::ruleset::WHOLE;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub struct Standings {
    sides: usize,
    engines: Vec<EngineResults>,
    /// So that no game counts twice.
    counted: BTreeSet<GameId>,
    terminations: BTreeMap<String, u64>,
    sprt: Option<Sprt>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GameId {
    seed: u64,
    round: Round,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CycleId {
    seed: u64,
    cycle: u64,
}

impl Standings {
    /// Engines that are not named here are added as they appear.
    pub fn new(names: impl IntoIterator<Item = String>, sides: usize, sprt: Option<Sprt>) -> Self {
        let engines = names.into_iter().map(EngineResults::new).collect();
        Self { sides, engines, counted: BTreeSet::new(), terminations: BTreeMap::new(), sprt }
    }

    /// The rounds that have been counted.
    pub fn rounds(&self) -> BTreeSet<Round> {
        self.counted.iter().map(|game| game.round).collect()
    }

    pub fn count(&mut self, entry: &GameSummary) {
        let is_new = self.counted.insert(GameId { seed: entry.seed, round: entry.round });
        if !is_new {
            return;
        }
        *self.terminations.entry(entry.termination.clone()).or_default() += 1;
        for side in &entry.shares {
            let cycle = CycleId { seed: entry.seed, cycle: entry.round.cycle };
            self.engine_named(&side.name).add(cycle, side.share);
        }
    }

    fn engine_named(&mut self, name: &str) -> &mut EngineResults {
        let index = self.engines.iter().position(|engine| engine.name == name).unwrap_or(self.engines.len());
        if index == self.engines.len() {
            self.engines.push(EngineResults::new(name.into()));
        }
        &mut self.engines[index]
    }

    /// Whether the SPRT has accepted a hypothesis.
    pub fn is_decided(&self) -> bool {
        self.sprt_state().is_some_and(|sprt| sprt.accepted.is_some())
    }

    /// One line about the first engine.
    pub fn headline(&self) -> String {
        let first = &self.engines[0];
        let mut line = format!("{}, {}", first.results_text(), elo_text(&first.score(self.sides)));
        if let Some(sprt) = self.sprt_state() {
            line += &format!(", LLR {:.2}", sprt.llr);
        }
        line
    }

    pub fn summary(&self) -> String {
        let terminations: Vec<String> =
            self.terminations.iter().map(|(reason, games)| format!("{games} {reason}")).collect();
        let mut text = format!("Games: {} ({})", self.counted.len(), terminations.join(", "));
        if self.sides > 2 {
            text += &format!(". Par is 1/{} of each game", self.sides);
        }

        let name_width = self.engines.iter().map(|engine| engine.name.chars().count()).max().unwrap_or(0);
        for engine in &self.engines {
            text += &format!("\n{:name_width$}  {}", engine.name, engine.summary(self.sides));
        }

        if let Some(counts) = self.pentanomial() {
            text += &format!("\nPairs with 0, 0.5, 1, 1.5 and 2 points: {counts:?}");
        }
        if let Some(sprt) = self.sprt_state() {
            text += &format!("\n{sprt}");
        }
        text
    }

    /// A figure that is infinite or unknown is `null`.
    pub fn as_json(&self) -> serde_json::Value {
        let standings = StandingsJson {
            games: self.counted.len(),
            par: 1.0 / self.sides as f64,
            seeds: self.counted.iter().map(|game| game.seed).collect(),
            engines: self.engines.iter().map(|engine| engine.as_json(self.sides)).collect(),
            terminations: &self.terminations,
            pentanomial: self.pentanomial(),
            sprt: self.sprt_state(),
        };
        serde_json::to_value(standings).expect("every key is a string")
    }

    /// The first engine's whole pairs of games, in a match of two engines and two sides.
    fn pairs(&self) -> Option<Vec<PairClass>> {
        if self.engines.len() != 2 || self.sides != 2 {
            return None;
        }
        let mut counts = BTreeMap::<u32, f64>::new();
        for pair in self.engines[0].cycles.values().filter(|cycle| cycle.seats == 2) {
            *counts.entry(pair.shares).or_default() += 1.0;
        }
        let class = |(shares, count)| PairClass { share: f64::from(shares) / f64::from(2 * WHOLE), count };
        Some(counts.into_iter().map(class).collect())
    }

    /// How many pairs have had 0 to 4 half points.
    fn pentanomial(&self) -> Option<[u64; 5]> {
        let mut counts = [0; 5];
        for class in self.pairs()? {
            let half_points = (4.0 * class.share).round_ties_even() as usize;
            counts[half_points] += class.count as u64;
        }
        Some(counts)
    }

    fn sprt_state(&self) -> Option<SprtState> {
        let sprt = self.sprt?;
        let llr = sprt.llr(&self.pairs()?);
        Some(SprtState { elo0: sprt.elo0, elo1: sprt.elo1, llr, bounds: sprt.bounds(), accepted: sprt.accepted(llr) })
    }
}

/// Results are counted for each side that the engine has held.
struct EngineResults {
    name: String,
    wins: u64,
    /// Any part of the point but the whole.
    draws: u64,
    losses: u64,
    /// The games of one cycle share an opening, so a cycle is one observation.
    cycles: BTreeMap<CycleId, CycleResult>,
}

#[derive(Default)]
struct CycleResult {
    /// The sum of its shares of `WHOLE`.
    shares: u32,
    seats: u32,
}

impl EngineResults {
    fn new(name: String) -> Self {
        Self { name, wins: 0, draws: 0, losses: 0, cycles: BTreeMap::new() }
    }

    fn add(&mut self, cycle: CycleId, share: u8) {
        match share {
            0 => self.losses += 1,
            WHOLE => self.wins += 1,
            _ => self.draws += 1,
        }
        let result = self.cycles.entry(cycle).or_default();
        result.shares += u32::from(share);
        result.seats += 1;
    }

    fn score(&self, sides: usize) -> Score {
        let observation = |cycle: &CycleResult| Observation {
            points: f64::from(cycle.shares) / f64::from(WHOLE),
            seats: f64::from(cycle.seats),
        };
        Score::of(&self.cycles.values().map(observation).collect::<Vec<_>>(), sides)
    }

    fn results_text(&self) -> String {
        format!("+{} ={} -{}", self.wins, self.draws, self.losses)
    }

    fn summary(&self, sides: usize) -> String {
        let score = self.score(sides);
        let mut text = format!("{}, {:.1}%, {}", self.results_text(), 100.0 * score.mean, elo_text(&score));
        if let Some(superiority) = score.superiority() {
            text += &format!(", LOS {:.1}%", 100.0 * superiority);
        }
        text
    }

    fn as_json(&self, sides: usize) -> EngineJson<'_> {
        let score = self.score(sides);
        let shares: f64 = self.cycles.values().map(|cycle| f64::from(cycle.shares)).sum();
        EngineJson {
            name: &self.name,
            wins: self.wins,
            draws: self.draws,
            losses: self.losses,
            points: shares / f64::from(WHOLE),
            score: score.mean,
            elo: score.elo(),
            elo_margin: score.elo_margin(),
            los: score.superiority(),
        }
    }
}

fn elo_text(score: &Score) -> String {
    // Adding zero takes the sign off a negative zero.
    let elo = (10.0 * score.elo()).round() / 10.0 + 0.0;
    match score.elo_margin() {
        Some(margin) => format!("Elo {elo:+.1} ± {margin:.1}"),
        None => format!("Elo {elo:+.1} ± ?"),
    }
}

#[derive(Serialize)]
struct SprtState {
    elo0: f64,
    elo1: f64,
    llr: f64,
    bounds: [f64; 2],
    accepted: Option<&'static str>,
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { elo0, elo1, llr, bounds: [lower, upper], accepted } = self;
        write!(f, "SPRT of {elo0} against {elo1} Elo: LLR {llr:.2} ({lower:.2}, {upper:.2}), ")?;
        match accepted {
            Some(hypothesis) => write!(f, "{hypothesis} accepted"),
            None => write!(f, "undecided"),
        }
    }
}

#[derive(Serialize)]
struct StandingsJson<'a> {
    games: usize,
    par: f64,
    seeds: BTreeSet<u64>,
    engines: Vec<EngineJson<'a>>,
    terminations: &'a BTreeMap<String, u64>,
    pentanomial: Option<[u64; 5]>,
    sprt: Option<SprtState>,
}

#[derive(Serialize)]
struct EngineJson<'a> {
    name: &'a str,
    wins: u64,
    draws: u64,
    losses: u64,
    points: f64,
    score: f64,
    elo: f64,
    elo_margin: Option<f64>,
    los: Option<f64>,
}
