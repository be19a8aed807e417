//! The men in hand, which wait to be dropped. A position has two hands.

use super::{Position, zobrist};
use crate::board::Army;
use crate::piece::Kind;

/// Only the first so many kinds of a game can be held in hand.
pub const HAND_KINDS: usize = 16;

impl<const W: usize> Position<W> {
    /// How many men of each kind an army holds.
    #[inline]
    pub fn hand(&self, army: Army) -> &[u8; HAND_KINDS] {
        &self.hands[army.index() % 2]
    }

    /// Whether an army has any man in hand.
    #[inline]
    pub fn holds_men(&self, army: Army) -> bool {
        *self.hand(army) != [0; HAND_KINDS]
    }

    /// The kinds that an army holds, each with its count.
    #[inline(always)]
    pub fn held(&self, army: Army) -> impl Iterator<Item = (Kind, u8)> + use<W> {
        // With the counts as the bytes of one number, a bit scan skips the kinds that are not held.
        let mut counts = u128::from_le_bytes(*self.hand(army));
        std::iter::from_fn(move || {
            if counts == 0 {
                return None;
            }
            let kind = counts.trailing_zeros() / 8;
            let count = (counts >> (8 * kind)) as u8;
            counts &= !(0xff << (8 * kind));
            Some((kind as Kind, count))
        })
    }

    /// Adds men to a hand, or takes them out if `change` is negative. The count saturates.
    pub fn add_to_hand(&mut self, army: Army, kind: Kind, change: i8) {
        let count = &mut self.hands[army.index() % 2][usize::from(kind)];
        let old = *count;
        let new = old.saturating_add_signed(change);
        *count = new;
        self.hash ^= zobrist::hand(army, kind, old) ^ zobrist::hand(army, kind, new);
    }
}
