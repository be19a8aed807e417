//! Trains a network on a data set: epochs of shuffled batches, under a falling learning rate.
//!
//! The data streams from disk in superbatches. Each is some random blocks, replayed and shuffled in memory.

use super::backprop::{GROUP, Pass, Pick};
use super::data::{BlockIndex, DataSet};
use super::floats::Row;
use super::model::Matrix;
use super::optimiser::{Optimiser, Update};
use super::samples::{Sampler, Samples};
use super::{TrainError, random_for};
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;

const BATCH: usize = 4096;
/// The peak of the learning rate. More data means more steps, so from so many positions on it falls with their root.
const FIRST_LEARNING_RATE: f32 = 0.004;
const MIN_LEARNING_RATE: f32 = 0.001;
const POSITIONS_AT_FIRST_RATE: f32 = 500_000.0;
const EPOCHS: u64 = 6;
/// Little data gets more epochs, to come to so many samples.
const MIN_SAMPLES: u64 = 1_000_000;
const MAX_EPOCHS: u64 = 64;
/// This bounds the memory: a sample takes about 350 bytes.
const SUPERBATCH_SAMPLES: u64 = 400_000;
/// With more threads, adding up their gradients would take longer than finding them.
const MAX_THREADS: usize = 16;

/// The oldest games come from the weakest networks, so this share of the run's own blocks is left out.
const STALE_SHARE: f32 = 0.2;
/// One game in so many is never trained on, and measures the loss.
const HELD_OUT: u64 = 40;
const MAX_HELD_OUT_SAMPLES: usize = 100_000;

/// One fall of the learning rate, from its peak to 0, and how far it has come. With the weights, that resumes it exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    seed: u64,
    /// The blocks that there were when it began.
    blocks: usize,
    superbatch: usize,
    batch: usize,
    steps: u64,
    /// From 0 to 1.
    pub progress: f32,
    /// What has been trained on and what has been replayed, counting each epoch.
    pub samples: u64,
    pub positions: u64,
}

impl Schedule {
    pub fn new(data: &DataSet, seed: u64) -> Self {
        Self { seed, blocks: data.blocks(), superbatch: 0, batch: 0, steps: 0, progress: 0.0, samples: 0, positions: 0 }
    }

    pub fn fits(&self, data: &DataSet) -> bool {
        self.blocks <= data.blocks()
    }
}

pub struct Trainer<'a> {
    pub data: &'a DataSet,
    pub sampler: &'a dyn Sampler,
}

/// About how many positions a schedule goes through, counting each epoch.
pub fn positions_to_train(positions: u64) -> u64 {
    positions * epochs(positions)
}

fn epochs(positions: u64) -> u64 {
    MIN_SAMPLES.div_ceil(positions.max(1)).clamp(EPOCHS, MAX_EPOCHS)
}

fn peak_learning_rate(positions: u64) -> f32 {
    let growth = (positions as f32 / POSITIONS_AT_FIRST_RATE).sqrt();
    (FIRST_LEARNING_RATE / growth).clamp(MIN_LEARNING_RATE, FIRST_LEARNING_RATE)
}

impl Trainer<'_> {
    /// Goes on to the end of the schedule, and returns whether it got there.
    ///
    /// `watch` is called before each step. It may break off, or give a progress to skip to if time is short.
    pub fn train(
        &self,
        optimiser: &mut Optimiser,
        schedule: &mut Schedule,
        mut watch: impl FnMut(&Optimiser, &Schedule) -> Result<ControlFlow<(), f32>, TrainError>,
    ) -> Result<bool, TrainError> {
        let window = self.window(schedule);
        let positions = self.positions_in(&window);
        let threads = rayon::current_num_threads().min(MAX_THREADS);
        let mut workers: Vec<(Pass, Matrix)> =
            (0..threads).map(|_| (Pass::default(), optimiser.model.zeros())).collect();
        let mut buffers = Vec::new();
        let superbatches = self.superbatches(window, schedule.seed);
        let peak_rate = peak_learning_rate(positions);

        while schedule.progress < 1.0
            && let Some(blocks) = superbatches.get(schedule.superbatch)
        {
            let picks = self.load(blocks, schedule, &mut buffers)?;
            let all_samples = picks.len() as f32 * positions as f32 / self.positions_in(blocks).max(1) as f32;
            // Batches of one size, so that the last is not mostly noise.
            let batches = picks.len().div_ceil(BATCH).max(1);
            let batch_size = picks.len().div_ceil(batches).max(1);
            for batch in picks.chunks(batch_size).skip(schedule.batch) {
                let ControlFlow::Continue(hurried) = watch(optimiser, schedule)? else { return Ok(false) };
                let superbatches_done = schedule.superbatch as f32 + schedule.batch as f32 / batches as f32;
                let planned = superbatches_done / superbatches.len() as f32;
                schedule.progress = schedule.progress.max(planned).max(hurried);
                if schedule.progress >= 1.0 {
                    break;
                }
                let update = Update {
                    learning_rate: peak_rate * (1.0 - schedule.progress),
                    number: schedule.steps + 1,
                    prior_share: batch.len() as f32 / all_samples,
                };
                step(optimiser, &mut workers, batch, update);
                schedule.steps += 1;
                schedule.batch += 1;
                schedule.samples += batch.len() as u64;
            }
            schedule.positions += self.positions_in(blocks);
            schedule.superbatch += 1;
            schedule.batch = 0;
        }
        schedule.progress = 1.0;
        Ok(true)
    }

    fn window(&self, schedule: &Schedule) -> Vec<BlockIndex> {
        let first_own = self.data.first_own_block().min(schedule.blocks);
        let stale = ((schedule.blocks - first_own) as f32 * STALE_SHARE) as usize;
        (0..first_own).chain(first_own + stale..schedule.blocks).collect()
    }

    fn positions_in(&self, blocks: &[BlockIndex]) -> u64 {
        blocks.iter().map(|&block| self.data.positions_in(block)).sum()
    }

    /// The blocks of each superbatch, for all the epochs.
    fn superbatches(&self, mut window: Vec<BlockIndex>, seed: u64) -> Vec<Vec<BlockIndex>> {
        let positions = self.positions_in(&window);
        let in_epoch = (positions * self.sampler.viewers_per_position()).div_ceil(SUPERBATCH_SAMPLES).max(1);
        let blocks_in_each = window.len().div_ceil(in_epoch as usize).max(1);
        let mut random = random_for(seed, 0);
        let mut superbatches = Vec::new();
        for _ in 0..epochs(positions) {
            window.shuffle(&mut random);
            superbatches.extend(window.chunks(blocks_in_each).map(Vec::from));
        }
        superbatches
    }

    /// The training samples of some blocks, shuffled.
    fn load<'b>(
        &self,
        blocks: &[BlockIndex],
        schedule: &Schedule,
        buffers: &'b mut Vec<Samples>,
    ) -> Result<Vec<Pick<'b>>, TrainError> {
        let seed = schedule.seed.wrapping_add(1 + schedule.superbatch as u64);
        buffers.resize_with(blocks.len(), Samples::default);
        buffers.par_iter_mut().zip(blocks).try_for_each(|(buffer, &block)| {
            let mut random = random_for(seed, block as u64);
            buffer.clear();
            self.data.each_game(block, |game, number| match number % HELD_OUT {
                0 => Some(()),
                _ => self.sampler.add_game(game, &mut random, buffer),
            })
        })?;
        let mut picks: Vec<Pick> = buffers.iter().flat_map(Samples::picks).collect();
        picks.shuffle(&mut random_for(seed, u64::MAX));
        Ok(picks)
    }

    /// The samples of the latest games that are never trained on.
    pub fn held_out(&self) -> Result<Samples, TrainError> {
        let mut samples = Samples::default();
        let mut random = random_for(0, 0);
        for block in (0..self.data.blocks()).rev() {
            if samples.samples.len() >= MAX_HELD_OUT_SAMPLES {
                break;
            }
            self.data.each_game(block, |game, number| match number % HELD_OUT {
                0 => self.sampler.add_game(game, &mut random, &mut samples),
                _ => Some(()),
            })?;
        }
        Ok(samples)
    }
}

fn step(optimiser: &mut Optimiser, workers: &mut [(Pass, Matrix)], batch: &[Pick], update: Update) {
    let share = batch.len().div_ceil(workers.len());
    let find_gradient = |((pass, gradient), picks): (&mut (Pass, Matrix), &[Pick])| {
        gradient.iter_mut().for_each(|rows| rows.fill(Row::ZERO));
        pass.add_gradient(&optimiser.model, &optimiser.weights, picks, gradient);
    };
    workers.par_iter_mut().zip(batch.par_chunks(share)).for_each(find_gradient);
    let busy = batch.len().div_ceil(share);
    let parts: Vec<&Matrix> = workers[..busy].iter().map(|(_, gradient)| gradient).collect();
    optimiser.step(&parts, update);
}

/// The mean cross-entropy, less that of the targets themselves, so that a perfect network has 0.
pub fn loss(optimiser: &Optimiser, samples: &Samples) -> Option<f64> {
    const LEAST_SHARE: f32 = 1e-6;
    let bounded = |share: f32| f64::from(share.clamp(LEAST_SHARE, 1.0 - LEAST_SHARE));
    let picks: Vec<Pick> = samples.picks().collect();
    let mut pass = Pass::default();
    let mut sum = 0.0;
    for group in picks.chunks(GROUP) {
        let evaluations = pass.evaluate(&optimiser.model, &optimiser.weights, group);
        for ((_, sample), &centipawns) in group.iter().zip(evaluations) {
            let share = bounded(optimiser.model.curve.share(centipawns));
            let target = bounded(sample.target);
            sum += target * (target / share).ln() + (1.0 - target) * ((1.0 - target) / (1.0 - share)).ln();
        }
    }
    (!picks.is_empty()).then(|| sum / picks.len() as f64)
}
