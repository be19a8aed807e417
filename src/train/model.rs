//! The network in real numbers, with its gradient. The numbers are in the order of `Weights::numbers`.

use super::lessons::{Sample, expectation};
use crate::net::{DIRECT_LANES, FULL_PHASE, HEAD_SCALE, Inputs, ROW_SCALE, TERM_SCALE, TERMS, WIDTHS, Weights};

/// An output of 1, in centipawns.
pub const UNIT: f32 = ROW_SCALE as f32;

pub struct Model {
    pub width: usize,
    /// Where the head and the terms' weights begin.
    pub head: usize,
    pub terms: usize,
    sides: u8,
    stakes: Vec<f32>,
    /// For the position and for its mirror image, and for each seat, the row that each input has.
    views: [Vec<Vec<usize>>; 2],
}

impl Model {
    pub fn new(inputs: &Inputs, width: usize, sides: u8) -> Self {
        let (size, seats) = (inputs.layout.size(), inputs.layout.armies);
        Self {
            width,
            head: size * width,
            terms: (size + seats) * width,
            sides,
            stakes: inputs.stakes.iter().map(|&stake| stake as f32 / 2.0).collect(),
            views: [false, true].map(|is_mirrored| (0..seats).map(|seat| inputs.seen_by(seat, is_mirrored)).collect()),
        }
    }

    /// What 1 is stored as at an index, and the largest number there that the network's arithmetic has room for.
    pub fn scale(&self, index: usize) -> (f32, f32) {
        match () {
            () if index < self.head => (ROW_SCALE as f32, 8.0),
            () if index < self.terms => (HEAD_SCALE as f32, 127.0 / HEAD_SCALE as f32),
            () => (TERM_SCALE as f32, 8.0),
        }
    }

    pub fn real_numbers(&self, weights: &Weights) -> Vec<f32> {
        weights.numbers.iter().enumerate().map(|(index, &number)| f32::from(number) / self.scale(index).0).collect()
    }

    /// Returns the evaluation in centipawns, and adds the gradient of its cross-entropy, per logit of a unit.
    #[inline(always)]
    pub fn study(&self, numbers: &[f32], sample: &Sample, is_mirrored: bool, gradient: &mut [f32]) -> f32 {
        const { assert!(matches!(WIDTHS, [16, 32, 64])) };
        match self.width {
            16 => self.study_at::<16>(numbers, sample, is_mirrored, gradient),
            32 => self.study_at::<32>(numbers, sample, is_mirrored, gradient),
            _ => self.study_at::<64>(numbers, sample, is_mirrored, gradient),
        }
    }

    #[inline(always)]
    fn study_at<const N: usize>(
        &self,
        numbers: &[f32],
        sample: &Sample,
        is_mirrored: bool,
        gradient: &mut [f32],
    ) -> f32 {
        let (sighting, seats, rows) = (&sample.sighting, self.stakes.len(), numbers.as_chunks::<N>().0);
        let view =
            |relative: usize| &self.views[usize::from(is_mirrored)][(sighting.viewer.index() + relative) % seats];
        let (head, opening) = (self.head / N, sighting.appraisal.phase as f32 / FULL_PHASE as f32);
        let terms = sighting.appraisal.terms.map(|term| term as f32 / UNIT);
        let mut output = terms[0] + (0..TERMS).map(|term| numbers[self.terms + term] * terms[term]).sum::<f32>();
        // For each view and lane, how the output changes with the lane's sum, and with its weight in the head.
        let mut slopes = [[[0.0; N]; 2]; crate::board::MAX_ARMIES];
        for (relative, [by_sum, by_weight]) in slopes.iter_mut().enumerate().take(seats) {
            let (view, weights, mut sums) = (view(relative), &rows[head + relative], [0.0_f32; N]);
            for &input in &sighting.inputs {
                add_scaled(&mut sums, &rows[view[input as usize]], 1.0);
            }
            for lane in 0..N {
                let clipped = sums[lane].clamp(0.0, 1.0);
                by_weight[lane] = clipped * clipped;
                by_sum[lane] = if sums[lane] < 1.0 { 2.0 * clipped * weights[lane] } else { 0.0 };
            }
            by_weight[..DIRECT_LANES].fill(0.0);
            by_sum[..DIRECT_LANES].copy_from_slice(&[opening, 1.0 - opening].map(|part| part * self.stakes[relative]));
            output += by_sum[0] * sums[0]
                + by_sum[1] * sums[1]
                + (0..N).map(|lane| by_weight[lane] * weights[lane]).sum::<f32>();
        }
        let error = expectation(output * UNIT, self.sides) - sample.target;
        (0..TERMS).for_each(|term| gradient[self.terms + term] += error * terms[term]);
        let gradient = gradient.as_chunks_mut::<N>().0;
        for (relative, [by_sum, by_weight]) in slopes.iter().enumerate().take(seats) {
            let (view, by_sum) = (view(relative), by_sum.map(|slope| slope * error));
            add_scaled(&mut gradient[head + relative], by_weight, error);
            for &input in &sighting.inputs {
                add_scaled(&mut gradient[view[input as usize]], &by_sum, 1.0);
            }
        }
        output * UNIT
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for lane in 0..N {
        sums[lane] += row[lane] * factor;
    }
}
