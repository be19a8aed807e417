//! Men are kept in a set for each way of moving, not for each kind: a queen is in two.

use crate::piece::{Kind, MAX_KINDS};

/// A way of moving that has a set of its own in every position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveClass {
    /// The one kind whose moves are generated for all its men at once, by shifts.
    Pawn,
    Straight,
    Diagonal,
    FirstLeap,
    SecondLeap,
    ThirdLeap,
    /// Kinds that fit no other way, whose men are handled one by one.
    Odd,
    /// Kinds whose capture ends the game. They are in their other ways too, and are kept here only to be found quickly.
    Vital,
    /// Pads a kind's list of ways, so that putting a man needs no branch. The set means nothing.
    Spare,
}

impl MoveClass {
    pub const COUNT: usize = 9;
    pub const LEAPS: [Self; 3] = [Self::FirstLeap, Self::SecondLeap, Self::ThirdLeap];
}

/// The ways of each kind in a game.
#[derive(Clone, Debug)]
pub struct MoveClasses([[MoveClass; 3]; MAX_KINDS]);

impl Default for MoveClasses {
    fn default() -> Self {
        Self::new()
    }
}

impl MoveClasses {
    pub fn new() -> Self {
        Self([[MoveClass::Spare; 3]; MAX_KINDS])
    }

    pub fn enrol(&mut self, kind: Kind, ways: &[MoveClass]) {
        self.0[usize::from(kind)][..ways.len()].copy_from_slice(ways);
    }

    #[inline(always)]
    pub fn ways(&self, kind: Kind) -> [MoveClass; 3] {
        self.0[usize::from(kind) % MAX_KINDS]
    }
}
