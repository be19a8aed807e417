//! The results so far, in words and as JSON.

use super::engine_results::{CycleId, EngineJson, EngineResults, Figures};
use super::{GameSummary, Round};
use crate::luck;
use crate::repeats::{Repeats, Variety, digest};
use crate::statistics::{PairClass, Sprt};
use hensoku_core::board::Army;
use hensoku_core::ruleset::WHOLE;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub struct Standings {
    sides: usize,
    engines: Vec<EngineResults>,
    /// So that no game counts twice.
    counted: BTreeSet<GameId>,
    repeats: Repeats<CycleId>,
    terminations: BTreeMap<String, u64>,
    sprt: Option<Sprt>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GameId {
    seed: u64,
    round: Round,
}

impl Standings {
    /// Engines that are not named here are added as they appear.
    pub fn new(names: impl IntoIterator<Item = String>, sides: usize, sprt: Option<Sprt>) -> Self {
        let engines = names.into_iter().map(EngineResults::new).collect();
        Self {
            sides,
            engines,
            counted: BTreeSet::new(),
            repeats: Repeats::default(),
            terminations: BTreeMap::new(),
            sprt,
        }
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

        let cycle = CycleId { seed: entry.seed, cycle: entry.round.cycle };
        let mut players = String::new();
        for (army, side) in (0..).map(Army).zip(&entry.shares) {
            let luck = entry.luck.map(|luck| luck::for_side(luck, army));
            self.engine_named(&side.name).add(cycle, side.share, luck);
            players += &format!("{} {}\n", side.name, side.share);
        }
        let moves = entry.moves.unwrap_or_else(|| digest(&format!("{} {}", entry.seed, entry.round)));
        self.repeats.add(cycle, moves, digest(&players));
    }

    fn variety(&self) -> Variety {
        let is_repeat = |game: &&GameId| self.repeats.is_repeat(CycleId { seed: game.seed, cycle: game.round.cycle });
        Variety {
            games: self.counted.len(),
            distinct: self.repeats.distinct_games(),
            repeats: self.counted.iter().filter(is_repeat).count(),
        }
    }

    fn figures<'a>(&self, engine: &'a EngineResults) -> Figures<'a> {
        engine.figures(&self.repeats, self.sides)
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
        let mut line = self.figures(&self.engines[0]).headline();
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
        if let Some(remark) = self.variety().remark() {
            text += &format!("\n{remark}");
        }

        let name_width = self.engines.iter().map(|engine| engine.name.chars().count()).max().unwrap_or(0);
        for engine in &self.engines {
            text += &format!("\n{:name_width$}  {}", engine.name, self.figures(engine).summary());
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
        let variety = self.variety();
        let standings = StandingsJson {
            games: variety.games,
            distinct_games: variety.distinct,
            repeats: variety.repeats,
            par: 1.0 / self.sides as f64,
            seeds: self.counted.iter().map(|game| game.seed).collect(),
            engines: self.engines.iter().map(|engine| self.figures(engine).as_json()).collect(),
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
        for pair in self.engines[0].new_cycles(&self.repeats).filter(|cycle| cycle.seats() == 2) {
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
    distinct_games: usize,
    repeats: usize,
    par: f64,
    seeds: BTreeSet<u64>,
    engines: Vec<EngineJson<'a>>,
    terminations: &'a BTreeMap<String, u64>,
    pentanomial: Option<[u64; 5]>,
    sprt: Option<SprtState>,
}
