//! How much the move tables tell of a game, to judge by what its rules declare.

use hensoku_core::position::MoveClass;
use hensoku_core::rules::{Aspect, Declaration};
use hensoku_core::ruleset::{Hooks, Ruleset};

/// The hooks that have no bearing on moves.
const JUDGING: Hooks = Hooks::EVAL_TERM
    .union(Hooks::LACKS_PROGRESS)
    .union(Hooks::CANNOT_WIN)
    .union(Hooks::REPETITION)
    .union(Hooks::TIEBREAK)
    .union(Hooks::PLACING);
/// Those of a rule that decides what follows from a capture.
const CAPTURING: Hooks = JUDGING.union(Hooks::NARROW).union(Hooks::EFFECT).union(Hooks::PROMOTIONS);
/// Those that change moves and take checks away, but add no check and no other way to end.
const LIMITING: Hooks = CAPTURING
    .union(Hooks::PREFER)
    .union(Hooks::VETO)
    .union(Hooks::ATTACKERS)
    .union(Hooks::SHIELDS)
    .union(Hooks::SWEEP)
    .union(Hooks::MOVES)
    .union(Hooks::EN_PASSANT)
    .union(Hooks::DROPS)
    .union(Hooks::DROP_CELLS)
    .union(Hooks::VARY);

/// What holds in chess, and lets a sieve leave steps out.
#[derive(Clone, Copy, Debug)]
pub struct Insight {
    /// A mate needs a man that attacks the king by the tables.
    pub checks: bool,
    /// The men are regular, a quiet move is one of the tables' and has no effect, and a king has each such move to a
    /// cell that they show to be safe.
    pub nets: bool,
    /// Check and quiet moves are just as in chess.
    pub quiet_moves: bool,
    /// A capture does no more than remove its victim and put its captor somewhere.
    pub roaming_captures: bool,
    /// Captures are just as in chess.
    pub plain_captures: bool,
}

impl Insight {
    pub fn of<const W: usize>(rules: &Ruleset<W>, declarations: &[&Declaration]) -> Self {
        let all = |test: fn(&Declaration) -> bool| {
            !rules.is_multiplayer() && declarations.iter().all(|rule| JUDGING.contains(rule.hooks) || test(rule))
        };
        let is_regular = |kind| !rules.move_classes().ways(kind).contains(&MoveClass::Odd);
        Self {
            checks: all(|rule| LIMITING.contains(rule.hooks)),
            nets: rules.spec.kinds().all(is_regular) && all(|rule| keeps_nets(rule) || decides_only_captures(rule)),
            quiet_moves: all(decides_only_captures),
            roaming_captures: all(keeps_nets),
            plain_captures: all(|_| false),
        }
    }
}

fn keeps_nets(rule: &Declaration) -> bool {
    rule.keeps_mating_nets
}

fn decides_only_captures(rule: &Declaration) -> bool {
    let decides_captures = rule.owns.contains(&Aspect::Victim) || rule.owns.contains(&Aspect::Captor);
    decides_captures && CAPTURING.contains(rule.hooks) && !rule.abolishes.contains(&Aspect::PlainMoves)
}
