//! The network in floating point, and where each of its weights is kept.
//!
//! Neurons are grouped in tiles, each with a matrix of its own. A tile's matrix fits in the processor's cache where the
//! whole network's does not, so passes go tile by tile.

use super::floats::Row;
use super::targets::Curve;
use hensoku_engine::net::{Architecture, FEATURE_SCALE, Features, OUTPUT_SCALE, TERM_SCALE, TERMS, Weights};

/// The neurons in a tile.
pub const TILE: usize = Row::LENGTH;

/// The largest weights that the quantised arithmetic has room for.
const MAX_WEIGHT: f32 = 8.0;
pub const MAX_OUTPUT_WEIGHT: f32 = i8::MAX as f32 / OUTPUT_SCALE as f32;

/// By tile and row: each bucket's term weights, each bucket's output weights, and each feature's weights.
///
/// Only the first tile's term weights are used. A tile that the threat features do not reach lacks their rows.
pub type Matrix = Vec<Vec<Row>>;

pub struct Model {
    pub architecture: Architecture,
    pub features: Features,
    pub seats: usize,
    pub curve: Curve,
    /// For the position and for its mirror image, and for each seat, the row of each feature.
    pub perspectives: [Vec<Vec<u32>>; 2],
}

impl Model {
    pub fn new(features: Features, architecture: Architecture, curve: Curve) -> Self {
        let seats = features.layout.armies;
        let mut model = Self { architecture, features, seats, curve, perspectives: Default::default() };
        model.perspectives = [false, true].map(|is_mirrored| {
            let rows =
                |seat| model.features.seen_by(seat, is_mirrored).into_iter().map(|f| model.feature_row(f) as u32);
            (0..seats).map(|seat| rows(seat).collect()).collect()
        });
        model
    }

    pub fn tiles(&self) -> usize {
        self.architecture.width.div_ceil(TILE)
    }

    #[inline(always)]
    pub fn has_threats(&self, tile: usize) -> bool {
        tile * TILE < self.architecture.threat_width
    }

    #[inline(always)]
    pub fn term_row(&self, bucket: usize) -> usize {
        bucket
    }

    #[inline(always)]
    pub fn output_row(&self, bucket: usize, perspective: usize) -> usize {
        self.architecture.output_buckets + bucket * self.seats + perspective
    }

    pub fn feature_row(&self, feature: usize) -> usize {
        self.output_row(self.architecture.output_buckets, 0) + feature
    }

    pub fn features_in(&self, tile: usize) -> usize {
        if self.has_threats(tile) { self.features.layout.size() } else { self.features.first_threat() }
    }

    pub fn zeros(&self) -> Matrix {
        (0..self.tiles()).map(|tile| vec![Row::ZERO; self.feature_row(self.features_in(tile))]).collect()
    }

    /// `weights` have this model's features. They may be narrower, or have other buckets.
    pub fn dequantise(&self, weights: &Weights) -> Matrix {
        let buckets = self.architecture.output_buckets;
        let real = |numbers: &[i16], tile: usize, scale: i32| {
            let mut row = Row::ZERO;
            for (value, &number) in row.0.iter_mut().zip(numbers.iter().skip(tile * TILE)) {
                *value = f32::from(number) / scale as f32;
            }
            row
        };
        let mut matrix = self.zeros();
        for (tile, rows) in matrix.iter_mut().enumerate() {
            for feature in 0..self.features_in(tile) {
                rows[self.feature_row(feature)] = real(weights.feature_weights(feature), tile, FEATURE_SCALE);
            }
            for bucket in 0..buckets {
                let source = bucket * weights.header.architecture.output_buckets / buckets;
                rows[self.term_row(bucket)] = real(&weights.term_weights(source), tile, TERM_SCALE);
                for perspective in 0..self.seats {
                    let numbers = weights.output_weights(source, perspective);
                    rows[self.output_row(bucket, perspective)] = real(numbers, tile, OUTPUT_SCALE);
                }
            }
        }
        matrix
    }

    /// In the order of `Weights::numbers`.
    pub fn quantise(&self, matrix: &Matrix) -> Vec<i16> {
        let Architecture { width, output_buckets, .. } = self.architecture;
        let mut numbers = Vec::new();
        let mut add_row = |row: usize, length: usize, scale: i32, largest: f32| {
            let values = matrix.iter().flat_map(|rows| rows.get(row).unwrap_or(&Row::ZERO).0).take(length);
            numbers.extend(values.map(|value| (value.clamp(-largest, largest) * scale as f32).round() as i16));
        };
        for feature in 0..self.features.layout.size() {
            add_row(self.feature_row(feature), width, FEATURE_SCALE, MAX_WEIGHT);
        }
        for row in self.output_row(0, 0)..self.feature_row(0) {
            add_row(row, width, OUTPUT_SCALE, MAX_OUTPUT_WEIGHT);
        }
        for bucket in 0..output_buckets {
            add_row(self.term_row(bucket), TERMS, TERM_SCALE, MAX_WEIGHT);
        }
        numbers
    }
}
