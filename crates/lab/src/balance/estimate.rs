//! Figures with their 95% intervals. A game is one observation, however many positions it has.

use crate::statistics::{MIN_OBSERVATIONS, Z_95};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// `None` while the games are too few to tell.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    pub(super) fn with_variance(mean: f64, variance: f64) -> Self {
        let margin = Z_95 * variance.max(0.0).sqrt();
        Self { mean, interval: Some([mean - margin, mean + margin]) }
    }

    /// The mean of numbers from 0 to 1, by Agresti and Coull's method: the interval is that of the same games with
    /// about two more at each extreme, so a clean sweep has one too.
    pub(super) fn of_shares(shares: impl Iterator<Item = f64>) -> Self {
        let shares: Vec<f64> = shares.collect();
        let sum: f64 = shares.iter().sum();
        let imagined = Z_95.powi(2) / 2.0;
        let count = shares.len() as f64 + 2.0 * imagined;

        let centre = (sum + imagined) / count;
        let squares: f64 = shares.iter().map(|share| (share - centre).powi(2)).sum();
        let imagined_squares = imagined * (centre.powi(2) + (1.0 - centre).powi(2));
        let interval = Self::with_variance(centre, (squares + imagined_squares) / count.powi(2)).interval;
        Self { mean: sum / shares.len() as f64, interval: interval.map(|ends| ends.map(|end| end.clamp(0.0, 1.0))) }
    }

    /// How often something happened.
    pub(super) fn of_frequency(happened: impl Iterator<Item = bool>) -> Self {
        Self::of_shares(happened.map(f64::from))
    }

    /// The mean of counts, of which each game has any number.
    pub(super) fn of_tallies(games: impl Iterator<Item = Tally>) -> Self {
        let games: Vec<Tally> = games.collect();
        let count = games.iter().map(|game| game.count).sum::<usize>().max(1) as f64;
        let mean = games.iter().map(|game| game.sum).sum::<usize>() as f64 / count;
        if games.len() < MIN_OBSERVATIONS {
            return Self { mean, interval: None };
        }

        let squares: f64 = games.iter().map(|game| (game.sum as f64 - game.count as f64 * mean).powi(2)).sum();
        let bessel = games.len() as f64 / (games.len() - 1) as f64;
        Self::with_variance(mean, bessel * squares / count.powi(2))
    }

    /// Whether the whole interval lies above a value.
    pub fn is_above(&self, value: f64) -> bool {
        self.interval.is_some_and(|[low, _]| low > value)
    }

    pub fn is_below(&self, value: f64) -> bool {
        self.interval.is_some_and(|[_, high]| high < value)
    }
}

/// Some counts from one game: their sum, and how many they are.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub sum: usize,
    pub count: usize,
}
