//! Rides and hops along some of a slider's lines, as a lance and a cannon make them. They are a slider's attacks, masked.

use crate::board::{Cell, Cells};
use crate::movegen::{Reach, Sliders};

/// Where a man may end on one family's lines through one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rays<const W: usize> {
    pub ride_moves: Cells<W>,
    pub ride_attacks: Cells<W>,
    pub hop_moves: Cells<W>,
    pub hop_attacks: Cells<W>,
}

impl<const W: usize> Rays<W> {
    #[inline(always)]
    pub(super) fn add_to(
        &self,
        reach: &mut Reach<W>,
        sliders: &Sliders<W>,
        family: usize,
        from: Cell,
        blockers: Cells<W>,
    ) {
        let to_hurdles = sliders.reach(family, from, blockers);
        reach.moves |= to_hurdles & self.ride_moves;
        reach.attacks |= to_hurdles & self.ride_attacks;

        if (self.hop_moves | self.hop_attacks).any() {
            // An x-ray through the first blocker on each line.
            let beyond = sliders.reach(family, from, blockers & !to_hurdles) & !to_hurdles;
            reach.moves |= beyond & self.hop_moves;
            reach.attacks |= beyond & self.hop_attacks;
        }
    }
}
