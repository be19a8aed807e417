//! En passant targets.

use crate::board::Cell;
use crate::cpu::rarely;

const MAX_EP_TARGETS: usize = 15;

/// A double step that can be taken en passant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EpTarget {
    /// The cell that the pawn passed: FEN's en passant square.
    pub crossed: Cell,
    /// Where the pawn now stands, which a rule may have changed.
    pub victim: Cell,
}

/// The double steps that can still be taken. A turn of several moves can leave several.
#[derive(Clone, Copy, Debug, Default)]
pub struct EpTargets {
    targets: [EpTarget; MAX_EP_TARGETS],
    len: u8,
}

impl EpTargets {
    #[inline]
    pub fn as_slice(&self) -> &[EpTarget] {
        &self.targets[..usize::from(self.len)]
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        !rarely(self.len != 0)
    }

    /// Adds a double step. When the list is full, the oldest lapses.
    #[inline(always)]
    pub fn push(&mut self, ep_target: EpTarget) {
        if usize::from(self.len) == MAX_EP_TARGETS {
            self.targets.rotate_left(1);
            self.len -= 1;
        }
        self.targets[usize::from(self.len)] = ep_target;
        self.len += 1;
    }

    /// Removes the double step of the man on `victim`.
    #[inline(always)]
    pub(super) fn clear(&mut self, victim: Cell) {
        if !self.is_empty() {
            self.retain(|ep_target| ep_target.victim != victim);
        }
    }

    /// Keeps the targets that pass a test, which may also change them.
    #[cold]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut EpTarget) -> bool) {
        let mut kept = 0;
        for index in 0..usize::from(self.len) {
            let mut ep_target = self.targets[index];
            if keep(&mut ep_target) {
                self.targets[kept] = ep_target;
                kept += 1;
            }
        }
        self.len = kept as u8;
    }
}
