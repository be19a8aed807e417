//! Exact answers, for games without chance or secrets: direct mates, problems with a stipulation, and
//! proofs of a forced win.

mod budget;
mod mate;
mod mate_text;
mod phrase;
pub mod problem;
mod proof;
mod prover;
#[cfg(test)]
mod tests;

use hensoku_core::board::Army;
use hensoku_core::game::{Game, with_history};
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Ruleset, WHOLE};

pub use budget::Budget;
pub use mate::{Branch, Mates};
pub use phrase::{Phrase, Word};
pub use proof::{Proof, Verdict};
pub(crate) use prover::Prover;

/// The keys of a direct mate within so many turns, found on the current rayon pool.
/// `with_play` asks for the play after each key too.
pub fn mates(game: &Game, turns: u8, with_play: bool, budget: &Budget) -> Mates {
    with_history!(game.history(), history => mate::mates(&history.rules, &history.now, turns, with_play, budget))
}

/// Looks for a forced win by proof-number search.
pub fn prove(game: &Game, budget: &Budget) -> Proof {
    with_history!(game.history(), history => proof::prove(&history.rules, &history.now, budget))
}

#[inline]
fn side_to_act<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Army {
    rules.spec.side_of(pos.turn.to_act())
}

/// Whether a side has the whole point in a position that has no step.
fn has_won<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, side: Army) -> bool {
    rules.ending(pos).share(side) == WHOLE
}

/// Whether a position that has steps can no longer be won by a side.
fn is_hopeless<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, side: Army) -> bool {
    pos.seats().is_out(side) || (rules.is_between_turns(pos) && (rules.lacks_progress(pos) || rules.is_dead(pos)))
}
