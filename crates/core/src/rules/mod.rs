//! The rules, one to a file. A new rule takes its own file and one line in the registry below.
//!
//! `cargo fmt` does not see modules that a macro declares, so run `rustfmt --edition 2024` on a rule's file.

mod declaration;
#[cfg(test)]
mod tests;

pub(crate) use declaration::AnyRule;
pub use declaration::{Aspect, Declaration};

/// Declares each rule's module, and lists its `RULE`.
macro_rules! registry {
    ($($rule:ident,)+) => {
        $(mod $rule;)+

        /// Every rule, in the order in which they edit a game at load and in which their hooks are called.
        pub(crate) const REGISTRY: &[Declaration] = &[$($rule::RULE),+];
    };
}

registry! {
    // The men and their moves.
    giveaway,
    commoner,
    shuffle,
    billiards,
    grid,
    self_capture,
    pass_over,
    chakras,
    courtesan,
    rifle,
    trample,
    princess,
    columns,
    turning,
    turnabout,
    flying_general,
    immunity,
    royals,
    standfast,
    first_leap,
    opposite_castling,
    madrasi,
    patrol,
    koko,
    take_make,
    pocket,
    drops,
    supply,
    drop_sites,
    split_colours,
    quiet_drops,
    gating,
    stock,
    promotion_by_capture,
    late_promotion,
    waiting,
    secret_setup,
    // The turn.
    series,
    walls,
    pass,
    bikjang,
    chain,
    replacement,
    refusal,
    dice,
    kriegspiel,
    // Effects: on the captor, then on the victim, then on the board.
    atomic,
    kamikaze,
    frankfurt,
    andernach,
    anti_circe,
    alice,
    petrify,
    crazyhouse,
    circe,
    revolving,
    flip,
    regicide,
    three_dice,
    // Placing has the last word on how a game begins.
    placing,
    // Limits and goals, which see the position after all effects.
    must_drop,
    must_capture,
    checkless,
    capped_pawn,
    checks,
    shak,
    extinction,
    goal,
    arrival,
    castling_wins,
    alignment,
    connection,
    losers,
    bare_king,
    annihilation,
    duel,
    even_ending,
    head_count,
    counting,
    // Repetitions, and what decides a draw.
    perpetual_check,
    perpetual_chase,
    shuttling,
    repetition_loss,
    tiebreak,
    // More than two players.
    partners,
    conquest,
    takeover,
}

/// What nearly every rule needs.
mod prelude {
    pub(super) use super::declaration::{Aspect, Built, Declaration, NoHooks, all_of};
    pub(super) use crate::board::{Army, Cell, CellMap, Cells, PerArmy, PerCell, Region};
    pub(super) use crate::definition::{Read, Setting};
    pub(super) use crate::movegen::{Choices, Sink};
    pub(super) use crate::piece::{Facings, Flag, Kind, Kinds, Man};
    pub(super) use crate::position::{MoveClass, Position, Slot, Step, Tag, Turn};
    pub(super) use crate::ruleset::{
        Attempt, Census, Cycle, Duty, End, Hooks, InvalidState, Made, Outcome, Rule, Ruleset, Scope, Shortcuts,
        SlotForm, Spec, VerbForm, Wording,
    };
    pub(super) use std::sync::Arc;
}
