//! Exact answers, for games without chance or secrets: direct mates, and proofs of a forced win.

mod mate;
mod proof;
#[cfg(test)]
mod tests;

use crate::board::Army;
use crate::game::{Game, WHOLE};
use crate::position::Position;
pub use mate::{Branch, Mates, mates};
pub use proof::{Proof, Prover, Verdict, prove};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// What a solver may use.
pub struct Budget<'a> {
    pub megabytes: usize,
    pub deadline: Option<Instant>,
    /// Set from outside, or when the deadline has passed.
    pub stop: &'a AtomicBool,
}

impl Budget<'_> {
    fn is_spent(&self) -> bool {
        self.stop.load(Relaxed)
    }

    fn look_at_clock(&self) {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.stop.store(true, Relaxed);
        }
    }
}

fn side_to_act<const W: usize>(game: &Game<W>, pos: &Position<W>) -> Army {
    game.spec.side_of(pos.turn.to_act())
}

/// Whether a side has the whole point in a position that has no step.
fn has_won<const W: usize>(game: &Game<W>, pos: &Position<W>, side: Army) -> bool {
    game.ending(pos).share(side) == WHOLE
}

/// Whether a position that has steps can no longer be won by a side.
fn is_hopeless<const W: usize>(game: &Game<W>, pos: &Position<W>, side: Army) -> bool {
    pos.seats().is_out(side) || game.is_between_turns(pos) && (game.lacks_progress(pos) || game.is_dead(pos))
}
