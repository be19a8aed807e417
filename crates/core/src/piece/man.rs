//! A man as the mailbox holds it.

use crate::board::Army;

/// A kind of piece: its place in the game's list of pieces.
pub type Kind = u8;

/// One more than the highest kind.
pub const MAX_KINDS: usize = 32;

/// A property that stays with a man as it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    /// Must be kept out of check.
    Royal,
    /// May castle, or make the moves that only a first move allows.
    Unmoved,
    /// Began as a pawn, in games where that matters.
    Promoted,
    /// Picked out by a rule.
    Marked,
    /// Stands on the second of two boards.
    SecondBoard,
}

impl Flag {
    pub const ALL: [Self; 5] = [Self::Royal, Self::Unmoved, Self::Promoted, Self::Marked, Self::SecondBoard];

    const fn bit(self) -> u16 {
        0x400 << self as u16
    }
}

/// An army, a kind, a facing and flags, in 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Man(u16);

impl Man {
    pub const POSES: usize = 1024;
    pub const CODES: usize = 128;

    /// What an empty cell holds. No game has the last kind.
    pub const NOBODY: Self = Self(0x7f);

    #[inline(always)]
    pub fn new(army: Army, kind: Kind) -> Self {
        Self(u16::from(kind) << 2 | u16::from(army.0))
    }

    #[inline(always)]
    pub fn army(self) -> Army {
        Army(self.0 as u8 & 3)
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        (self.0 as u8 >> 2) & 31
    }

    /// How many notches it has turned, clockwise from its army's forward.
    #[inline(always)]
    pub fn facing(self) -> u8 {
        (self.0 >> 7) as u8 & 7
    }

    #[inline(always)]
    pub fn with_facing(self, facing: u8) -> Self {
        Self(self.0 & !0x380 | u16::from(facing) << 7)
    }

    /// Army, kind and facing together, which decide how it moves, as an index below `Man::POSES`.
    #[inline(always)]
    pub fn pose(self) -> usize {
        usize::from(self.0) % Self::POSES
    }

    /// Army and kind together, as an index below `Man::CODES`.
    #[inline(always)]
    pub fn code(self) -> usize {
        usize::from(self.0 & 0x7f)
    }

    #[inline(always)]
    pub fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub fn is(self, flag: Flag) -> bool {
        self.0 & flag.bit() != 0
    }

    /// A bit for each of `Flag::ALL`.
    #[inline(always)]
    pub fn flags(self) -> u32 {
        u32::from(self.0 >> 10)
    }

    #[inline(always)]
    pub fn with(self, flag: Flag, on: bool) -> Self {
        Self(self.0 & !flag.bit() | if on { flag.bit() } else { 0 })
    }

    /// The same man, flags included, turned into another kind that faces forward.
    #[inline(always)]
    pub fn as_kind(self, kind: Kind) -> Self {
        Self(self.0 & !0x3fc | u16::from(kind) << 2)
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u64);

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(!0);

    #[inline(always)]
    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> (kind % 64) & 1 != 0
    }

    pub fn with(self, kind: Kind) -> Self {
        Self(self.0 | 1 << kind)
    }
}

impl Iterator for Kinds {
    type Item = Kind;

    #[inline(always)]
    fn next(&mut self) -> Option<Kind> {
        let kind = (self.0 != 0).then(|| self.0.trailing_zeros() as Kind);
        self.0 &= self.0.wrapping_sub(1);
        kind
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::NONE, Self::with)
    }
}
