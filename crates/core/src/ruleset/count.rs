//! The count that ends a game of makruk, as a slot keeps it.

use super::{SlotForm, Spec};
use crate::position::{Position, Slot};

/// A count that is running, in plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// A limit of 0 stands for no count.
    pub limit: u16,
    pub plies: u16,
}

impl Count {
    #[inline]
    pub fn in_slot<const W: usize>(pos: &Position<W>, slot: Slot) -> Option<Self> {
        let bits = pos.slot(slot);
        (bits != 0).then_some(Self { limit: (bits >> u16::BITS) as u16, plies: bits as u16 })
    }

    #[inline]
    pub fn put_in<const W: usize>(self, pos: &mut Position<W>, slot: Slot) {
        let bits = (u32::from(self.limit) << u16::BITS) | u32::from(self.plies);
        pos.set_unhashed_slot(slot, if self.limit == 0 { 0 } else { bits });
    }

    /// The count after one more ply.
    #[inline]
    pub fn next(self) -> Self {
        Self { plies: self.plies.saturating_add(1), ..self }
    }
}

impl Spec {
    /// The slot for the count, in a game that has one.
    pub fn count_slot(&self) -> Option<Slot> {
        self.each_slot().find(|(_, spec)| spec.form == SlotForm::Count).map(|(slot, _)| slot)
    }
}
