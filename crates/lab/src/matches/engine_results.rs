//! One engine's results, and its line of the standings.

use crate::repeats::Repeats;
use crate::statistics::{Observation, Score};
use hensoku_core::ruleset::WHOLE;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CycleId {
    pub seed: u64,
    pub cycle: u64,
}

/// Results are counted for each side that the engine has held.
#[derive(Default)]
pub struct Tally {
    wins: u32,
    /// Any part of the point but the whole.
    draws: u32,
    losses: u32,
    /// The sum of its shares of `WHOLE`.
    pub shares: u32,
    /// The points that the dice have given it, if any game says.
    luck: Option<f64>,
}

impl Tally {
    pub fn seats(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    fn points(&self) -> f64 {
        f64::from(self.shares) / f64::from(WHOLE)
    }
}

pub struct EngineResults {
    pub name: String,
    /// The games of one cycle share an opening, so a cycle is one observation.
    cycles: BTreeMap<CycleId, Tally>,
}

impl EngineResults {
    pub fn new(name: String) -> Self {
        Self { name, cycles: BTreeMap::new() }
    }

    pub fn add(&mut self, cycle: CycleId, share: u8, luck: Option<f64>) {
        let tally = self.cycles.entry(cycle).or_default();
        match share {
            0 => tally.losses += 1,
            WHOLE => tally.wins += 1,
            _ => tally.draws += 1,
        }
        tally.shares += u32::from(share);
        if let Some(luck) = luck {
            *tally.luck.get_or_insert(0.0) += luck;
        }
    }

    /// The cycles that do not repeat earlier ones.
    pub fn new_cycles(&self, repeats: &Repeats<CycleId>) -> impl Iterator<Item = &Tally> {
        self.cycles.iter().filter(|(cycle, _)| !repeats.is_repeat(**cycle)).map(|(_, tally)| tally)
    }

    pub fn figures(&self, repeats: &Repeats<CycleId>, sides: usize) -> Figures<'_> {
        let mut total = Tally::default();
        let mut observations = Vec::new();
        for cycle in self.new_cycles(repeats) {
            total.wins += cycle.wins;
            total.draws += cycle.draws;
            total.losses += cycle.losses;
            total.shares += cycle.shares;
            observations.push(Observation { points: cycle.points(), seats: cycle.seats().into(), luck: cycle.luck });
        }
        Figures {
            name: &self.name,
            total,
            score: Score::for_report(&observations, sides),
            without_luck: Score::without_luck(&observations, sides),
        }
    }
}

pub struct Figures<'a> {
    name: &'a str,
    total: Tally,
    score: Score,
    without_luck: Option<Score>,
}

impl<'a> Figures<'a> {
    pub fn headline(&self) -> String {
        format!("{}, {}", self.results_text(), elo_text(self.score))
    }

    pub fn summary(&self) -> String {
        let mut text = format!("{}, {:.1}%, {}", self.results_text(), 100.0 * self.score.mean, elo_text(self.score));
        if let Some(superiority) = self.score.superiority() {
            text += &format!(", LOS {:.1}%", 100.0 * superiority);
        }
        if let Some(score) = self.without_luck {
            text += &format!("; without luck {}", elo_text(score));
        }
        text
    }

    fn results_text(&self) -> String {
        format!("+{} ={} -{}", self.total.wins, self.total.draws, self.total.losses)
    }

    pub fn as_json(&self) -> EngineJson<'a> {
        EngineJson {
            name: self.name,
            wins: self.total.wins,
            draws: self.total.draws,
            losses: self.total.losses,
            points: self.total.points(),
            score: self.score.mean,
            elo: self.score.elo(),
            elo_margin: self.score.elo_margin(),
            los: self.score.superiority(),
            without_luck: self.without_luck.map(|score| ScoreJson {
                score: score.mean,
                elo: score.elo(),
                elo_margin: score.elo_margin(),
            }),
        }
    }
}

fn elo_text(score: Score) -> String {
    // Adding zero takes the sign off a negative zero.
    let elo = (10.0 * score.elo()).round() / 10.0 + 0.0;
    match score.elo_margin() {
        Some(margin) => format!("Elo {elo:+.1} ± {margin:.1}"),
        None => format!("Elo {elo:+.1} ± ?"),
    }
}

#[derive(Serialize)]
pub struct EngineJson<'a> {
    name: &'a str,
    wins: u32,
    draws: u32,
    losses: u32,
    points: f64,
    score: f64,
    elo: f64,
    elo_margin: Option<f64>,
    los: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    without_luck: Option<ScoreJson>,
}

#[derive(Serialize)]
struct ScoreJson {
    score: f64,
    elo: f64,
    elo_margin: Option<f64>,
}
