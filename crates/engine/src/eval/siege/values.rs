//! Piece values and piece-square tables for the siege, where men are confined, go one way, or have a promoted form.

use crate::eval::geometry::{Geometry, relative_rank};
use crate::eval::material::{self, AverageMobility, Weighting};
use crate::eval::psqt::{self, Psqt};
use crate::eval::style::alternating_kinds;
use crate::eval::tapered::{Tapered, tapered};
use hensoku_core::board::{Army, Cell, Cells, PerCell};
use hensoku_core::piece::{Kind, Man, promoted_form};
use hensoku_core::ruleset::Ruleset;

/// The game is decided at close quarters, so value grows no faster than mobility.
const CENTIPAWNS_PER_CELL: f64 = 60.0;
/// A cell that a man attacks but cannot move to, as a cannon's beyond its hurdle, counts for less.
const WEIGHTING: Weighting = Weighting { moves: 2, attacks: 3, both: 1 };
/// A confined man only ever defends, so more cells than this are of no use to it.
const MAX_CONFINED_MOBILITY: f64 = 2.1;
/// A man is worth this part of what it gains by promotion, before it promotes.
const PROMOTION_PERCENT: i32 = 35;

const PAWN: Tapered = tapered(22, 35);
/// For each cell that a pawn attacks.
const PAWN_ATTACK: Tapered = tapered(24, 30);
/// For each cell that a confined man attacks on an empty board.
const GUARD_ATTACK: Tapered = tapered(5, 3);
/// For a man that cannot go back, and so waits best where it starts.
const IN_RESERVE: Tapered = tapered(20, 0);
/// For each step that a king has gone from where it starts.
const KING_ASTRAY: Tapered = tapered(-35, -5);

pub fn mobility<const W: usize>(rules: &Ruleset<W>, kind: Kind) -> AverageMobility {
    AverageMobility::over(rules, kind, haunts(rules, Man::new(Army::WHITE, kind)), WEIGHTING)
}

/// The cells on which a man is to be met. A confined one may not even reach all of its region.
fn haunts<const W: usize>(rules: &Ruleset<W>, man: Man) -> Cells<W> {
    let mut frontier: Cells<W> = rules.spec.homes(man.army(), man.kind()).resized();
    if !is_confined(rules, man.kind()) || frontier.is_empty() {
        return rules.habitat(man);
    }
    let mut reached = Cells::NONE;
    while let Some(from) = frontier.first() {
        reached |= Cells::one(from);
        frontier = (frontier | rules.tables.reach(man, from, Cells::NONE).moves) & !reached;
    }
    reached
}

pub fn is_confined<const W: usize>(rules: &Ruleset<W>, kind: Kind) -> bool {
    rules.spec.piece(kind).confined_to.is_some()
}

/// `mobilities` are by kind.
pub fn piece_value<const W: usize>(
    rules: &Ruleset<W>,
    geometry: &Geometry<W>,
    kind: Kind,
    mobilities: &[AverageMobility],
) -> Tapered {
    let piece = rules.spec.piece(kind);
    let value_of = |kind: Kind| value_as_it_is(rules, geometry, kind, mobilities[usize::from(kind)]);
    let value = value_of(kind);
    let Some(form) = promoted_form(&rules.spec.pieces, piece.letter) else { return value };

    if alternating_kinds(rules).contains(kind) {
        return (value_of(piece.base.unwrap_or(kind)) + value_of(form)).percent(50);
    }
    // A pawn's way to promotion is long, and its table rewards it as it goes.
    value + (value_of(form) - value).percent(PROMOTION_PERCENT).when(!piece.pawn)
}

fn value_as_it_is<const W: usize>(
    rules: &Ruleset<W>,
    geometry: &Geometry<W>,
    kind: Kind,
    mobility: AverageMobility,
) -> Tapered {
    let man = Man::new(Army::WHITE, kind);
    if rules.is_pawn(man) {
        return PAWN + PAWN_ATTACK * attacks_at_home(rules, man);
    }
    let most = if is_confined(rules, kind) { MAX_CONFINED_MOBILITY } else { f64::MAX };
    let centipawns = |cells: f64| (CENTIPAWNS_PER_CELL * cells.min(most) * material::scale(geometry)) as i32;
    tapered(centipawns(mobility.middlegame), centipawns(mobility.endgame))
}

fn attack_count<const W: usize>(rules: &Ruleset<W>, man: Man, cell: Cell) -> i32 {
    rules.tables.reach(man, cell, Cells::NONE).attacks.count() as i32
}

fn attacks_at_home<const W: usize>(rules: &Ruleset<W>, man: Man) -> i32 {
    let homes = rules.spec.homes(man.army(), man.kind());
    homes.iter().map(|cell| attack_count(rules, man, cell)).max().unwrap_or(1)
}

/// What a man's cell adds to its value.
pub fn placement<const W: usize>(rules: &Ruleset<W>, geometry: &Geometry<W>, man: Man, is_minor: bool) -> Psqt<W> {
    if rules.is_pawn(man) {
        return pawn_placement(rules, geometry, man);
    }
    if is_confined(rules, man.kind()) {
        return PerCell::from_fn(|cell| GUARD_ATTACK * attack_count(rules, man, cell));
    }
    if rules.tables.cells.iter().all(|cell| only_advances(rules, man, cell)) {
        let homes = rules.spec.homes(man.army(), man.kind());
        return PerCell::from_fn(|cell| IN_RESERVE.when(homes.contains(cell)));
    }
    psqt::piece_placement(rules, geometry, man, is_minor)
}

/// A pawn gains by the moves that it gets on its way, unless it has come to the end of that.
fn pawn_placement<const W: usize>(rules: &Ruleset<W>, geometry: &Geometry<W>, pawn: Man) -> Psqt<W> {
    let at_home = attacks_at_home(rules, pawn);
    let mut psqt = psqt::pawn_placement(rules, geometry);
    for cell in rules.tables.cells {
        let can_advance = advances(rules, pawn, cell).any(|ranks| ranks > 0);
        let attacks = if can_advance { attack_count(rules, pawn, cell) } else { 1 };
        psqt[cell] += PAWN_ATTACK * (attacks - at_home);
    }
    psqt
}

fn only_advances<const W: usize>(rules: &Ruleset<W>, man: Man, cell: Cell) -> bool {
    advances(rules, man, cell).all(|ranks| ranks > 0)
}

/// How many ranks each move from a cell gains on an empty board.
fn advances<const W: usize>(rules: &Ruleset<W>, man: Man, from: Cell) -> impl Iterator<Item = i32> {
    let rank = move |cell: Cell| relative_rank(&rules.spec.board, man.army(), cell);
    rules.tables.reach(man, from, Cells::NONE).moves.iter().map(move |to| rank(to) - rank(from))
}

/// A king in a palace has no wing to go to, and stays at home.
pub fn for_king<const W: usize>(rules: &Ruleset<W>, geometry: &Geometry<W>, army: Army) -> Psqt<W> {
    match rules.king_of(&rules.start, army) {
        Some(home) if is_confined(rules, rules.start.at(home).kind()) => {
            PerCell::from_fn(|cell| KING_ASTRAY * geometry.distance(home, cell))
        }
        _ => psqt::for_king(rules, geometry, army),
    }
}
