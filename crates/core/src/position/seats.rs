//! Who is still in a game of three or four, and who commands whose men.

use crate::board::{Army, MAX_ARMIES, PerArmy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seats {
    /// The seat that moves each army. A seat that does not command its own is out.
    commanders: PerArmy<Army>,
    /// The armies whose men neither attack nor can be captured.
    pub frozen: PerArmy<bool>,
}

impl Seats {
    pub const AT_START: Self = Self { commanders: [Army(0), Army(1), Army(2), Army(3)], frozen: [false; MAX_ARMIES] };

    #[inline(always)]
    pub fn commander(self, army: Army) -> Army {
        self.commanders[army]
    }

    #[inline(always)]
    pub fn is_out(self, seat: Army) -> bool {
        self.commanders[seat] != seat
    }

    /// Puts a seat out, and gives all that it commands to `heir`.
    pub fn bequeath(&mut self, seat: Army, heir: Army) {
        self.commanders = self.commanders.map(|commander| if commander == seat { heir } else { commander });
    }

    pub(super) fn bits(self) -> u32 {
        u32::from_le_bytes(self.commanders.map(|seat| seat.0)) | u32::from_le_bytes(self.frozen.map(u8::from)) << 4
    }
}
