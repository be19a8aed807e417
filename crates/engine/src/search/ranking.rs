//! Takes steps in the order of their ranks. Most nodes want only the first few, so it scans for each and never sorts.

use hensoku_core::cpu::{LANES, highest};
use hensoku_core::position::Step;

/// A rank carries so many low bits of its step's index, so that the maximum says where it is.
const INDEX_BITS: u32 = 12;
const INDICES: usize = 1 << INDEX_BITS;
/// The rank of a step that has been taken. It also pads a list to whole vectors.
const TAKEN: i32 = i32::MIN;

/// One list of ranks, on a stack that the nodes of a path share.
pub struct Ranking {
    /// Where the list begins on the stack.
    base: usize,
    len: usize,
    /// How many steps have not been taken.
    left: usize,
}

impl Ranking {
    /// An empty list on top of a stack.
    #[inline]
    pub fn on(stack: &[i32]) -> Self {
        Self { base: stack.len(), len: 0, left: 0 }
    }

    /// Takes the list off the stack.
    #[inline]
    pub fn release(&self, stack: &mut Vec<i32>) {
        stack.truncate(self.base);
    }

    /// Replaces the list. A rank has to fit 20 bits, with its sign.
    #[inline(always)]
    pub fn rank(&mut self, stack: &mut Vec<i32>, steps: &[Step], rank_of: impl Fn(Step) -> i32) {
        self.len = steps.len();
        self.left = steps.len();
        self.release(stack);
        for _ in 0..steps.len().div_ceil(LANES) {
            stack.extend_from_slice(&[TAKEN; LANES]);
        }

        for (index, (rank, &step)) in stack[self.base..].iter_mut().zip(steps).enumerate() {
            *rank = (rank_of(step) << INDEX_BITS) | (index % INDICES) as i32;
        }
    }

    /// The index of the best step that has not been taken.
    #[inline(always)]
    pub fn take_best(&mut self, stack: &mut [i32]) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        let ranks = &mut stack[self.base..];
        let best = match *ranks {
            // So short a list is not worth a vector.
            [a, b, c, d, ..] if self.len <= 4 => a.max(b).max(c.max(d)),
            _ => {
                let (vectors, _) = ranks.as_chunks();
                highest(&vectors[..self.len.div_ceil(LANES)])
            }
        };

        // In a very long list, several steps share the low bits of an index.
        let mut index = best as usize % INDICES;
        while ranks[index] != best {
            index += INDICES;
        }
        ranks[index] = TAKEN;
        Some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hensoku_core::position::mix64;

    fn random_rank(step: Step) -> i32 {
        (mix64(step.bits().into()) % 500_000) as i32 - 250_000
    }

    #[test]
    fn lists_of_any_length_come_out_in_order() {
        for len in [0, 1, 4, 5, 16, 17, 100, INDICES as u32 + 50] {
            let steps: Vec<Step> = (0..len).map(Step::from_bits).collect();
            let mut stack = vec![i32::MAX; 3];
            let mut ranking = Ranking::on(&stack);
            ranking.rank(&mut stack, &steps, random_rank);

            let mut taken = Vec::new();
            while let Some(index) = ranking.take_best(&mut stack) {
                taken.push(random_rank(steps[index]));
            }

            let mut sorted: Vec<i32> = steps.into_iter().map(random_rank).collect();
            sorted.sort_unstable_by_key(|rank| -rank);
            assert_eq!(taken, sorted);
        }
    }
}
