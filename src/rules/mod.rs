//! The rules, one to a file.

mod alice;
mod chakras;
mod columns;
mod conquest;
mod courtesan;
mod duel;
mod even_ending;
mod partners;
mod pass_over;
mod placing;
mod princess;
mod rifle;
mod self_capture;
mod takeover;
mod trample;
mod turnabout;
mod turning;
mod waiting;

mod annihilation;
mod atomic;
mod bare_king;
mod billiards;
mod capped_pawn;
mod chain;
mod checkless;
mod checks;
mod circe;
mod crazyhouse;
mod declaration;
mod dice;
mod drops;
mod frankfurt;
mod giveaway;
mod goal;
mod grid;
mod kamikaze;
mod kriegspiel;
mod losers;
mod must_capture;
mod pocket;
mod refusal;
mod regicide;
mod replacement;
mod revolving;
mod secret_setup;
mod series;
mod shuffle;
mod stock;
mod three_dice;

pub use declaration::{AnyRule, Aspect, Declaration};

/// Every rule, in the order in which they edit a game at load and in which their hooks are called.
pub const REGISTRY: &[Declaration] = &[
    // The men and their moves.
    giveaway::RULE,
    shuffle::RULE,
    billiards::RULE,
    grid::RULE,
    self_capture::RULE,
    pass_over::RULE,
    chakras::RULE,
    courtesan::RULE,
    rifle::RULE,
    trample::RULE,
    princess::RULE,
    columns::RULE,
    turning::RULE,
    turnabout::RULE,
    pocket::RULE,
    drops::RULE,
    stock::RULE,
    waiting::RULE,
    secret_setup::RULE,
    // The turn.
    series::RULE,
    chain::RULE,
    replacement::RULE,
    refusal::RULE,
    dice::RULE,
    kriegspiel::RULE,
    // Effects: on the captor, then on the victim, then on the board.
    atomic::RULE,
    kamikaze::RULE,
    frankfurt::RULE,
    alice::RULE,
    crazyhouse::RULE,
    circe::RULE,
    revolving::RULE,
    regicide::RULE,
    three_dice::RULE,
    // It has the last word on how a game begins.
    placing::RULE,
    // Limits and goals, which see the position after all effects.
    must_capture::RULE,
    checkless::RULE,
    capped_pawn::RULE,
    checks::RULE,
    goal::RULE,
    losers::RULE,
    bare_king::RULE,
    annihilation::RULE,
    duel::RULE,
    even_ending::RULE,
    // More than two players.
    partners::RULE,
    conquest::RULE,
    takeover::RULE,
];

/// What nearly every rule needs.
mod prelude {
    pub(super) use super::declaration::{Aspect, Built, Declaration, NoHooks, all_of};
    pub(super) use crate::board::{Army, Cell, Cells, PerCell, Region};
    pub(super) use crate::definition::Entry;
    pub(super) use crate::game::{Blueprint, Game, Hooks, Made, Outcome, Rule, Scope, Shortcuts, SlotForm};
    pub(super) use crate::movegen::{Choices, Sink};
    pub(super) use crate::piece::{Facings, Flag, Kind, Kinds, Man};
    pub(super) use crate::position::{Position, Slot, Step, Tag, Turn, Way};
    pub(super) use std::sync::Arc;
}
