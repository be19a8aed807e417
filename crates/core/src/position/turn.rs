//! The state of the turn in progress.

use crate::board::Army;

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
    #[inline]
    pub fn of(seat: Army) -> Self {
        Self { seat, actor: Some(seat), made: 0, length: 1, is_placing: false }
    }

    /// With `more`, the turn has begun and has one move left, however many came before. Without, it is at its start.
    pub fn await_one_more(&mut self, more: bool) {
        self.made = if more { 1 } else { 0 };
        self.length = self.made + 1;
    }

    /// The seat that makes the next step, or rolls.
    #[inline]
    pub fn to_act(self) -> Army {
        self.actor.unwrap_or(self.seat)
    }

    /// Whether the seat places its whole array in this one turn.
    pub fn is_set_up(self) -> bool {
        self.is_placing && self.length > 1
    }

    /// Moves still to be made.
    #[inline]
    pub fn left(self) -> u8 {
        self.length - self.made
    }

    /// For hashing. The fields lie at odd bit offsets, or the compiler would load them as one word, which stalls
    /// until the stores of its bytes are done.
    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        const CHANCE: u32 = 7;

        let actor = self.actor.map_or(CHANCE, |actor| u32::from(actor.0));
        u32::from(self.seat.0)
            | (u32::from(self.is_placing) << 3)
            | (actor << 4)
            | (u32::from(self.made) << 9)
            | (u32::from(self.length) << 20)
    }
}
