//! The arithmetic of SPSA. All that trials leave behind is sums, so those of several shards can be added in any order.

use hensoku_core::Random;
use hensoku_engine::search::{TUNABLES, Tunable, Tunables};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The part of its step by which a tunable moves for each game of lead, at first.
const FIRST_RATE: f64 = 0.01;
/// The rate falls as in Spall's schedule, with so many trials as the stability constant.
const STABILITY: f64 = 2000.0;
const RATE_DECAY: f64 = 0.602;

/// Near an even score, what a lead of one game in a round of two is worth.
const ELO_PER_LEAD: f64 = 400.0 / std::f64::consts::LN_10;
/// The half-width of a 95% interval, in standard errors.
const INTERVAL: f64 = 1.96;

/// What trials have done to one tunable.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Tally {
    trials: u64,
    /// How far they have moved its value.
    moved: f64,
    /// The sum of the leads of the player with the higher value, and that of their squares.
    lead: f64,
    squared_lead: f64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.trials = self.trials.saturating_add(other.trials);
        self.moved += other.moved;
        self.lead += other.lead;
        self.squared_lead += other.squared_lead;
    }
}

/// The sums of some trials.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sums {
    pub trials: u64,
    /// By the tunable's name.
    tallies: BTreeMap<String, Tally>,
}

impl Sums {
    pub fn add(&mut self, other: &Self) {
        self.trials = self.trials.saturating_add(other.trials);
        for (name, &tally) in &other.tallies {
            self.tallies.entry(name.clone()).or_default().add(tally);
        }
    }
}

/// Where tuning began, and all trials since.
pub struct Progress {
    pub(super) start: Tunables,
    pub(super) sums: Sums,
}

/// How one tunable stands.
pub struct Row {
    pub name: &'static str,
    pub start: i32,
    pub value: i32,
    /// By how much the higher of a trial's two values has led, over all trials.
    pub elo: f64,
    /// Of the 95% interval.
    pub margin: f64,
}

impl Progress {
    pub fn trials(&self) -> u64 {
        self.sums.trials
    }

    pub fn tunables(&self) -> Tunables {
        let mut tunables = self.start;
        for tunable in TUNABLES {
            tunable.set(&mut tunables, self.value(tunable).round() as i32);
        }
        tunables
    }

    /// For each tunable that has been in a trial.
    pub fn rows(&self) -> Vec<Row> {
        let tunables = self.tunables();
        let row = |tunable: &'static Tunable| {
            let tally = self.sums.tallies.get(tunable.name)?;
            let trials = tally.trials.max(1) as f64;
            Some(Row {
                name: tunable.name,
                start: tunable.of(self.start),
                value: tunable.of(tunables),
                elo: ELO_PER_LEAD * tally.lead / trials,
                margin: ELO_PER_LEAD * INTERVAL * tally.squared_lead.sqrt() / trials,
            })
        };
        TUNABLES.iter().filter_map(row).collect()
    }

    fn value(&self, tunable: &Tunable) -> f64 {
        let moved = self.sums.tallies.get(tunable.name).map_or(0.0, |tally| tally.moved);
        within_range(tunable, f64::from(tunable.of(self.start)) + moved)
    }

    /// What a trial adds, if its first player has led by so many games.
    pub(super) fn sums_of(&self, trial: &Trial, lead: f64) -> Sums {
        let rate = FIRST_RATE / (1.0 + self.trials() as f64 / STABILITY).powf(RATE_DECAY);
        let tally = |&(tunable, sign): &(&Tunable, f64)| {
            let lead = sign * lead;
            let value = self.value(tunable);
            let moved = within_range(tunable, value + rate * lead * f64::from(tunable.step)) - value;
            (tunable.name.into(), Tally { trials: 1, moved, lead, squared_lead: lead * lead })
        };
        Sums { trials: 1, tallies: trial.signs.iter().map(tally).collect() }
    }
}

fn within_range(tunable: &Tunable, value: f64) -> f64 {
    value.clamp((*tunable.range.start()).into(), (*tunable.range.end()).into())
}

/// Two players, whose values lie a step to either side of the present ones.
pub struct Trial {
    pub players: [Tunables; 2],
    /// 1 where the first player has the higher value, and -1 where it has the lower.
    signs: Vec<(&'static Tunable, f64)>,
}

impl Trial {
    pub fn draw(progress: &Progress, chosen: &[&'static Tunable], random: &mut Random) -> Self {
        let mut players = [progress.tunables(); 2];
        let mut signs = Vec::new();
        for &tunable in chosen {
            let sign = if random.random() { 1.0 } else { -1.0 };
            let shift = sign * f64::from(tunable.step);
            tunable.set(&mut players[0], (progress.value(tunable) + shift).round() as i32);
            tunable.set(&mut players[1], (progress.value(tunable) - shift).round() as i32);
            signs.push((tunable, sign));
        }
        Self { players, signs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::variant::Catalogue;
    use hensoku_engine::eval::AnyEvaluator;
    use rand::SeedableRng;

    #[test]
    fn noisy_games_lead_to_the_best_value_and_leave_an_idle_one_near_its_start() {
        let variant = Catalogue::default().load("chess", false).unwrap().into();
        let start = AnyEvaluator::with_weights(&variant, None).unwrap().tunables();
        let chosen = ["rfp_margin", "lmr_base"].map(|name| Tunable::named(name).unwrap());
        let best = start.rfp_margin + 3 * chosen[0].step;
        let elo =
            |tunables: Tunables| -4.0 * (f64::from(tunables.rfp_margin - best) / f64::from(chosen[0].step)).powi(2);

        let mut random = Random::seed_from_u64(1);
        let mut progress = Progress { start, sums: Sums::default() };
        for _ in 0..10_000 {
            let trial = Trial::draw(&progress, &chosen, &mut random);
            let odds = 10_f64.powf((elo(trial.players[0]) - elo(trial.players[1])) / 400.0);
            let lead: f64 = (0..2).map(|_| if random.random_bool(odds / (1.0 + odds)) { 1.0 } else { -1.0 }).sum();
            let sums = progress.sums_of(&trial, lead);
            progress.sums.add(&sums);
        }

        let [useful, idle] = &progress.rows()[..] else { panic!("two tunables were tried") };
        assert!((useful.value - best).abs() < chosen[0].step, "{}", useful.value);
        assert!(useful.elo > useful.margin);
        assert!((idle.value - idle.start).abs() < 2 * chosen[1].step, "{}", idle.value);
    }
}
