//! Weights that are shared while training. Games are few for so many weights, and a shared one learns from many.
//!
//! A man on a cell is trained as the sum of three rows: one for its piece, one for its piece on that rank, and its own.
//! A threat feature shares a row with the same threat on other kinds, and the output buckets share theirs.

use super::floats::Row;
use super::model::Model;
use arrayvec::ArrayVec;
use hensoku_engine::net::Feature;
use std::collections::HashMap;

/// How hard a row is pulled back to where it began, against the summed loss of all samples.
///
/// This is a Gaussian prior: the narrower a row's use, the less it is believed to differ from the rows that it shares.
#[derive(Clone, Copy)]
pub struct Prior {
    pub psqt: f32,
    pub neurons: f32,
}

const CELL: Prior = Prior { psqt: 450.0, neurons: 450.0 };
const RANK: Prior = Prior { psqt: 150.0, neurons: 150.0 };
const PIECE: Prior = Prior { psqt: 8.0, neurons: 30.0 };
const STATE: Prior = Prior { psqt: 8.0, neurons: 30.0 };
const THREAT: Prior = Prior { psqt: 45.0, neurons: 90.0 };
const OUTPUT: Prior = Prior { psqt: 10.0, neurons: 10.0 };
const BUCKET: Prior = Prior { psqt: 300.0, neurons: 300.0 };

#[derive(PartialEq, Eq, Hash)]
enum Factor {
    Terms,
    Output { perspective: usize },
    Piece { plane: usize, army: usize },
    Rank { plane: usize, army: usize, rank: usize },
    Threat { mark: usize, army: usize },
}

/// One tile's rows: those of the model, and then the shared ones.
pub struct Factoriser {
    /// For each row of the model, the shared rows that are added to it.
    pub shared: Vec<ArrayVec<usize, 2>>,
    /// For every row.
    pub priors: Vec<Prior>,
}

impl Factoriser {
    pub fn new(model: &Model, tile: usize) -> Self {
        let features = &model.features;
        let buckets = model.architecture.output_buckets;
        let mut rows: Vec<(Prior, Vec<(Factor, Prior)>)> = Vec::new();
        rows.extend((0..buckets).map(|_| (BUCKET, vec![(Factor::Terms, OUTPUT)])));
        for perspective in (0..buckets).flat_map(|_| 0..model.seats) {
            rows.push((BUCKET, vec![(Factor::Output { perspective }, OUTPUT)]));
        }
        for feature in features.layout.all().take(model.features_in(tile)) {
            rows.push(match feature {
                Feature::Placed { plane, army, place } => {
                    let piece = Factor::Piece { plane: features.base_planes[plane], army };
                    let rank = Factor::Rank { plane, army, rank: features.rows[place] };
                    (CELL, vec![(piece, PIECE), (rank, RANK)])
                }
                Feature::Mark { mark, army } => match features.base_threat_mark(mark) {
                    Some(mark) => (THREAT, vec![(Factor::Threat { mark, army }, THREAT)]),
                    None => (STATE, Vec::new()),
                },
            });
        }

        let mut priors: Vec<Prior> = rows.iter().map(|&(prior, _)| prior).collect();
        let mut places = HashMap::new();
        let mut place_of = |(factor, prior): (Factor, Prior)| {
            *places.entry(factor).or_insert_with(|| {
                priors.push(prior);
                priors.len() - 1
            })
        };
        let shared = rows.into_iter().map(|(_, factors)| factors.into_iter().map(&mut place_of).collect()).collect();
        Self { shared, priors }
    }

    /// The model's rows, with the shared ones added in.
    #[inline(always)]
    pub fn fold(&self, parameters: &[Row], weights: &mut [Row]) {
        for ((sum, own), shared) in weights.iter_mut().zip(parameters).zip(&self.shared) {
            *sum = *own;
            for &row in shared {
                sum.add(&parameters[row]);
            }
        }
    }

    /// Gives each shared row the gradients of the rows that use it.
    #[inline(always)]
    pub fn spread(&self, gradient: &mut [Row]) {
        gradient[self.shared.len()..].fill(Row::ZERO);
        for (row, shared) in self.shared.iter().enumerate() {
            let own = gradient[row];
            for &row in shared {
                gradient[row].add(&own);
            }
        }
    }
}
