//! Counting the leaves of the tree of legal steps.

use super::{Hooks, Ruleset, Scope};
use crate::cpu::tuned;
use crate::position::{Position, Step};

impl<const W: usize> Ruleset<W> {
    pub fn perft(&self, pos: &Position<W>, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_steps(pos).into(),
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
                if self.has_hook(Hooks::INTERCEPT) {
                    after = self.play(pos, step);
                }
                self.hand_over(&mut after, pos.turn.seat);
                leaves += match depth {
                    2 => self.find_count(&after).into(),
                    _ => self.count_leaves(&after, depth - 1, stack),
                };
            }
        }
        leaves
    }
}
