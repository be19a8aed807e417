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
    madrasi,
    patrol,
    koko,
    take_make,
    pocket,
    drops,
    stock,
    waiting,
    secret_setup,
    // The turn.
    series,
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
    crazyhouse,
    circe,
    revolving,
    regicide,
    three_dice,
    // Placing has the last word on how a game begins.
    placing,
    // Limits and goals, which see the position after all effects.
    must_capture,
    checkless,
    capped_pawn,
    checks,
    goal,
    losers,
    bare_king,
    annihilation,
    duel,
    even_ending,
    // More than two players.
    partners,
    conquest,
    takeover,
}

/// What nearly every rule needs.
mod prelude {
    pub(super) use super::declaration::{Aspect, Built, Declaration, NoHooks, all_of};
    pub(super) use crate::board::{Army, Cell, Cells, PerCell, Region};
    pub(super) use crate::definition::Setting;
    pub(super) use crate::movegen::{Choices, Sink};
    pub(super) use crate::piece::{Facings, Flag, Kind, Kinds, Man};
    pub(super) use crate::position::{MoveClass, Position, Slot, Step, Tag, Turn};
    pub(super) use crate::ruleset::{
        Census, Hooks, InvalidState, Made, Outcome, Rule, Ruleset, Scope, Shortcuts, SlotForm, Spec,
    };
    pub(super) use std::sync::Arc;
}
