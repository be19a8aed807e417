//! A network that is ready for inference: its weights, laid out for vector instructions.

mod accumulator;
mod forward;

use super::architecture::MAX_THREAT_NEURONS;
use super::threat_types::is_detail;
use super::{Features, Form, PSQT_VALUES, TERMS, Weights};
use crate::cpu::{AlignedBlocks, Block};
use hensoku_core::board::MAX_CELLS;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The sizes of a tile, in blocks. An accumulator that is narrower than a small tile is padded with zeros.
const LARGE_TILE: usize = 8;
const MEDIUM_TILE: usize = 4;
const SMALL_TILE: usize = 2;

const MAX_THREAT_BLOCKS: usize = MAX_THREAT_NEURONS / Block::LANES;

/// What follows from the number of men on the board.
#[derive(Clone, Copy)]
struct Stage {
    output_bucket: u16,
    phase: u16,
}

pub struct Network {
    form: Form,
    mirrors: bool,
    knows_placing: bool,
    features: Features,
    /// Tells networks apart, since they share a thread's accumulators. It is never 0.
    id: u64,

    /// An accumulator has so many blocks, and is worked on in tiles that fit in the registers.
    blocks: usize,
    tile_blocks: usize,
    /// For each orientation and feature, its row of `feature_weights`. An empty cell has the last row, which is 0.
    feature_rows: Vec<Vec<u32>>,
    row_count: usize,
    /// By tile and row.
    feature_weights: AlignedBlocks,
    /// For each orientation.
    biases: Vec<Vec<Block>>,

    /// By threat feature, as White sees it. Black sees the same mark of the other army, which is the row beside it.
    threat_weights: AlignedBlocks,
    threat_blocks: usize,
    has_details: bool,

    /// By bucket and perspective.
    output_weights: Vec<Block>,
    /// By bucket.
    term_weights: Vec<[i32; TERMS]>,
    /// By the number of men on the board.
    stages: Box<[Stage; MAX_CELLS + 1]>,
}

impl Network {
    /// `weights` have the layout of `features`.
    pub fn new(features: Features, weights: &Weights) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        debug_assert_eq!(features.layout, weights.header.layout);

        let architecture = weights.header.architecture;
        let blocks = blocks_for(architecture.width);
        let stage = |men: usize| Stage {
            output_bucket: features.output_bucket(men, architecture.output_buckets) as u16,
            phase: features.phase(men) as u16,
        };
        let is_learnt = |feature: usize| weights.feature_weights(feature).iter().any(|&weight| weight != 0);
        let mut network = Self {
            form: architecture.form,
            mirrors: architecture.mirrors,
            knows_placing: features.placing().is_some_and(is_learnt),
            id: NEXT_ID.fetch_add(1, Relaxed),
            blocks,
            tile_blocks: largest_tile(blocks),
            feature_rows: Vec::new(),
            row_count: features.first_threat() + 1,
            feature_weights: AlignedBlocks::default(),
            biases: Vec::new(),
            threat_weights: AlignedBlocks::default(),
            threat_blocks: 0,
            has_details: false,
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

    /// Whether it has been trained on positions in which men are still being placed.
    #[inline(always)]
    pub fn knows_placing(&self) -> bool {
        self.knows_placing
    }

    fn load_feature_weights(&mut self, weights: &Weights) {
        let empty_row = self.features.first_threat();
        let row = |feature: usize| padded(weights.feature_weights(feature), self.blocks);
        let mut rows: Vec<Vec<Block>> = (0..empty_row).map(row).collect();
        rows.push(vec![Block::ZERO; self.blocks]);

        let mut blocks = Vec::new();
        for first_block in (0..self.blocks).step_by(self.tile_blocks) {
            for row in &rows {
                blocks.extend_from_slice(&row[first_block..][..self.tile_blocks]);
            }
        }
        self.feature_weights = AlignedBlocks::new(&blocks);

        // In the order of `accumulator::orientation`.
        for seat in 0..self.features.layout.armies {
            for is_mirrored in [false, true] {
                let seen = self.features.seen_by(seat, is_mirrored);
                let mut feature_rows: Vec<u32> = seen[..empty_row].iter().map(|&feature| feature as u32).collect();
                feature_rows.resize(seen.len() + MAX_CELLS, empty_row as u32);
                self.feature_rows.push(feature_rows);
                self.biases.push(rows[seen[self.features.bias()]].clone());
            }
        }
    }

    /// Loads nothing if all the threat weights are 0.
    fn load_threat_weights(&mut self, weights: &Weights) {
        let width = weights.header.architecture.threat_width;
        let threats = self.features.first_threat()..self.features.layout.size();
        let row = |feature: usize| &weights.feature_weights(feature)[..width];
        let is_used = |&feature: &usize| row(feature).iter().any(|&weight| weight != 0);
        let used: Vec<usize> = threats.clone().filter(is_used).collect();
        if used.is_empty() {
            return;
        }

        self.has_details = used.iter().any(|feature| is_detail(feature - threats.start));
        self.threat_blocks = blocks_for(width);
        let blocks: Vec<Block> = threats.flat_map(|threat| padded(row(threat), self.threat_blocks)).collect();
        self.threat_weights = AlignedBlocks::new(&blocks);
    }

    fn load_output_weights(&mut self, weights: &Weights) {
        for bucket in 0..weights.header.architecture.output_buckets {
            for perspective in 0..self.features.layout.armies {
                let mut row = padded(weights.output_weights(bucket, perspective), self.blocks);
                // The PSQT values go straight to the output, and not through the activation.
                row[0].0[..PSQT_VALUES].fill(0);
                self.output_weights.extend(row);
            }
            self.term_weights.push(weights.term_weights(bucket).map(i32::from));
        }
    }

    #[inline]
    pub fn is_standalone(&self) -> bool {
        self.form == Form::Standalone
    }

    /// Whether threat features have to be worked out for this network.
    #[inline]
    pub fn has_threats(&self) -> bool {
        self.threat_blocks > 0
    }

    /// The same for the finer ones.
    #[inline]
    pub fn has_details(&self) -> bool {
        self.has_details
    }
}

fn blocks_for(neurons: usize) -> usize {
    (neurons / Block::LANES).max(SMALL_TILE)
}

fn largest_tile(blocks: usize) -> usize {
    [LARGE_TILE, MEDIUM_TILE].into_iter().find(|&tile| blocks.is_multiple_of(tile)).unwrap_or(SMALL_TILE)
}

/// So many blocks that begin with `values`, and go on with zeros.
fn padded(values: &[i16], blocks: usize) -> Vec<Block> {
    let (whole_blocks, rest) = values.as_chunks();
    debug_assert!(rest.is_empty());
    let mut padded: Vec<Block> = whole_blocks.iter().copied().map(Block).collect();
    padded.resize(blocks, Block::ZERO);
    padded
}
