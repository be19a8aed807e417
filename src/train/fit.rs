//! Fits a network to samples, by Adam.
//!
//! Games are few for so many weights. So while it is fitted, an input's row is the sum of three: one for all the
//! places of its piece, one for its rank, and its own. The narrower a row's use, the harder it is pulled back to
//! where the run began, so what a network has learnt from games that are gone is not forgotten.

use super::lessons::{Sample, Trust};
use super::model::Model;
use crate::cpu::tuned;
use crate::game::Blueprint;
use crate::net::{DIRECT_LANES, Input, Inputs, Weights};
use crate::search::Random;
use rand::RngExt;
use rayon::prelude::*;
use std::collections::HashMap;

const BATCH: usize = 2048;
/// A batch is studied in so many parts at once.
const PARTS: usize = 2;
const PASSES: usize = 8;
const FEWEST_BATCHES: usize = 300;
const RATE: f32 = 0.004;
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;

/// How hard a row is pulled back, against the summed loss of all the samples: its direct lanes, and its neurons.
const OWN_PULL: [f32; 2] = [450.0, 450.0];
const RANK_PULL: [f32; 2] = [150.0, 150.0];
const PIECE_PULL: [f32; 2] = [8.0, 30.0];
const REMARK_PULL: [f32; 2] = [45.0, 90.0];
const HEAD_PULL: f32 = 10.0;
/// Below this, the proportions of the terms would be mostly noise.
const SMALLEST_SCALE: f32 = 0.4;

/// Which weights are fitted.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Network,
    /// Those of the derived evaluation's terms. They cost a search next to nothing, and need few games.
    Terms,
}

pub struct Fitter {
    model: Model,
    reach: Reach,
    /// For each input, where the rows for its piece and for its rank begin in `parameters`.
    shared: Vec<[usize; 2]>,
    /// The inputs' own rows, the head and the terms' weights, as a network has them, and then the shared rows.
    parameters: Vec<f32>,
    /// What each parameter is pulled towards, and how hard.
    anchors: Vec<f32>,
    pulls: Vec<f32>,
    /// The last network. Its header goes to the next.
    weights: Weights,
}

impl Fitter {
    pub fn new(inputs: &Inputs, spec: &Blueprint, weights: Weights, reach: Reach, random: &mut Random) -> Self {
        let (model, width) = (Model::new(inputs, weights.header.width, spec.sides()), weights.header.width);
        let row = |pull: [f32; 2]| (0..width).map(move |lane| pull[usize::from(lane >= DIRECT_LANES)]);
        let mut pulls: Vec<f32> = inputs.layout.all().flat_map(|_| row(OWN_PULL)).collect();
        pulls.resize(weights.numbers.len(), HEAD_PULL);
        let mut starts = HashMap::new();
        let mut share = |group: [usize; 4], pull: [f32; 2]| {
            *starts.entry(group).or_insert_with(|| {
                pulls.extend(row(pull));
                pulls.len() - width
            })
        };
        let shared = inputs.layout.all().map(|input| match input {
            Input::Placed { plane, army, place } => [
                share([0, inputs.kin[plane], army, 0], PIECE_PULL),
                share([1, plane, army, inputs.rows[place]], RANK_PULL),
            ],
            Input::Mark { mark, army } => match inputs.gist(mark) {
                Some(gist) => [share([4, gist, army, 0], REMARK_PULL), share([3, mark, army, 0], REMARK_PULL)],
                None => [share([2, mark, 0, 0], PIECE_PULL), share([3, mark, army, 0], PIECE_PULL)],
            },
        });
        let shared = shared.collect();
        pulls.iter_mut().for_each(|pull| *pull *= Trust::of(spec).doubt);
        let mut parameters = model.real_numbers(&weights);
        parameters.resize(pulls.len(), 0.0);
        let mut fitter = Self { model, reach, shared, anchors: parameters.clone(), parameters, pulls, weights };
        if fitter.weights.has_network() {
            fitter.factor_out();
            fitter.anchors = fitter.parameters.clone();
        } else if reach == Reach::Network {
            fitter.wake(inputs.bias(), random);
        }
        fitter
    }

    /// Gives the neurons something to tell them apart, and a bias that lets them fire.
    fn wake(&mut self, bias: usize, random: &mut Random) {
        let (width, head) = (self.model.width, self.model.head);
        for lane in DIRECT_LANES..width {
            for &start in self.shared.as_flattened() {
                self.parameters[start + lane] = random.random_range(-0.03..0.03);
            }
            self.parameters[self.shared[bias][0] + lane] = 0.4;
            let weight: f32 = if lane % 2 == 0 { 0.5 } else { -0.5 };
            (self.parameters[head + lane], self.parameters[head + width + lane]) = (weight, -weight);
        }
    }

    /// Moves what the rows of a group have in common into the group's row.
    fn factor_out(&mut self) {
        let width = self.model.width;
        for level in 0..2 {
            let mut members = HashMap::<usize, f32>::new();
            self.shared.iter().for_each(|starts| *members.entry(starts[level]).or_default() += 1.0);
            for (index, starts) in (0..self.model.head).map(|index| (index, self.shared[index / width])) {
                self.parameters[starts[level] + index % width] += self.parameters[index] / members[&starts[level]];
            }
            for index in 0..self.model.head {
                self.parameters[index] -= self.parameters[self.shared[index / width][level] + index % width];
            }
        }
    }

    /// The network's numbers, with the shared rows added in.
    #[inline(always)]
    fn fold(&self, numbers: &mut [f32]) {
        numbers.copy_from_slice(&self.parameters[..numbers.len()]);
        for (row, starts) in numbers.chunks_exact_mut(self.model.width).zip(&self.shared) {
            for &start in starts {
                add(row, &self.parameters[start..]);
            }
        }
    }

    /// Goes on from the last fit. `time_used` runs from 0 to 1, and hurries it if need be.
    pub fn fit(&mut self, samples: &[&Sample], random: &mut Random, time_used: impl Fn() -> f32) -> Weights {
        let (count, all) = (self.weights.numbers.len(), self.parameters.len());
        let batches = (PASSES * samples.len() / BATCH).max(FEWEST_BATCHES);
        let (mut numbers, mut moments) = (vec![0.0; count], [vec![0.0; all], vec![0.0; all]]);
        let mut parts = vec![vec![0.0; all]; PARTS];
        for batch in (0..batches).take_while(|_| !samples.is_empty() && time_used() < 1.0) {
            let picks: Vec<(&Sample, bool)> =
                (0..BATCH).map(|_| (samples[random.random_range(..samples.len())], random.random())).collect();
            tuned(
                #[inline(always)]
                || self.fold(&mut numbers),
            );
            parts.par_iter_mut().zip(picks.par_chunks(BATCH / PARTS)).for_each(|(gradient, picks)| {
                tuned(
                    #[inline(always)]
                    || self.study(&numbers, picks, gradient),
                )
            });
            let progress = (batch as f32 / batches as f32).max(time_used()).min(1.0);
            // The moments start from 0, so the first steps would be too long without a warm-up.
            let rate = RATE * (1.0 - progress) * (1.0 - MEMORY.powi(batch as i32 + 1)).sqrt();
            tuned(
                #[inline(always)]
                || self.descend(&mut parts, &mut moments, rate, samples.len()),
            );
        }
        self.fold(&mut numbers);
        if self.reach == Reach::Terms {
            keep_scale(&mut numbers[self.model.terms..]);
        }
        for (index, (stored, real)) in self.weights.numbers.iter_mut().zip(numbers).enumerate() {
            let (scale, most) = self.model.scale(index);
            *stored = (real.clamp(-most, most) * scale).round() as i16;
        }
        if self.reach == Reach::Terms { self.weights.terms_alone() } else { self.weights.clone() }
    }

    #[inline(always)]
    fn study(&self, numbers: &[f32], picks: &[(&Sample, bool)], gradient: &mut [f32]) {
        gradient.fill(0.0);
        for (index, &(sample, is_mirrored)) in picks.iter().enumerate() {
            // The samples lie all over memory.
            picks.get(index + 8).inspect(|later| crate::cpu::prefetch(later.0));
            picks
                .get(index + 4)
                .inspect(|later| later.0.sighting.inputs.iter().step_by(16).for_each(crate::cpu::prefetch));
            self.model.study(numbers, sample, is_mirrored, gradient);
        }
    }

    /// Takes one step down the gradient that the parts add up to.
    #[inline(always)]
    fn descend(&mut self, parts: &mut [Vec<f32>], [means, squares]: &mut [Vec<f32>; 2], rate: f32, samples: usize) {
        let (gradient, others) = parts.split_first_mut().expect("a batch has parts");
        others.iter().for_each(|other| add(&mut gradient[..self.weights.numbers.len()], other));
        if self.reach == Reach::Terms {
            gradient[..self.model.terms].fill(0.0);
        }
        let (rows, rest) = gradient.split_at_mut(self.model.head);
        for (row, starts) in rows.chunks_exact(self.model.width).zip(&self.shared) {
            starts.iter().for_each(|start| add(&mut rest[start - self.model.head..], row));
        }
        let pulling = BATCH as f32 / samples as f32;
        let (springs, moments) = (self.anchors.iter().zip(&self.pulls), means.iter_mut().zip(squares));
        let each = self.parameters.iter_mut().zip(gradient.iter()).zip(springs.zip(moments));
        for ((parameter, slope), ((anchor, pull), (mean, square))) in each {
            // The least slope keeps the numbers that no sample reaches from becoming subnormal, which is slow.
            let slope = slope + pull * pulling * (*parameter - anchor) + 1e-9;
            *mean += (1.0 - MOMENTUM) * (slope - *mean);
            *square += (1.0 - MEMORY) * (slope * slope - *square);
            *parameter -= rate * *mean / (square.sqrt() + 1e-2);
        }
        let most = self.model.scale(self.model.head).1;
        self.parameters[self.model.head..self.model.terms]
            .iter_mut()
            .for_each(|weight| *weight = weight.clamp(-most, most));
    }
}

/// Where results are hard to foresee a fit shrinks every term, but the search's margins stay as they are. So only the
/// proportions are kept.
fn keep_scale(terms: &mut [f32]) {
    let scale = (1.0 + std::mem::take(&mut terms[0])).max(SMALLEST_SCALE);
    terms.iter_mut().for_each(|weight| *weight /= scale);
}

#[inline(always)]
fn add(sums: &mut [f32], row: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value;
    }
}
