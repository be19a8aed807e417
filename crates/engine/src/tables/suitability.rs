//! Which games can have tables. Whatever is not known to be safe is refused.

use super::error::Unsuitable;
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Turn};
use hensoku_core::ruleset::{Hooks, Ruleset, Secrets};

/// A move number by which every game that can have tables has its lasting lengths of turns.
pub const LATE_MOVE: u16 = 100;

/// The hooks that have no bearing on a quiet move of a man that does not promote.
const INERT_HOOKS: Hooks = Hooks::VERDICT
    .union(Hooks::DROPS)
    .union(Hooks::DROP_CELLS)
    .union(Hooks::PROMOTIONS)
    .union(Hooks::EVAL_TERM)
    .union(Hooks::PLACING)
    .union(Hooks::LACKS_PROGRESS)
    .union(Hooks::CANNOT_WIN);

/// The hooks that see nothing but positions and steps. A new hook keeps its games from tables until it is listed here.
const KNOWN_HOOKS: Hooks = INERT_HOOKS
    .union(Hooks::AFTERMATH)
    .union(Hooks::SCOPE)
    .union(Hooks::SIGHT)
    .union(Hooks::CHECK)
    .union(Hooks::OWN_STEPS)
    .union(Hooks::INTERCEPT)
    .union(Hooks::MOVES)
    .union(Hooks::EN_PASSANT)
    .union(Hooks::VARY)
    .union(Hooks::FORMS)
    .union(Hooks::CHECKERS)
    .union(Hooks::SUPPLY)
    .union(Hooks::ALL_ATTACKERS);

/// Refuses a game that cannot have tables.
pub fn admit<const W: usize>(rules: &Ruleset<W>) -> Result<(), Unsuitable> {
    if rules.is_multiplayer() {
        return Err(Unsuitable::Seats);
    }
    // A secret array is in the open long before any ending.
    if !matches!(rules.spec.secrets, Secrets::None | Secrets::Array) {
        return Err(Unsuitable::Secrets);
    }
    if rules.has_hook(Hooks::REPETITION) {
        return Err(Unsuitable::Repetition);
    }
    if rules.has_hook(Hooks::TIEBREAK) {
        return Err(Unsuitable::Tiebreak);
    }
    if rules.has_hook(!KNOWN_HOOKS) {
        return Err(Unsuitable::UnknownHook);
    }
    if first_steady_move(rules) >= LATE_MOVE {
        return Err(Unsuitable::GrowingSeries);
    }
    Ok(())
}

/// The move number from which on each seat's turns are all of one length.
pub fn first_steady_move<const W: usize>(rules: &Ruleset<W>) -> u16 {
    let turns_of = |number: u16| [Army::WHITE, Army::BLACK].map(|seat| turn_at(rules, seat, number).length);
    let lasting = turns_of(LATE_MOVE);
    let last_unlike = (1..LATE_MOVE).rev().find(|&number| turns_of(number) != lasting);
    last_unlike.map_or(1, |number| number + 1)
}

fn turn_at<const W: usize>(rules: &Ruleset<W>, seat: Army, number: u16) -> Turn {
    let mut pos = Position::empty();
    pos.number = number;
    rules.begin_turn(&mut pos, seat, None);
    pos.turn
}

/// Whether the move tables and check alone decide the quiet moves.
pub fn has_plain_moves<const W: usize>(rules: &Ruleset<W>) -> bool {
    !rules.has_hook(!INERT_HOOKS)
}
