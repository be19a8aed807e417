//! Who is still in a game of three or four, and who commands whose men.

use crate::board::{Army, MAX_ARMIES, PerArmy};

/// The state of the seats, which changes only in games of three or four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seats {
    /// The seat that moves each army. A seat that does not command its own is out.
    commanders: PerArmy<Army>,
    /// The armies whose men neither attack nor can be captured.
    pub frozen: PerArmy<bool>,
}

impl Seats {
    pub(super) const AT_START: Self =
        Self { commanders: [Army(0), Army(1), Army(2), Army(3)], frozen: [false; MAX_ARMIES] };

    /// The seat that moves an army's men.
    #[inline]
    pub fn commander(self, army: Army) -> Army {
        self.commanders[army]
    }

    #[inline]
    pub fn is_out(self, seat: Army) -> bool {
        self.commanders[seat] != seat
    }

    /// Puts a seat out, and gives all that it commands to `heir`.
    pub fn bequeath(&mut self, seat: Army, heir: Army) {
        for commander in &mut self.commanders {
            if *commander == seat {
                *commander = heir;
            }
        }
    }

    /// For hashing: a byte for each army, with its commander in the low half and whether it is frozen in the high.
    pub(super) fn bits(self) -> u32 {
        let commanders = u32::from_le_bytes(self.commanders.map(|seat| seat.0));
        let frozen = u32::from_le_bytes(self.frozen.map(u8::from));
        commanders | (frozen << 4)
    }
}
