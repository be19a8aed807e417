//! Inference: a network's weights, laid out for vector instructions, and the forward pass.

use super::accumulator::{AccumulatorCache, CACHE, orientation};
use super::architecture::MAX_THREAT_NEURONS;
use super::{
    EvalTerms, FEATURE_SCALE, FULL_PHASE, Features, Form, OUTPUT_SCALE, PSQT_VALUES, TERM_SCALE, TERMS, Weights,
};
use crate::cpu::{Block, screlu_dot};
use hensoku_core::board::{Army, Cell, MAX_CELLS};
use hensoku_core::cpu::{rarely, tuned};
use hensoku_core::position::Position;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A narrower accumulator is padded with zeros to so many blocks.
const MIN_BLOCKS: usize = 2;
const THREAT_BLOCKS: usize = MAX_THREAT_NEURONS / Block::LANES;

/// What the threat features add to each of two perspectives.
type ThreatSums = [[Block; THREAT_BLOCKS]; 2];

/// What follows from the number of men on the board.
#[derive(Clone, Copy)]
struct Stage {
    bucket: u16,
    phase: u16,
}

pub struct Network {
    form: Form,
    mirrors: bool,
    features: Features,
    /// Tells networks apart, since they share a thread's accumulators.
    serial: u64,
    /// An accumulator has so many blocks, and is worked on in tiles that fit in the registers.
    blocks: usize,
    tile_blocks: usize,
    /// For each orientation and feature, its row of weights. An empty cell has the last row, which is 0.
    rows: Vec<Vec<u32>>,
    row_count: usize,
    /// By tile and row.
    feature_weights: Vec<Block>,
    /// For each orientation.
    biases: Vec<Vec<Block>>,
    /// By threat feature and seat, so that one pass sums both perspectives.
    threat_weights: Vec<Block>,
    threat_blocks: usize,
    /// By bucket and perspective.
    output_weights: Vec<Block>,
    /// By bucket.
    term_weights: Vec<[i32; TERMS]>,
    stages: Box<[Stage; MAX_CELLS + 1]>,
}

/// So many blocks that begin with `values`, and go on with zeros.
fn padded(values: &[i16], blocks: usize) -> Vec<Block> {
    let mut padded: Vec<Block> = values.as_chunks().0.iter().copied().map(Block).collect();
    padded.resize(blocks, Block::ZERO);
    padded
}

impl Network {
    /// `weights` have the layout of `features`.
    pub fn new(features: Features, weights: &Weights) -> Self {
        static NETWORKS_MADE: AtomicU64 = AtomicU64::new(1);
        debug_assert_eq!(features.layout, weights.header.layout);
        let architecture = weights.header.architecture;
        let blocks = (architecture.width / Block::LANES).max(MIN_BLOCKS);
        let tile_blocks = [8, 4].into_iter().find(|&tile| blocks.is_multiple_of(tile)).unwrap_or(MIN_BLOCKS);
        let stage = |men: usize| Stage {
            bucket: features.output_bucket(men, architecture.output_buckets) as u16,
            phase: features.phase(men) as u16,
        };
        let mut network = Self {
            form: architecture.form,
            mirrors: architecture.mirrors,
            serial: NETWORKS_MADE.fetch_add(1, Relaxed),
            blocks,
            tile_blocks,
            rows: Vec::new(),
            row_count: features.first_threat() + 1,
            feature_weights: Vec::new(),
            biases: Vec::new(),
            threat_weights: Vec::new(),
            threat_blocks: 0,
            output_weights: Vec::new(),
            term_weights: Vec::new(),
            stages: Box::new(std::array::from_fn(stage)),
            features,
        };
        network.load_feature_weights(weights);
        network.load_threat_weights(weights);
        network.load_output_weights(weights);
        network
    }

    fn load_feature_weights(&mut self, weights: &Weights) {
        let empty_row = self.features.first_threat();
        let row = |feature: usize| padded(weights.feature_weights(feature), self.blocks);
        let mut rows: Vec<Vec<Block>> = (0..empty_row).map(row).collect();
        rows.push(padded(&[], self.blocks));
        for first in (0..self.blocks).step_by(self.tile_blocks) {
            self.feature_weights.extend(rows.iter().flat_map(|row| &row[first..][..self.tile_blocks]));
        }
        for seat in 0..self.features.layout.armies {
            for is_mirrored in [false, true] {
                let seen = self.features.seen_by(seat, is_mirrored);
                let mut indices: Vec<u32> = seen[..empty_row].iter().map(|&feature| feature as u32).collect();
                indices.resize(seen.len() + MAX_CELLS, empty_row as u32);
                self.rows.push(indices);
                self.biases.push(rows[seen[self.features.bias()]].clone());
            }
        }
    }

    fn load_threat_weights(&mut self, weights: &Weights) {
        let width = weights.header.architecture.threat_width;
        let threats = self.features.first_threat()..self.features.layout.size();
        let of_threat = |feature: usize| &weights.feature_weights(feature)[..width];
        if threats.clone().flat_map(of_threat).all(|&weight| weight == 0) {
            return;
        }
        self.threat_blocks = (width / Block::LANES).max(MIN_BLOCKS);
        let perspectives = [0, 1].map(|seat| self.features.seen_by(seat, false));
        for threat in threats {
            for seen in &perspectives {
                self.threat_weights.extend(padded(of_threat(seen[threat]), self.threat_blocks));
            }
        }
    }

    fn load_output_weights(&mut self, weights: &Weights) {
        for bucket in 0..weights.header.architecture.output_buckets {
            for perspective in 0..self.features.layout.armies {
                let mut row = padded(weights.output_weights(bucket, perspective), self.blocks);
                row[0].0[..PSQT_VALUES].fill(0);
                self.output_weights.extend(row);
            }
            self.term_weights.push(weights.term_weights(bucket).map(i32::from));
        }
    }

    #[inline(always)]
    pub fn is_standalone(&self) -> bool {
        self.form == Form::Standalone
    }

    /// Whether threat features have to be worked out for it.
    #[inline(always)]
    pub fn has_threats(&self) -> bool {
        self.threat_blocks > 0
    }

    /// Centipawns for a seat, from a network that needs no derived evaluation.
    pub fn evaluate_alone<const W: usize>(&self, pos: &Position<W>, viewer: Army) -> i32 {
        tuned(
            #[inline(always)]
            || {
                let phase = self.stages[pos.occupied().count() as usize].phase;
                self.evaluate(pos, viewer, &EvalTerms::new(0, phase.into(), []), &[])
            },
        )
    }

    /// A seat's derived evaluation, corrected.
    #[inline(always)]
    pub fn evaluate<const W: usize>(
        &self,
        pos: &Position<W>,
        viewer: Army,
        appraisal: &EvalTerms,
        threats: &[u16],
    ) -> i32 {
        let bucket = usize::from(self.stages[pos.occupied().count() as usize].bucket);
        let mut reweighed = 0_i32;
        for (weight, term) in self.term_weights[bucket].iter().zip(appraisal.terms) {
            reweighed = reweighed.wrapping_add(weight.wrapping_mul(term));
        }
        let derived = appraisal.whole() + reweighed / TERM_SCALE;
        if self.form == Form::Terms {
            return derived;
        }
        let query = Query { pos, viewer, bucket, phase: appraisal.phase, threats };
        derived + CACHE.with_borrow_mut(|cache| self.forward(cache, &query))
    }

    fn forward<const W: usize>(&self, cache: &mut AccumulatorCache, query: &Query<W>) -> i32 {
        if rarely(cache.network != self.serial) {
            cache.refresh(self.serial, &self.biases);
        }
        tuned(
            #[inline(always)]
            || {
                cache.state_features.clear();
                self.features.each_of_state(query.pos, |feature| cache.state_features.push(feature));
                let threats = match self.threat_blocks {
                    0 => [[Block::ZERO; THREAT_BLOCKS]; 2],
                    MIN_BLOCKS => self.sum_threats::<MIN_BLOCKS>(query.threats),
                    _ => self.sum_threats::<THREAT_BLOCKS>(query.threats),
                };
                // With its size known, a tile stays in registers.
                match self.tile_blocks {
                    8 => self.forward_in_tiles::<W, 8>(cache, query, &threats),
                    4 => self.forward_in_tiles::<W, 4>(cache, query, &threats),
                    _ => self.forward_in_tiles::<W, MIN_BLOCKS>(cache, query, &threats),
                }
            },
        )
    }

    #[inline(always)]
    fn sum_threats<const N: usize>(&self, threats: &[u16]) -> ThreatSums {
        let weights = self.threat_weights.as_chunks::<N>().0.as_chunks::<2>().0;
        let mut sums = [[Block::ZERO; THREAT_BLOCKS]; 2];
        for &threat in threats {
            let [white, black] = &weights[usize::from(threat)];
            add(&mut sums[0], white);
            add(&mut sums[1], black);
        }
        sums
    }

    #[inline(always)]
    fn forward_in_tiles<const W: usize, const N: usize>(
        &self,
        cache: &mut AccumulatorCache,
        query: &Query<W>,
        threats: &ThreatSums,
    ) -> i32 {
        let pos = query.pos;
        // Only the larger board classes have more than two seats.
        let seats = if W == 1 { 2 } else { self.features.layout.armies };
        let mut psqt = 0;
        let mut output = 0_i32;
        for seat in 0..seats {
            let is_mirrored = self.mirrors && self.features.king_wing(pos, Army(seat as u8)) == Some(true);
            let rows = &self.rows[orientation(seat, is_mirrored)][..];
            let accumulator = &mut cache.accumulators[orientation(seat, is_mirrored)];
            let changes = accumulator.changes(pos);
            let perspective = (seat + seats - query.viewer.index()) % seats;
            let output_weights = &self.output_weights[(query.bucket * seats + perspective) * self.blocks..];

            for (tile, kept) in accumulator.values.as_chunks_mut::<N>().0.iter_mut().enumerate() {
                let weights = &self.feature_weights.as_chunks::<N>().0[tile * self.row_count..];
                let mut values = *kept;
                for (word, mut changed) in changes.into_iter().enumerate() {
                    while changed != 0 {
                        let bit = changed.trailing_zeros() as usize % 64;
                        let cell = (64 * word + bit) as Cell;
                        let removed = self.features.of_man(accumulator.board[word][bit], cell);
                        let added = self.features.of_man(pos.mailbox()[word][bit], cell);
                        add(&mut values, &weights[rows[added] as usize]);
                        subtract(&mut values, &weights[rows[removed] as usize]);
                        changed &= changed - 1;
                    }
                }
                *kept = values;

                for &feature in &cache.state_features {
                    add(&mut values, &weights[rows[feature] as usize]);
                }
                if tile == 0 {
                    add(&mut values, &threats[seat % 2]);
                    let middlegame = i32::from(values[0].0[0]) * query.phase;
                    let ending = i32::from(values[0].0[1]) * (FULL_PHASE - query.phase);
                    psqt += self.features.stakes[perspective] * (middlegame + ending);
                }
                let output_weights = &output_weights.as_chunks::<N>().0[tile];
                output = output.wrapping_add(screlu_dot(&values, output_weights, FEATURE_SCALE as i16));
            }
            accumulator.board[..W].copy_from_slice(pos.mailbox());
        }
        psqt / (2 * FULL_PHASE) + output / (FEATURE_SCALE * OUTPUT_SCALE)
    }
}

/// A position to evaluate, with what has been worked out about it.
struct Query<'a, const W: usize> {
    pos: &'a Position<W>,
    viewer: Army,
    bucket: usize,
    phase: i32,
    threats: &'a [u16],
}

/// As far as both reach.
#[inline(always)]
fn add<const N: usize, const M: usize>(values: &mut [Block; N], weights: &[Block; M]) {
    for block in 0..N.min(M) {
        values[block] = values[block] + weights[block];
    }
}

#[inline(always)]
fn subtract<const N: usize>(values: &mut [Block; N], weights: &[Block; N]) {
    for block in 0..N {
        values[block] = values[block] - weights[block];
    }
}
