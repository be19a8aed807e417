//! A man as the mailbox holds it.

use crate::board::Army;

/// A kind of piece: its place in the game's list of pieces.
pub type Kind = u8;

/// One more than the highest kind.
pub const MAX_KINDS: usize = 32;

// The fields of a `Man`, from the lowest bit: army (2), kind (5), facing (3) and flags.
const KIND_SHIFT: u32 = 2;
const FACING_SHIFT: u32 = 7;
const FLAGS_SHIFT: u32 = 10;
const ARMY_MASK: u16 = 0b11;
const KIND_MASK: u16 = 0b1_1111 << KIND_SHIFT;
const FACING_MASK: u16 = 0b111 << FACING_SHIFT;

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

    #[inline]
    const fn bit(self) -> u16 {
        1 << (FLAGS_SHIFT + self as u32)
    }
}

/// An army, a kind, a facing and flags, in 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Man(u16);

impl Man {
    /// The number of values of `pose`.
    pub const POSES: usize = 1 << FLAGS_SHIFT;
    /// The number of values of `code`.
    pub const CODES: usize = 1 << FACING_SHIFT;

    /// What an empty cell holds. No game has the last kind.
    pub const NOBODY: Self = Self(KIND_MASK | ARMY_MASK);

    #[inline]
    pub fn new(army: Army, kind: Kind) -> Self {
        Self((u16::from(kind) << KIND_SHIFT) | u16::from(army.0))
    }

    #[inline]
    pub fn army(self) -> Army {
        Army((self.0 & ARMY_MASK) as u8)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        ((self.0 & KIND_MASK) >> KIND_SHIFT) as Kind
    }

    /// How many notches the man has turned, clockwise from its army's forward.
    #[inline]
    pub fn facing(self) -> u8 {
        ((self.0 & FACING_MASK) >> FACING_SHIFT) as u8
    }

    #[inline]
    pub fn with_facing(self, facing: u8) -> Self {
        Self((self.0 & !FACING_MASK) | (u16::from(facing) << FACING_SHIFT))
    }

    /// Army, kind and facing together, which decide how it moves, as an index below `Man::POSES`.
    #[inline]
    pub fn pose(self) -> usize {
        usize::from(self.0) % Self::POSES
    }

    /// Army and kind together, as an index below `Man::CODES`.
    #[inline]
    pub fn code(self) -> usize {
        usize::from(self.0 & (KIND_MASK | ARMY_MASK))
    }

    #[inline]
    pub fn bits(self) -> u16 {
        self.0
    }

    #[inline]
    pub fn is(self, flag: Flag) -> bool {
        self.0 & flag.bit() != 0
    }

    /// A bit for each of `Flag::ALL`.
    #[inline]
    pub fn flags(self) -> u32 {
        u32::from(self.0 >> FLAGS_SHIFT)
    }

    /// The same man, with a flag set or cleared.
    #[inline]
    pub fn with(self, flag: Flag, on: bool) -> Self {
        let bit = if on { flag.bit() } else { 0 };
        Self((self.0 & !flag.bit()) | bit)
    }

    /// The same man, flags included, turned into another kind that faces forward.
    #[inline]
    pub fn as_kind(self, kind: Kind) -> Self {
        Self((self.0 & !(KIND_MASK | FACING_MASK)) | (u16::from(kind) << KIND_SHIFT))
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u64);

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(!0);

    #[inline]
    pub fn contains(self, kind: Kind) -> bool {
        (self.0 >> (kind % 64)) & 1 != 0
    }

    pub fn with(self, kind: Kind) -> Self {
        Self(self.0 | (1 << kind))
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl Iterator for Kinds {
    type Item = Kind;

    #[inline]
    fn next(&mut self) -> Option<Kind> {
        if self.0 == 0 {
            return None;
        }
        let kind = self.0.trailing_zeros() as Kind;
        self.0 &= self.0 - 1;
        Some(kind)
    }

    #[inline]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::NONE, Self::with)
    }
}
