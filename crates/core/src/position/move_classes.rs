//! Move classes. A position has a bitboard for each way of moving, not for each kind: a queen is in two.

use crate::piece::{Kind, MAX_KINDS};

/// A way of moving that has a bitboard of its own in every position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveClass {
    /// The one kind whose moves are generated for all its men at once, by shifts.
    Pawn,
    /// Sliders on a rook's lines.
    Straight,
    /// Sliders on a bishop's lines.
    Diagonal,
    /// The game's first three sets of leaps that are alike in all directions, such as a knight's or a king's.
    FirstLeap,
    SecondLeap,
    ThirdLeap,
    /// Kinds that fit no other class, whose men are handled one by one.
    Odd,
    /// Kinds whose capture ends the game. They are in their other classes too, and here only to be found quickly.
    Vital,
    /// Pads a kind's list of classes, so that putting a man needs no branch. Its bitboard means nothing.
    Spare,
}

impl MoveClass {
    pub const COUNT: usize = 9;
    pub const LEAPS: [Self; 3] = [Self::FirstLeap, Self::SecondLeap, Self::ThirdLeap];
}

/// The classes of each kind in a game.
#[derive(Clone, Debug)]
pub struct MoveClasses([[MoveClass; MoveClasses::PER_KIND]; MAX_KINDS]);

impl Default for MoveClasses {
    fn default() -> Self {
        Self([[MoveClass::Spare; Self::PER_KIND]; MAX_KINDS])
    }
}

impl MoveClasses {
    /// The most classes that one kind is in.
    pub(crate) const PER_KIND: usize = 3;

    pub(crate) fn assign(&mut self, kind: Kind, classes: &[MoveClass]) {
        self.0[usize::from(kind)][..classes.len()].copy_from_slice(classes);
    }

    /// The classes of a kind, padded with `MoveClass::Spare`.
    #[inline]
    pub fn ways(&self, kind: Kind) -> [MoveClass; Self::PER_KIND] {
        self.0[usize::from(kind) % MAX_KINDS]
    }
}
