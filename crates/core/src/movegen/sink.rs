//! Receivers of generated steps. The generator hands over whole sets, so counting never visits a step.

use crate::board::Cells;
use crate::cpu::append_places;
use crate::position::{Step, Tag};

pub trait Sink<const W: usize> {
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
    fn shifted(&mut self, delta: u8, targets: Cells<W>) {
        for to in targets {
            self.one(Step::plain(to.wrapping_sub(delta), to));
        }
    }

    /// The same for double steps, which cross the cell that is `half` after their start.
    #[inline(always)]
    fn doubled(&mut self, delta: u8, half: u8, targets: Cells<W>) {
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

/// Appends steps.
impl<const W: usize> Sink<W> for Vec<Step> {
    #[inline(always)]
    fn one(&mut self, step: Step) {
        self.push(step);
    }

    #[inline(always)]
    fn spread(&mut self, step: Step, targets: Cells<W>) {
        for (word, bits) in targets.0.into_iter().enumerate() {
            if bits != 0 {
                append_places(self, bits, step.with_to(64 * word as u8).bits(), Step::plain(0, 1).bits());
            }
        }
    }
}

/// Counts steps.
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
    fn shifted(&mut self, _: u8, targets: Cells<W>) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn doubled(&mut self, _: u8, _: u8, targets: Cells<W>) {
        self.0 += targets.count();
    }
}
