//! Slots: the numbers that rules keep in a position. Each starts at 0.

use super::{Position, zobrist};
use crate::board::{Army, Cell};

/// How many numbers the rules of one game may keep in a position.
pub const SLOTS: usize = 6;

/// A number in the position that a rule has reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub u8);

impl<const W: usize> Position<W> {
    #[inline]
    pub fn slot(&self, slot: Slot) -> u32 {
        self.slots[usize::from(slot.0)]
    }

    pub fn set_slot(&mut self, slot: Slot, value: u32) {
        let index = usize::from(slot.0);
        self.hash ^= zobrist::slot(index, self.slots[index]) ^ zobrist::slot(index, value);
        self.slots[index] = value;
    }

    /// Sets a slot that is no part of the key, so that a position can repeat while the number runs on.
    /// A rule uses either this or `set_slot` on a slot, and never both.
    pub fn set_unhashed_slot(&mut self, slot: Slot, value: u32) {
        self.slots[usize::from(slot.0)] = value;
    }

    /// The cell that a slot holds, if any. The slot has the cell's number plus one.
    #[inline]
    pub fn cell_in(&self, slot: Slot) -> Option<Cell> {
        self.slot(slot).checked_sub(1).map(|cell| cell as Cell)
    }

    pub fn set_cell_in(&mut self, slot: Slot, cell: Option<Cell>) {
        self.set_slot(slot, cell.map_or(0, |cell| u32::from(cell) + 1));
    }

    /// Whether a slot that holds a set of seats, a bit for each, has this one.
    #[inline]
    pub fn has_seat_in(&self, slot: Slot, seat: Army) -> bool {
        (self.slot(slot) >> seat.0) & 1 != 0
    }

    pub fn set_seat_in(&mut self, slot: Slot, seat: Army, on: bool) {
        let seats = self.slot(slot);
        let bit = 1 << seat.0;
        self.set_slot(slot, if on { seats | bit } else { seats & !bit });
    }
}
