//! Takes steps in the order of their ranks. Most nodes want only the first few, so it scans for each and never sorts.

use hensoku_core::cpu::{LANES, highest};
use hensoku_core::position::Step;

/// A rank carries so many low bits of its step's place, so that the maximum says where it is.
const PLACE_BITS: u32 = 12;
const PLACES: usize = 1 << PLACE_BITS;
/// It also pads a list to whole vectors.
const TAKEN: i32 = i32::MIN;

/// One list of ranks on a stack that the nodes of a path share.
pub struct Ranking {
    base: usize,
    len: usize,
    left: usize,
}

impl Ranking {
    #[inline(always)]
    pub fn on(ranks: &[i32]) -> Self {
        Self { base: ranks.len(), len: 0, left: 0 }
    }

    #[inline(always)]
    pub fn release(&self, ranks: &mut Vec<i32>) {
        ranks.truncate(self.base);
    }

    /// Replaces the list. A rank has to fit 20 bits, with its sign.
    #[inline(always)]
    pub fn rank(&mut self, ranks: &mut Vec<i32>, steps: &[Step], rank: impl Fn(Step) -> i32) {
        (self.len, self.left) = (steps.len(), steps.len());
        self.release(ranks);
        for _ in 0..steps.len().div_ceil(LANES) {
            ranks.extend_from_slice(&[TAKEN; LANES]);
        }
        for (place, (ranked, &step)) in ranks[self.base..].iter_mut().zip(steps).enumerate() {
            *ranked = rank(step) << PLACE_BITS | (place % PLACES) as i32;
        }
    }

    /// The place of the best step that has not been taken.
    #[inline(always)]
    pub fn take_best(&mut self, ranks: &mut [i32]) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        let ranks = &mut ranks[self.base..];
        let best = match (self.len, &*ranks) {
            (..=4, &[a, b, c, d, ..]) => a.max(b).max(c.max(d)),
            (len, ranks) => highest(&ranks.as_chunks().0[..len.div_ceil(LANES)]),
        };
        let mut place = best as usize % PLACES;
        while ranks[place] != best {
            place += PLACES;
        }
        ranks[place] = TAKEN;
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::position::splitmix;

    #[test]
    fn lists_of_any_length_come_out_in_order() {
        for len in [0, 1, 4, 5, 16, 17, 100, PLACES as u32 + 50] {
            let steps: Vec<Step> = (0..len).map(Step::from_bits).collect();
            let rank = |step: Step| (splitmix(step.bits().into()) % 500_000) as i32 - 250_000;
            let mut ranks = vec![i32::MAX; 3];
            let mut ranking = Ranking::on(&ranks);
            ranking.rank(&mut ranks, &steps, rank);
            let taken: Vec<i32> =
                std::iter::from_fn(|| ranking.take_best(&mut ranks)).map(|at| rank(steps[at])).collect();
            let mut sorted: Vec<i32> = steps.into_iter().map(rank).collect();
            sorted.sort_unstable_by_key(|rank| -rank);
            assert_eq!(taken, sorted);
        }
    }
}
