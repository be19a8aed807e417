//! Counting the leaves of the tree of legal steps.

use super::{Game, Hooks, Scope};
use crate::cpu::tuned;
use crate::position::{Position, Step};
use rayon::prelude::*;

/// Smaller trees below the root are not worth sharing between threads.
const SMALLEST_SHARED_DEPTH: u32 = 4;

impl<const W: usize> Game<W> {
    /// The leaves at `depth` below each legal step, counted on the current rayon pool. `depth` is at least 1.
    pub fn divide(&self, pos: &Position<W>, depth: u32) -> Vec<(Step, u64)> {
        let below = |step: Step| (step, self.perft(&self.play(pos, step), depth - 1));
        let steps = self.steps(pos);
        match depth < 3 {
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
        let leaves = tuned(
            #[inline(always)]
            || self.count_below(pos, &scope, depth, stack, base),
        );
        stack.truncate(base);
        leaves
    }

    /// The leaves below the candidates that lie on the stack from `base` up.
    #[inline(always)]
    fn count_below(&self, pos: &Position<W>, scope: &Scope<W>, depth: u32, stack: &mut Vec<Step>, base: usize) -> u64 {
        let mut leaves = 0;
        for index in base..stack.len() {
            let step = stack[index];
            let mut after = *pos;
            self.carry_out(&mut after, pos, step);
            if self.allows(pos, scope, step, &after) {
                if self.has(Hooks::INTERCEPT) {
                    after = self.play(pos, step);
                }
                self.succeed(&mut after, pos.turn.seat);
                leaves += match depth {
                    2 => self.find_count(&after).into(),
                    _ => self.count_leaves(&after, depth - 1, stack),
                };
            }
        }
        leaves
    }
}
