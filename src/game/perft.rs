//! Counting the leaves of the tree of legal steps.

use super::{Game, Hooks};
use crate::position::{Position, Step};
use rayon::prelude::*;

/// Smaller trees are not worth sharing between threads.
const SMALLEST_SHARED_DEPTH: u32 = 4;

impl<const W: usize> Game<W> {
    /// The leaves at `depth` below each legal step, counted on the current rayon pool. `depth` is at least 1.
    pub fn divide(&self, pos: &Position<W>, depth: u32) -> Vec<(Step, u64)> {
        let below = |step: Step| (step, self.perft(&self.play(pos, step), depth - 1));
        let steps = self.steps(pos);
        match depth < SMALLEST_SHARED_DEPTH {
            true => steps.into_iter().map(below).collect(),
            false => steps.into_par_iter().map(below).collect(),
        }
    }

    pub fn perft(&self, pos: &Position<W>, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_steps(pos).into(),
            SMALLEST_SHARED_DEPTH.. => self.divide(pos, depth).iter().map(|&(_, leaves)| leaves).sum(),
            _ => self.count_leaves(pos, depth, &mut Vec::with_capacity(256)),
        }
    }

    fn count_leaves(&self, pos: &Position<W>, depth: u32, stack: &mut Vec<Step>) -> u64 {
        let (scope, base) = (self.scope(pos), stack.len());
        self.candidates(pos, &scope, stack);
        let mut leaves = 0;
        for index in base..stack.len() {
            let step = stack[index];
            let mut after = self.enact(pos, step);
            if self.allows(pos, &scope, step, &after) {
                if self.has(Hooks::INTERCEPT) {
                    after = self.play(pos, step);
                }
                self.succeed(&mut after, pos.turn.seat);
                leaves += if depth == 2 {
                    self.count_steps(&after).into()
                } else {
                    self.count_leaves(&after, depth - 1, stack)
                };
            }
        }
        stack.truncate(base);
        leaves
    }
}
