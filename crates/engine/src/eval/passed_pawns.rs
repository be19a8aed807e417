//! Passed pawns. Their bonus depends on the other men too, so the pawn hash table cannot hold it.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::piece_info::PieceInfo;
use super::promotion::{MAX_PROMOTION_DISTANCE, NEVER, distance_index};
use super::tapered::{Tapered, tapered};
use crate::net::ThreatSink;
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::{MoveClass, Position};
use hensoku_core::ruleset::Ruleset;

/// By the moves still needed to promote.
const PASSED: [Tapered; MAX_PROMOTION_DISTANCE + 1] =
    [Tapered::ZERO, tapered(90, 150), tapered(45, 85), tapered(15, 45), tapered(0, 22), tapered(0, 10)];
/// How much of that a pawn gets if it is free to advance, and if it is not.
const FREE_PERCENT: i32 = 120;
const STOPPED_PERCENT: i32 = 70;
const UNSTOPPABLE: Tapered = tapered(0, 350);

// King proximity: how much nearer to the stop cell our king is than theirs.
/// A king that is further away, or missing, counts as this far.
const MAX_KING_DISTANCE: i32 = 5;
const ENEMY_KING_DISTANCE_WEIGHT: i32 = 2;
const NEUTRAL_KING_PROXIMITY: i32 = 3;
/// So much proximity is worth the endgame value of `PASSED` once more.
const KING_PROXIMITY_DIVISOR: i32 = 9;

/// The bonuses are for a pawn that becomes a major piece. For a minor one they shrink as its value does against this.
const FULL_PROMOTION_VALUE: i32 = 600;

/// How much of the bonuses a game's passed pawns get.
pub fn percent<const W: usize>(rules: &Ruleset<W>, pieces: &[PieceInfo<W>; Man::CODES]) -> i32 {
    let by_rules = rules.spec.profile.promotion;
    let Some(pawn) = rules.tables.pawn else { return by_rules };
    let choices = rules.spec.piece(pawn).promotion.kinds.map(|kind| &pieces[Man::new(Army::WHITE, kind).code()]);
    match choices.max_by_key(|piece| piece.value.middlegame()) {
        Some(best) if best.minor_mask.any() => by_rules * best.value.middlegame() / FULL_PROMOTION_VALUE,
        _ => by_rules,
    }
}

impl<const W: usize> Evaluator<W> {
    /// The bonus for those of `passed_pawns` that are ours.
    #[inline(always)]
    pub(super) fn passed_pawns(
        &self,
        pos: &Position<W>,
        passed_pawns: Cells<W>,
        us: &ArmyInfo<W>,
        them: &ArmyInfo<W>,
        sink: &mut impl ThreatSink,
    ) -> Tapered {
        let mut score = Tapered::ZERO;
        for cell in passed_pawns & us.pawns & !pos.flagged(Flag::Marked) {
            score += self.passed_pawn(pos, cell, us, them, sink).percent(self.passed_pawn_percent);
        }
        score
    }

    #[inline(always)]
    fn passed_pawn(
        &self,
        pos: &Position<W>,
        cell: Cell,
        us: &ArmyInfo<W>,
        them: &ArmyInfo<W>,
        sink: &mut impl ThreatSink,
    ) -> Tapered {
        let paths = self.promotion_paths(us.army);
        if paths.moves_left[cell] == NEVER {
            return Tapered::ZERO;
        }
        let distance = distance_index(paths.moves_left[cell]);

        let stop_cell = paths.stop_cell[cell];
        let is_blocked = pos.occupied().contains(stop_cell);
        let is_free = !(pos.occupied() | (them.attacks & !us.attacks)).contains(stop_cell);
        sink.add_passed_pawn(us.army, distance as u32, is_free, is_blocked);

        let our_distance = self.king_distance(us, stop_cell).min(MAX_KING_DISTANCE);
        let their_distance = self.king_distance(them, stop_cell).min(MAX_KING_DISTANCE);
        let proximity = ENEMY_KING_DISTANCE_WEIGHT * their_distance - our_distance - NEUTRAL_KING_PROXIMITY;
        sink.add_king_proximity(us.army, distance as u32, proximity);

        let bonus = PASSED[distance];
        bonus.percent(if is_free { FREE_PERCENT } else { STOPPED_PERCENT })
            + tapered(0, bonus.endgame() * proximity / KING_PROXIMITY_DIVISOR)
            + UNSTOPPABLE.when(self.is_unstoppable(pos, cell, us, them))
    }

    /// The rule of the square, against an enemy who has only a king and pawns.
    #[inline(always)]
    fn is_unstoppable(&self, pos: &Position<W>, cell: Cell, us: &ArmyInfo<W>, them: &ArmyInfo<W>) -> bool {
        let paths = self.promotion_paths(us.army);
        let pursuers = pos.army(them.army) & !pos.of_class(MoveClass::Pawn) & !pos.flagged(Flag::Royal);
        let head_start = if pos.turn.seat == us.army { 0 } else { 1 };
        let king_moves = self.king_distance(them, paths.promotion_cell[cell]) - head_start;
        pursuers.is_empty()
            && king_moves > paths.moves_left[cell].into()
            && !paths.front_span[cell].intersects(pos.occupied())
    }

    #[inline(always)]
    fn king_distance(&self, info: &ArmyInfo<W>, to: Cell) -> i32 {
        info.king.map_or(MAX_KING_DISTANCE, |king| self.geometry.distance(king, to))
    }
}
