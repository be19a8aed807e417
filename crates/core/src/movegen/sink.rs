//! Receivers of generated steps. The generator hands over whole sets, so counting never visits a step.

use crate::board::Cells;
use crate::cpu::append_bit_indices;
use crate::position::{Step, Tag};

/// Takes the steps that the generator finds. Only `one` is required: the others default to calling it.
pub trait Sink<const W: usize> {
    /// A single step.
    fn one(&mut self, step: Step);

    /// The same step to each of `targets`.
    #[inline(always)]
    fn spread(&mut self, step: Step, targets: Cells<W>) {
        for to in targets {
            self.one(step.with_to(to));
        }
    }

    /// A move to each of `targets`, from the cell that is `delta` before it.
    #[inline(always)]
    fn pawn_moves(&mut self, delta: u8, targets: Cells<W>) {
        for to in targets {
            self.one(Step::plain(to.wrapping_sub(delta), to));
        }
    }

    /// The same for double steps, which cross the cell that is `half` after their start.
    #[inline(always)]
    fn double_steps(&mut self, delta: u8, half: u8, targets: Cells<W>) {
        for to in targets {
            let from = to.wrapping_sub(delta);
            self.one(Step::new(Tag::DoubleStep, from, to, from.wrapping_add(half)));
        }
    }
}

/// Passes each step to a function.
pub struct Each<F>(pub F);

impl<const W: usize, F: FnMut(Step)> Sink<W> for Each<F> {
    #[inline(always)]
    fn one(&mut self, step: Step) {
        self.0(step);
    }
}

/// A move list.
impl<const W: usize> Sink<W> for Vec<Step> {
    #[inline(always)]
    fn one(&mut self, step: Step) {
        self.push(step);
    }

    #[inline(always)]
    fn spread(&mut self, step: Step, targets: Cells<W>) {
        // Adding this to a step gives the same step to the next cell.
        let stride = Step::plain(0, 1);
        for (word, bits) in targets.0.into_iter().enumerate() {
            if bits != 0 {
                let first = step.with_to(64 * word as u8);
                append_bit_indices(self, bits, first.bits(), stride.bits());
            }
        }
    }
}

/// Counts steps by population count: perft's bulk counting.
pub struct Count(pub u32);

impl<const W: usize> Sink<W> for Count {
    #[inline(always)]
    fn one(&mut self, _: Step) {
        self.0 += 1;
    }

    #[inline(always)]
    fn spread(&mut self, _: Step, targets: Cells<W>) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: u8, targets: Cells<W>) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn double_steps(&mut self, _: u8, _: u8, targets: Cells<W>) {
        self.0 += targets.count();
    }
}
