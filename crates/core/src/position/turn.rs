//! The state of the turn in progress.

use crate::board::{Army, Cell};
use crate::cpu::rarely;

/// Whose turn it is, who acts in it, and how far it has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub seat: Army,
    /// The seat that makes the next step, or `None` for chance.
    pub actor: Option<Army>,
    /// Moves made so far.
    pub made: u8,
    /// Moves in the whole turn, unless a rule ends it sooner.
    pub length: u8,
    /// The seat is setting up its men, and play has not begun.
    pub is_placing: bool,
}

impl Turn {
    /// The start of a turn of one move.
    #[inline(always)]
    pub fn of(seat: Army) -> Self {
        Self { seat, actor: Some(seat), made: 0, length: 1, is_placing: false }
    }

    /// Makes the turn, if `more`, one that has begun and has one move left. How many came before is forgotten.
    pub fn await_one_more(&mut self, more: bool) {
        (self.made, self.length) = (u8::from(more), 1 + u8::from(more));
    }

    /// The seat that makes the next step, or rolls.
    #[inline(always)]
    pub fn to_act(self) -> Army {
        self.actor.unwrap_or(self.seat)
    }

    /// Moves still to be made.
    #[inline(always)]
    pub fn left(self) -> u8 {
        self.length - self.made
    }

    /// The fields lie at odd places, lest they be read as one word, which would wait for the stores of its bytes.
    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        let actor = self.actor.map_or(7, |actor| u32::from(actor.0));
        u32::from(self.seat.0)
            | u32::from(self.is_placing) << 3
            | actor << 4
            | u32::from(self.made) << 9
            | u32::from(self.length) << 20
    }
}

/// A double step that can be taken en passant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EpTarget {
    pub crossed: Cell,
    /// Where the pawn now stands, which a rule may have changed.
    pub victim: Cell,
}

/// The double steps on record. A series can leave several.
#[derive(Clone, Copy, Debug, Default)]
pub struct EpTargets {
    entries: [EpTarget; 15],
    len: u8,
}

impl EpTargets {
    #[inline(always)]
    pub fn as_slice(&self) -> &[EpTarget] {
        &self.entries[..usize::from(self.len)]
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        !rarely(self.len != 0)
    }

    /// Records a double step. When the record is full, the oldest lapses.
    #[inline(always)]
    pub fn push(&mut self, ep_target: EpTarget) {
        if usize::from(self.len) == self.entries.len() {
            self.entries.rotate_left(1);
            self.len -= 1;
        }
        self.entries[usize::from(self.len)] = ep_target;
        self.len += 1;
    }

    /// Strikes off the double step of the man on `victim`.
    #[inline(always)]
    pub(super) fn clear(&mut self, victim: Cell) {
        if !self.is_empty() {
            self.retain(|ep_target| ep_target.victim != victim);
        }
    }

    #[cold]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut EpTarget) -> bool) {
        let mut kept = 0;
        for index in 0..usize::from(self.len) {
            let mut ep_target = self.entries[index];
            if keep(&mut ep_target) {
                self.entries[kept] = ep_target;
                kept += 1;
            }
        }
        self.len = kept as u8;
    }
}
