//! Static evaluation.
//!
//! The hand-crafted evaluation is *derived*: its piece values and piece-square tables are worked out from the rules
//! when a game is chosen. Its forms are in `classical`, `siege`, `territory`, `facing` and `multiplayer`, and `style`
//! chooses among them. A network (NNUE) may correct it or take its place.

mod any;
mod army_info;
mod blasts;
mod classical;
mod columns;
mod details;
mod endgame;
mod facing;
mod fairy_threats;
mod forms;
mod geometry;
mod king_safety;
mod material;
mod mobility;
mod multiplayer;
mod passed_pawns;
mod pawns;
mod piece_info;
mod promotion;
mod psqt;
mod siege;
mod style;
mod tapered;
mod territory;
#[cfg(test)]
mod tests;
mod threats;
mod two_boards;

use crate::net::{FULL_PHASE, Features, Network, Weights, WeightsError};
use crate::search::Tunables;
use fairy_threats::{GoalRings, goal_rings};
use geometry::Geometry;
use hensoku_core::board::{Army, Cell, Cells, MAX_ARMIES};
use hensoku_core::piece::{Flag, Kind, Man};
use hensoku_core::position::mix64;
use hensoku_core::ruleset::Ruleset;
use piece_info::PieceInfo;
use promotion::PromotionPaths;
use psqt::Psqt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use style::Style;

pub use any::AnyEvaluator;
pub(crate) use any::{Class, with_evaluator};
pub use material::AverageMobility;
pub use style::alternating_kinds;

/// No evaluation is further from 0 than this.
pub const MAX_EVAL: i32 = 15_000;

/// The bonus for the seat to move.
const TEMPO: i32 = 14;

/// A game that begins with less non-pawn material than this begins part of the way into the endgame.
const MIN_FULL_PHASE_MATERIAL: i32 = 4000;

/// The evaluation of one variant. Threads share it.
pub struct Evaluator<const W: usize> {
    pub rules: Arc<Ruleset<W>>,
    /// What suits the search to this game and this evaluation.
    pub tunables: Tunables,
    network: Option<Network>,
    /// Tells evaluators apart, since they share a thread's pawn hash table.
    id: u64,
    geometry: Geometry<W>,
    /// By `Man::code`.
    pieces: Box<[PieceInfo<W>; Man::CODES]>,
    /// By `Man::code`: what a man is worth in an exchange, unless it is royal.
    piece_values: [i32; Man::CODES],
    /// For White and Black.
    king_psqt: [Psqt<W>; 2],
    /// For White and Black.
    promotion_paths: [PromotionPaths<W>; 2],
    goal_rings: GoalRings<W>,
    /// The non-pawn material of all armies at which the game phase is full.
    full_phase_material: i32,
    /// No pawns open the game up, so the pieces have to close in by themselves.
    has_no_pawns: bool,
    /// How much of the usual bonus a passed pawn gets.
    passed_pawn_percent: i32,
    /// How many confined pieces an army starts with, besides its king.
    guards_at_start: u32,
    style: Style,
}

impl<const W: usize> Evaluator<W> {
    /// The derived evaluation alone.
    pub fn new(rules: Arc<Ruleset<W>>) -> Self {
        static EVALUATORS_MADE: AtomicU64 = AtomicU64::new(0);

        let geometry = Geometry::new(&rules.spec.board);
        let style = Style::of(&rules);
        let pieces = PieceInfo::for_all_men(&rules, &geometry, style);
        let king_psqt = |army: Army| match style {
            Style::Siege => siege::values::for_king(&rules, &geometry, army),
            _ => psqt::for_king(&rules, &geometry, army),
        };
        Self {
            tunables: Tunables::of_family(&rules),
            network: None,
            id: mix64(EVALUATORS_MADE.fetch_add(1, Relaxed)),
            piece_values: piece_values(&rules, &pieces, style),
            king_psqt: [Army::WHITE, Army::BLACK].map(king_psqt),
            promotion_paths: PromotionPaths::for_both_armies(&rules),
            goal_rings: goal_rings(&rules, &geometry),
            full_phase_material: non_pawn_material_at_start(&rules, &pieces).max(MIN_FULL_PHASE_MATERIAL),
            has_no_pawns: rules.spec.pieces.iter().all(|piece| !piece.pawn),
            passed_pawn_percent: passed_pawns::percent(&rules, &pieces),
            guards_at_start: guards_at_start(&rules, &pieces),
            style,
            geometry,
            pieces,
            rules,
        }
    }

    /// Evaluates with a network, if the weights do anything.
    pub fn with_weights(rules: &Arc<Ruleset<W>>, weights: Option<&Weights>) -> Result<Self, WeightsError> {
        let mut evaluator = Self::new(rules.clone());
        let Some(weights) = weights else { return Ok(evaluator) };
        evaluator.tunables = evaluator.tunables.with(&weights.header.search);
        if !weights.is_neutral() {
            let features = Features::new(rules);
            let weights = weights.adapted(&features.layout)?;
            evaluator.network = Some(Network::new(features, &weights));
        }
        Ok(evaluator)
    }

    /// What a man is worth in an exchange. `Man::NOBODY` is worth 0.
    #[inline]
    pub fn piece_value(&self, man: Man) -> i32 {
        if man.is(Flag::Royal) { MAX_EVAL } else { self.piece_values[man.code()] }
    }

    /// What a man is worth on a cell in an endgame, a pawn's nearness to promotion included.
    pub(crate) fn endgame_value(&self, man: Man, cell: Cell) -> i32 {
        let mut value = self.piece(man).value.endgame();
        if self.rules.tables.pawn == Some(man.kind()) {
            value += self.promotion_paths(man.army()).runner_bonus(cell);
        }
        value
    }

    /// In king steps.
    #[inline]
    pub(crate) fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.geometry.distance(from, to)
    }

    /// From 0 on the most remote cells to 100 in the middle.
    #[inline]
    pub(crate) fn centrality(&self, cell: Cell) -> i32 {
        self.geometry.centrality[cell]
    }

    /// A cell and its neighbours.
    #[inline]
    pub(crate) fn around(&self, cell: Cell) -> Cells<W> {
        self.geometry.king_zone[cell]
    }

    pub fn has_network(&self) -> bool {
        self.network.is_some()
    }

    /// The game phase, from `FULL_PHASE` in the opening down to 0, given the non-pawn material of all armies.
    #[inline]
    fn game_phase(&self, non_pawn_material: i32) -> i32 {
        (non_pawn_material * FULL_PHASE / self.full_phase_material).min(FULL_PHASE)
    }

    /// The last step for two seats: adds the tempo, and scales the score by the game's confidence in it.
    #[inline]
    fn final_score(&self, score: i32) -> i32 {
        clamp_eval((score + TEMPO) * self.rules.spec.profile.confidence / 100)
    }

    #[inline]
    fn piece(&self, man: Man) -> &PieceInfo<W> {
        &self.pieces[man.code()]
    }

    #[inline]
    fn promotion_paths(&self, army: Army) -> &PromotionPaths<W> {
        &self.promotion_paths[army.index() % 2]
    }
}

#[inline]
fn clamp_eval(score: i32) -> i32 {
    score.clamp(-MAX_EVAL, MAX_EVAL)
}

fn piece_values<const W: usize>(
    rules: &Ruleset<W>,
    pieces: &[PieceInfo<W>; Man::CODES],
    style: Style,
) -> [i32; Man::CODES] {
    let mut values = std::array::from_fn(|code| {
        let kind = (code / MAX_ARMIES) as Kind;
        if rules.spec.profile.vital.contains(kind) { MAX_EVAL } else { pieces[code].value.middlegame() }
    });
    if style == Style::Siege {
        // A captive counts again, in its captor's hand.
        for man in rules.spec.men().into_iter().filter(|man| !pieces[man.code()].is_king) {
            let Some(held) = rules.kind_in_hand(man) else { continue };
            values[man.code()] += pieces[man.as_kind(held).code()].value.middlegame();
        }
    }
    values
}

fn guards_at_start<const W: usize>(rules: &Ruleset<W>, pieces: &[PieceInfo<W>; Man::CODES]) -> u32 {
    let men = rules.start.army(Army::WHITE).iter().map(|cell| &pieces[rules.start.at(cell).code()]);
    men.filter(|piece| !piece.is_king).map(|piece| piece.guard).sum()
}

/// Of all armies, on the board and in hand.
fn non_pawn_material_at_start<const W: usize>(rules: &Ruleset<W>, pieces: &[PieceInfo<W>; Man::CODES]) -> i32 {
    let start = &rules.start;
    let mut material = 0;
    for cell in start.men() {
        material += pieces[start.at(cell).code()].non_pawn_material;
    }
    for army in rules.spec.board.armies() {
        for (kind, count) in start.held(army) {
            material += pieces[Man::new(army, kind).code()].non_pawn_material * i32::from(count);
        }
    }
    material
}
