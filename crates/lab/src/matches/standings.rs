//! The results so far, in words and as JSON.

use super::statistics::Score;
use super::{Entry, Sprt};
use hensoku_core::ruleset::WHOLE;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

pub struct Standings {
    sides: usize,
    engines: Vec<Tally>,
    /// The seed and the round of each game, so that none counts twice.
    counted: BTreeSet<(u64, (u64, u64))>,
    terminations: BTreeMap<String, u64>,
    sprt: Option<Sprt>,
}

#[derive(Default)]
struct Tally {
    name: String,
    /// Seats with which it lost, shared the point, and won.
    results: [u64; 3],
    /// For each seed and cycle, its share of `WHOLE` summed over its seats, and how many those were.
    cycles: BTreeMap<(u64, u64), (u32, u32)>,
}

impl Standings {
    /// Engines that are not named here are added as they appear.
    pub fn new(names: impl IntoIterator<Item = String>, sides: usize, sprt: Option<Sprt>) -> Self {
        let engines = names.into_iter().map(|name| Tally { name, ..Tally::default() }).collect();
        Self { sides, engines, counted: BTreeSet::new(), terminations: BTreeMap::new(), sprt }
    }

    fn games(&self) -> usize {
        self.counted.len()
    }

    pub fn rounds(&self) -> BTreeSet<(u64, u64)> {
        self.counted.iter().map(|&(_, round)| round).collect()
    }

    pub fn count(&mut self, entry: &Entry) {
        if !self.counted.insert((entry.seed, entry.round)) {
            return;
        }
        *self.terminations.entry(entry.termination.clone()).or_default() += 1;
        for (name, share) in &entry.shares {
            let index = self.engines.iter().position(|engine| engine.name == *name).unwrap_or_else(|| {
                self.engines.push(Tally { name: name.clone(), ..Tally::default() });
                self.engines.len() - 1
            });
            let engine = &mut self.engines[index];
            engine.results[usize::from(*share > 0) + usize::from(*share == WHOLE)] += 1;
            let cycle = engine.cycles.entry((entry.seed, entry.round.0)).or_default();
            *cycle = (cycle.0 + u32::from(*share), cycle.1 + 1);
        }
    }

    /// The hypothesis that the sequential test accepts, if it has come to an end.
    pub fn accepted(&self) -> Option<&'static str> {
        let (sprt, ratio) = self.test()?;
        let [lower, upper] = sprt.bounds();
        (ratio <= lower || ratio >= upper).then_some(if ratio > 0.0 { "H1" } else { "H0" })
    }

    /// One line about the first engine.
    pub fn headline(&self) -> String {
        let (first, ratio) =
            (&self.engines[0], self.test().map_or(String::new(), |(_, ratio)| format!(", LLR {ratio:.2}")));
        format!("{}, {}{ratio}", first.results_text(), elo_text(&first.score(self.sides)))
    }

    pub fn summary(&self) -> String {
        let width = self.engines.iter().map(|engine| engine.name.chars().count()).max().unwrap_or(0);
        let row = |engine: &Tally| {
            let score = engine.score(self.sides);
            let superiority =
                score.superiority().map_or(String::new(), |chance| format!(", LOS {:.1}%", 100.0 * chance));
            format!(
                "{:width$}  {}, {:.1}%, {}{superiority}",
                engine.name,
                engine.results_text(),
                100.0 * score.mean,
                elo_text(&score)
            )
        };
        let terminations: Vec<String> =
            self.terminations.iter().map(|(reason, games)| format!("{games} {reason}")).collect();
        let par = if self.sides > 2 { format!(". Par is 1/{} of each game", self.sides) } else { String::new() };
        let mut lines = vec![format!("Games: {} ({}){par}", self.games(), terminations.join(", "))];
        lines.extend(self.engines.iter().map(row));
        lines.extend(self.pentanomial().map(|counts| format!("Pairs with 0, 0.5, 1, 1.5 and 2 points: {counts:?}")));
        lines.extend(self.test().map(|(sprt, ratio)| {
            let ([lower, upper], state) =
                (sprt.bounds(), self.accepted().map_or("undecided".into(), |name| format!("{name} accepted")));
            format!("SPRT of {} against {} Elo: LLR {ratio:.2} ({lower:.2}, {upper:.2}), {state}", sprt.elo0, sprt.elo1)
        }));
        lines.join("\n")
    }

    /// A figure that is infinite or unknown is `null`.
    pub fn as_json(&self) -> Value {
        let engine = |engine: &Tally| {
            let (score, [losses, draws, wins]) = (engine.score(self.sides), engine.results);
            let points = engine.cycles.values().map(|&(points, _)| f64::from(points)).sum::<f64>() / f64::from(WHOLE);
            json!({
                "name": engine.name, "wins": wins, "draws": draws, "losses": losses, "points": points, "score": score.mean,
                "elo": score.elo(), "elo_margin": score.elo_margin(), "los": score.superiority(),
            })
        };
        let sprt = self.test().map(|(sprt, ratio)| {
            json!({ "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": ratio, "bounds": sprt.bounds(), "accepted": self.accepted() })
        });
        json!({
            "games": self.games(),
            "par": 1.0 / self.sides as f64,
            "seeds": self.counted.iter().map(|&(seed, _)| seed).collect::<BTreeSet<_>>(),
            "engines": self.engines.iter().map(engine).collect::<Value>(),
            "terminations": self.terminations,
            "pentanomial": self.pentanomial(),
            "sprt": sprt,
        })
    }

    /// For a match of two engines, how many whole pairs the first ended with each average share.
    fn pairs(&self) -> Option<Vec<(f64, f64)>> {
        let ([first, _], 2) = (&self.engines[..], self.sides) else { return None };
        let mut counts = BTreeMap::<u32, f64>::new();
        first
            .cycles
            .values()
            .filter(|&&(_, seats)| seats == 2)
            .for_each(|&(points, _)| *counts.entry(points).or_default() += 1.0);
        Some(counts.into_iter().map(|(points, count)| (f64::from(points) / f64::from(2 * WHOLE), count)).collect())
    }

    fn pentanomial(&self) -> Option<[u64; 5]> {
        let mut counts = [0; 5];
        self.pairs()?
            .into_iter()
            .for_each(|(share, count)| counts[(4.0 * share).round_ties_even() as usize] += count as u64);
        Some(counts)
    }

    fn test(&self) -> Option<(Sprt, f64)> {
        self.sprt.and_then(|sprt| Some((sprt, sprt.ratio(&self.pairs()?))))
    }
}

impl Tally {
    fn score(&self, sides: usize) -> Score {
        let cycle = |&(points, seats): &(u32, u32)| (f64::from(points) / f64::from(WHOLE), f64::from(seats));
        Score::of(&self.cycles.values().map(cycle).collect::<Vec<_>>(), sides)
    }

    fn results_text(&self) -> String {
        let [losses, draws, wins] = self.results;
        format!("+{wins} ={draws} -{losses}")
    }
}

fn elo_text(score: &Score) -> String {
    // Adding zero takes the sign off a negative one.
    let rounded = (10.0 * score.elo()).round() / 10.0 + 0.0;
    format!("Elo {rounded:+.1} ± {}", score.elo_margin().map_or("?".into(), |margin| format!("{margin:.1}")))
}
