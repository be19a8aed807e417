//! Perft: counting the leaves of the tree of legal steps, with bulk counting at the last ply.

use super::{Hooks, Ruleset, Scope};
use crate::cpu::tuned;
use crate::position::{Position, Step};

/// Room for the candidates of a few plies.
const STACK_CAPACITY: usize = 256;

impl<const W: usize> Ruleset<W> {
    /// The number of ways to play `depth` steps.
    pub fn perft(&self, pos: &Position<W>, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_steps(pos).into(),
            _ => self.count_leaves(pos, depth, &mut Vec::with_capacity(STACK_CAPACITY)),
        }
    }

    fn count_leaves(&self, pos: &Position<W>, depth: u32, stack: &mut Vec<Step>) -> u64 {
        debug_assert!(depth >= 2);
        let scope = self.scope(pos);
        let base = stack.len();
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
            self.make_step_kernel(&mut after, pos, step);
            if !self.allows(pos, scope, step, &after) {
                continue;
            }

            // A provisional move is judged as if it were made, but leads to another position.
            if self.has_hook(Hooks::INTERCEPT) {
                after = self.play(pos, step);
            }
            self.hand_over(&mut after, pos.turn.seat);
            leaves += if depth == 2 {
                self.count_steps_kernel(&after).into()
            } else {
                self.count_leaves(&after, depth - 1, stack)
            };
        }
        leaves
    }
}
