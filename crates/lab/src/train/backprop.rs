//! The forward and backward passes, over a few samples at a time.

use super::floats::{Row, sum_rows};
use super::model::{Matrix, Model, TILE};
use super::samples::{Sample, Samples};
use hensoku_core::cpu::tuned;
use hensoku_engine::cpu::prefetch;
use hensoku_engine::net::{FEATURE_SCALE, FULL_PHASE, PSQT_VALUES, TERMS};

/// An output of 1, in centipawns.
pub const UNIT: f32 = FEATURE_SCALE as f32;

/// The samples that go through a tile together. They share many features, so most rows are in the cache already.
pub const GROUP: usize = 256;

/// How many samples ahead memory is fetched. Shuffled samples lie all over it.
const LOOKAHEAD: usize = 6;
const FEATURES_IN_CACHE_LINE: usize = 16;

/// A sample, and the buffer that has its features.
pub type Pick<'a> = (&'a Samples, &'a Sample);

/// One sample as one seat sees it.
struct Perspective {
    sample: usize,
    /// Bounds in `Pass::rows`.
    first: usize,
    first_threat: usize,
    end: usize,
    output_row: usize,
    /// What its two PSQT values count for.
    psqt_weights: [f32; PSQT_VALUES],
}

/// One thread's room for passes.
#[derive(Default)]
pub struct Pass {
    perspectives: Vec<Perspective>,
    /// The rows of all their active features.
    rows: Vec<u32>,
    /// By tile and perspective.
    accumulators: Vec<Row>,
    /// For each sample, what the neurons in each place of a tile add to its output.
    partial_outputs: Vec<Row>,
    /// For each sample, in centipawns.
    evaluations: Vec<f32>,
}

impl Pass {
    /// Centipawns for each sample.
    pub fn evaluate(&mut self, model: &Model, weights: &Matrix, picks: &[Pick]) -> &[f32] {
        tuned(
            #[inline(always)]
            || {
                self.gather(model, picks);
                self.forward(model, weights, picks);
            },
        );
        &self.evaluations
    }

    /// Adds the gradient of the samples' summed cross-entropy, divided by the logits in a `UNIT`.
    /// With another curve the same errors belong to another convex loss, which is also least at the mean target.
    pub fn add_gradient(&mut self, model: &Model, weights: &Matrix, picks: &[Pick], gradient: &mut Matrix) {
        for group in picks.chunks(GROUP) {
            self.evaluate(model, weights, group);
            tuned(
                #[inline(always)]
                || self.backward(model, weights, group, gradient),
            );
        }
    }

    #[inline(always)]
    fn gather(&mut self, model: &Model, picks: &[Pick]) {
        self.perspectives.clear();
        self.rows.clear();
        for (index, &(buffer, sample)) in picks.iter().enumerate() {
            if let Some((_, later)) = picks.get(index + 2 * LOOKAHEAD) {
                prefetch(*later);
            }
            if let Some((buffer, later)) = picks.get(index + LOOKAHEAD) {
                let features = buffer.features_of(later);
                features.iter().step_by(FEATURES_IN_CACHE_LINE).chain(features.last()).for_each(prefetch);
            }
            let middlegame = sample.appraisal.phase as f32 / FULL_PHASE as f32;
            for perspective in 0..model.seats {
                let seat = (sample.viewer.index() + perspective) % model.seats;
                let rows = &model.perspectives[usize::from(sample.is_mirrored[seat])][seat];
                let first = self.rows.len();
                self.rows.extend(buffer.features_of(sample).iter().map(|&feature| rows[feature as usize]));
                let psqt_share = model.features.psqt_shares[perspective] as f32 / 2.0;
                self.perspectives.push(Perspective {
                    sample: index,
                    first,
                    first_threat: first + usize::from(sample.plain_features),
                    end: self.rows.len(),
                    output_row: model.output_row(sample.bucket.into(), perspective),
                    psqt_weights: [psqt_share * middlegame, psqt_share * (1.0 - middlegame)],
                });
            }
        }
    }

    #[inline(always)]
    fn forward(&mut self, model: &Model, weights: &Matrix, picks: &[Pick]) {
        self.accumulators.clear();
        self.partial_outputs.clear();
        self.partial_outputs.resize(picks.len(), Row::ZERO);
        for (tile, weights) in weights.iter().enumerate() {
            for perspective in &self.perspectives {
                let accumulator = sum_rows(weights, perspective.active_rows(&self.rows, model.has_threats(tile)));
                self.accumulators.push(accumulator);
                let output_weights = &weights[perspective.output_row].0;
                let mut outputs = Row::ZERO;
                for (neuron, output) in outputs.0.iter_mut().enumerate() {
                    *output = clip(accumulator.0[neuron]).powi(2) * output_weights[neuron] * is_neuron(tile)[neuron];
                }
                self.partial_outputs[perspective.sample].add(&outputs);
            }
        }

        self.evaluations.clear();
        for (&(_, sample), partial) in picks.iter().zip(&self.partial_outputs) {
            let term_weights = &weights[0][model.term_row(sample.bucket.into())].0;
            let terms = sample.appraisal.terms;
            let reweighed: f32 = (0..TERMS).map(|term| term_weights[term] * terms[term] as f32).sum();
            self.evaluations.push(sample.appraisal.whole() as f32 + reweighed + UNIT * partial.0.iter().sum::<f32>());
        }
        // The first tile's accumulators come first.
        for (perspective, accumulator) in self.perspectives.iter().zip(&self.accumulators) {
            let [middlegame, ending] = perspective.psqt_weights;
            self.evaluations[perspective.sample] += UNIT * (middlegame * accumulator.0[0] + ending * accumulator.0[1]);
        }
    }

    #[inline(always)]
    fn backward(&self, model: &Model, weights: &Matrix, picks: &[Pick], gradient: &mut Matrix) {
        let mut errors = [0.0; GROUP];
        for (index, &(_, sample)) in picks.iter().enumerate() {
            errors[index] = model.curve.share(self.evaluations[index]) - sample.target;
            let slopes = &mut gradient[0][model.term_row(sample.bucket.into())].0;
            for (slope, term) in slopes.iter_mut().zip(sample.appraisal.terms) {
                *slope += errors[index] * term as f32 / UNIT;
            }
        }

        let accumulators = self.accumulators.chunks(self.perspectives.len());
        for (tile, (gradient, accumulators)) in gradient.iter_mut().zip(accumulators).enumerate() {
            for (perspective, accumulator) in self.perspectives.iter().zip(accumulators) {
                let error = errors[perspective.sample];
                let output_weights = &weights[tile][perspective.output_row].0;
                let mut by_output_weight = Row::ZERO;
                let mut by_accumulator = Row::ZERO;
                for (neuron, &value) in accumulator.0.iter().enumerate() {
                    let slope = error * clip(value) * is_neuron(tile)[neuron];
                    by_output_weight.0[neuron] = slope * clip(value);
                    by_accumulator.0[neuron] = if value < 1.0 { 2.0 * slope * output_weights[neuron] } else { 0.0 };
                }
                if tile == 0 {
                    by_accumulator.0[..PSQT_VALUES].copy_from_slice(&perspective.psqt_weights.map(|part| part * error));
                }
                gradient[perspective.output_row].add(&by_output_weight);
                for &row in perspective.active_rows(&self.rows, model.has_threats(tile)) {
                    gradient[row as usize].add(&by_accumulator);
                }
            }
        }
    }
}

impl Perspective {
    #[inline(always)]
    fn active_rows<'a>(&self, rows: &'a [u32], with_threats: bool) -> &'a [u32] {
        &rows[self.first..if with_threats { self.end } else { self.first_threat }]
    }
}

#[inline(always)]
fn clip(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

/// 0 for the PSQT's places in a tile, and 1 for the others. A factor keeps the loops free of branches.
#[inline(always)]
fn is_neuron(tile: usize) -> &'static [f32; TILE] {
    const FIRST_TILE: [f32; TILE] = {
        let mut factors = [1.0; TILE];
        let mut place = 0;
        while place < PSQT_VALUES {
            factors[place] = 0.0;
            place += 1;
        }
        factors
    };
    if tile == 0 { &FIRST_TILE } else { &[1.0; TILE] }
}
