//! Slots: the numbers that rules keep in a position, and the forms that such a number can have.

use super::{Ruleset, Spec, Tokens};
use crate::board::Army;
use crate::definition::{Read, Setting};
use crate::position::{Position, SLOTS, Slot};

/// A slot that a rule has reserved.
#[derive(Clone, Debug)]
pub struct SlotSpec {
    /// The name of its field in a FEN.
    pub name: &'static str,
    pub form: SlotForm,
    /// Positions that differ only in this slot count as the same for a repetition.
    pub is_fleeting: bool,
}

/// What a slot's number means, and so how FEN writes it. Unless said otherwise, FEN leaves out a slot that is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotForm {
    /// `name=N`.
    Number { max: u32 },
    /// Counts up to `from`. Each army has one, and FEN always gives what is left of both, as in `3+3`.
    Countdown { from: u32 },
    /// `name=e4`, for one more than the cell's number.
    Cell,
    /// `name=w,b`, for one bit of each seat.
    Seats,
    /// `name=N` with the piece's letter, for one more than the kind's number.
    Kind,
    /// `name=a2,h2/1`, for the bits of an army's `Tokens`. FEN leaves them out while they lie as at the `start`.
    Tokens { army: Army, start: Tokens },
    /// `name=e2e4`, for the bits of a step that would be legal if the slot were 0.
    Step,
    /// The bits of a `Count`, which is no part of the key. While it runs, FEN has its limit in the en passant field and
    /// its plies in place of the halfmove clock.
    Count,
    /// What a rule remembers of the last moves. Like the history of repetitions, it is in neither the key nor FEN.
    Memory,
}

impl SlotForm {
    /// Whether FEN gives such a slot as `name=value`.
    pub(super) fn has_named_field(self) -> bool {
        !matches!(self, Self::Countdown { .. } | Self::Count | Self::Memory)
    }
}

impl Spec {
    pub fn reserve_slot(&mut self, settings: &Setting, name: &'static str, form: SlotForm) -> Read<Slot> {
        if self.slots.len() == SLOTS {
            return Err(settings.error(format!("the rules of one game may keep at most {SLOTS} numbers")));
        }
        let slot = Slot(self.slots.len() as u8);
        self.slots.push(SlotSpec { name, form, is_fleeting: false });
        Ok(slot)
    }

    /// The slot that an earlier rule has reserved under a name.
    pub fn slot_named(&self, name: &str) -> Option<Slot> {
        self.each_slot().find(|(_, spec)| spec.name == name).map(|(slot, _)| slot)
    }

    pub fn each_slot(&self) -> impl Iterator<Item = (Slot, &SlotSpec)> {
        (0..).map(Slot).zip(&self.slots)
    }
}

impl<const W: usize> Ruleset<W> {
    /// The key by which a position repeats.
    pub fn repetition_key(&self, pos: &Position<W>) -> u64 {
        let mut fleeting = self.spec.each_slot().filter(|(_, spec)| spec.is_fleeting).peekable();
        if fleeting.peek().is_none() {
            return pos.key();
        }

        let mut pos = *pos;
        for (slot, _) in fleeting {
            pos.set_slot(slot, 0);
        }
        pos.key()
    }

    /// Each army that has tokens, with those tokens.
    pub fn token_layers(&self, pos: &Position<W>) -> impl Iterator<Item = (Army, Tokens)> {
        self.spec.each_slot().filter_map(|(slot, spec)| match spec.form {
            SlotForm::Tokens { army, .. } => Some((army, Tokens(pos.slot(slot)))),
            _ => None,
        })
    }

    /// Each army's countdown, and the number that it counts from.
    pub(super) fn countdowns(&self) -> impl Iterator<Item = (Slot, u32)> {
        self.spec.each_slot().filter_map(|(slot, spec)| match spec.form {
            SlotForm::Countdown { from } => Some((slot, from)),
            _ => None,
        })
    }
}
