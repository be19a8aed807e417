//! Conditional logistic regression: each side's share of the point is the softmax of a weighted sum of its features.
//!
//! The positions of a game have one result between them. So each game has the same weight, and the covariance is the
//! cluster-robust "sandwich", which goes by how whole games scatter.

use super::estimate::Estimate;
use crate::statistics::Z_95;

/// A weak normal prior on each weight, in logits. It keeps finite the worth of a man whose owner has always won.
const PRIOR_VARIANCE: f64 = 25.0;
const MAX_ITERATIONS: usize = 100;
/// A longer step of Newton's method can overshoot.
const MAX_STEP: f64 = 1.0;
const TOLERANCE: f64 = 1e-6;

type Matrix = Vec<Vec<f64>>;

/// One game.
pub(super) struct Cluster {
    /// By side.
    pub shares: Vec<f64>,
    /// By position, side and feature.
    pub rows: Vec<Vec<Vec<i16>>>,
}

pub(super) struct Fit {
    weights: Vec<f64>,
    covariance: Matrix,
}

impl Fit {
    pub fn of(clusters: &[Cluster], features: usize) -> Self {
        let mut weights = vec![0.0; features];
        let mut slopes = Slopes::at(&weights, clusters);
        for _ in 0..MAX_ITERATIONS {
            let step = times(&inverse(&slopes.information), &slopes.gradient);
            let longest = step.iter().map(|change| change.abs()).fold(0.0, f64::max);
            if longest < TOLERANCE {
                break;
            }
            add_scaled(&mut weights, &step, (MAX_STEP / longest).min(1.0));
            slopes = Slopes::at(&weights, clusters);
        }

        let bread = inverse(&slopes.information);
        let covariance = bread.iter().map(|row| times(&bread, &times(&slopes.scatter, row))).collect();
        Self { weights, covariance }
    }

    /// One weight, in another unit.
    pub fn scaled(&self, feature: usize, factor: f64) -> Estimate {
        Estimate::with_variance(factor * self.weights[feature], factor.powi(2) * self.covariance[feature][feature])
    }

    /// One weight over the size of another, with Fieller's interval. The other's own interval must not hold 0.
    pub fn ratio(&self, feature: usize, unit: usize) -> Estimate {
        let weight = self.weights[feature];
        let size = self.weights[unit].abs();
        let spread = |a: usize, b: usize| Z_95.powi(2) * self.covariance[a][b];

        // The ends are the ratios r at which weight - r * size is just significant: a r² - 2 b r + c = 0.
        let a = size.powi(2) - spread(unit, unit);
        let b = weight * size - self.weights[unit].signum() * spread(feature, unit);
        let c = weight.powi(2) - spread(feature, feature);
        let root = (b.powi(2) - a * c).max(0.0).sqrt();
        Estimate { mean: weight / size, interval: Some([(b - root) / a, (b + root) / a]) }
    }
}

/// The derivatives of the log posterior at some weights.
struct Slopes {
    gradient: Vec<f64>,
    /// The Hessian, negated.
    information: Matrix,
    /// The sum of the outer squares of each game's gradient.
    scatter: Matrix,
}

impl Slopes {
    fn at(weights: &[f64], clusters: &[Cluster]) -> Self {
        let mut slopes = Self {
            gradient: weights.iter().map(|weight| -weight / PRIOR_VARIANCE).collect(),
            information: diagonal(weights.len(), 1.0 / PRIOR_VARIANCE),
            scatter: diagonal(weights.len(), 1.0 / PRIOR_VARIANCE),
        };
        for cluster in clusters {
            slopes.add(weights, cluster);
        }
        slopes
    }

    fn add(&mut self, weights: &[f64], cluster: &Cluster) {
        let row_weight = 1.0 / cluster.rows.len() as f64;
        let mut gradient = vec![0.0; weights.len()];
        for row in &cluster.rows {
            let mut sides: Matrix = row.iter().map(|side| side.iter().copied().map(f64::from).collect()).collect();
            let expected = softmax(&times(&sides, weights));

            let mut mean = vec![0.0; weights.len()];
            for (features, &share) in sides.iter().zip(&expected) {
                add_scaled(&mut mean, features, share);
            }
            for (side, features) in sides.iter_mut().enumerate() {
                add_scaled(features, &mean, -1.0);
                add_scaled(&mut gradient, features, row_weight * cluster.shares[side]);
                add_outer_square(&mut self.information, features, row_weight * expected[side]);
            }
        }
        add_scaled(&mut self.gradient, &gradient, 1.0);
        add_outer_square(&mut self.scatter, &gradient, 1.0);
    }
}

fn softmax(logits: &[f64]) -> Vec<f64> {
    let highest = logits.iter().copied().fold(f64::MIN, f64::max);
    let odds = logits.iter().map(|logit| (logit - highest).exp());
    let total: f64 = odds.clone().sum();
    odds.map(|odds| odds / total).collect()
}

fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|column| if row == column { value } else { 0.0 }).collect()).collect()
}

fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum()).collect()
}

fn add_scaled(sum: &mut [f64], vector: &[f64], factor: f64) {
    for (sum, value) in sum.iter_mut().zip(vector) {
        *sum += factor * value;
    }
}

fn add_outer_square(sum: &mut Matrix, vector: &[f64], factor: f64) {
    for (row, value) in sum.iter_mut().zip(vector) {
        add_scaled(row, vector, factor * value);
    }
}

/// By Gauss-Jordan elimination. The prior makes the matrix positive definite, so no pivot has to be sought.
fn inverse(matrix: &Matrix) -> Matrix {
    let size = matrix.len();
    let mut rows: Matrix =
        matrix.iter().zip(diagonal(size, 1.0)).map(|(row, unit)| [&row[..], &unit].concat()).collect();
    for pivot in 0..size {
        let pivot_row: Vec<f64> = rows[pivot].iter().map(|value| value / rows[pivot][pivot]).collect();
        for row in &mut rows {
            let factor = -row[pivot];
            add_scaled(row, &pivot_row, factor);
        }
        rows[pivot] = pivot_row;
    }
    rows.into_iter().map(|mut row| row.split_off(size)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::Random;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    const TRUE_WEIGHTS: [f64; 2] = [0.5, 1.5];

    /// A game of three sides in which one position stands for five, as in a real one.
    fn invented_game(random: &mut Random) -> Cluster {
        let row: Vec<Vec<i16>> =
            (0..3).map(|_| vec![random.random_range(-2..=2), random.random_range(0..=1)]).collect();
        let odds = |side: usize| (0..2).map(|at| TRUE_WEIGHTS[at] * f64::from(row[side][at])).sum::<f64>().exp();
        let winner = *[0, 1, 2].choose_weighted(random, |&side| odds(side)).unwrap();
        Cluster { shares: (0..3).map(|side| f64::from(side == winner)).collect(), rows: vec![row; 5] }
    }

    #[test]
    fn the_intervals_hold_the_truth_nineteen_times_in_twenty() {
        let random = &mut Random::seed_from_u64(1);
        let holds =
            |estimate: Estimate, truth: f64| usize::from(!estimate.is_above(truth) && !estimate.is_below(truth));
        let mut weight_hits = 0;
        let mut ratio_hits = 0;
        for _ in 0..200 {
            let games: Vec<Cluster> = (0..200).map(|_| invented_game(random)).collect();
            let fit = Fit::of(&games, 2);
            weight_hits += holds(fit.scaled(1, 2.0), 3.0);
            ratio_hits += holds(fit.ratio(1, 0), 3.0);
        }
        assert!([weight_hits, ratio_hits].iter().all(|hits| (180..199).contains(hits)), "{weight_hits} {ratio_hits}");
    }
}
