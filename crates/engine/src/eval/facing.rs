//! The derived evaluation for armies whose men all face a direction. What counts is where they point, whatever stands
//! between.

use super::Evaluator;
use super::king_safety::tropism;
use super::tapered::{Tapered, tapered};
use crate::net::{EvalTerms, ThreatSink};
use hensoku_core::board::{Army, Cells};
use hensoku_core::position::Position;

/// For each cell that a man points at, and that no friend stands on.
const MOBILITY: i32 = 4;
/// For each enemy that is pointed at.
const X_RAY_THREAT: i32 = 9;
/// For a man that points towards the enemy king.
const FACING_KING: i32 = 12;
/// By how many cells of the enemy's king zone are pointed at.
const KING_ZONE_ATTACK: [i32; 8] = [0, 12, 32, 60, 95, 135, 180, 230];

#[derive(Default)]
struct ArmyScore {
    score: Tapered,
    non_pawn_material: i32,
}

impl<const W: usize> Evaluator<W> {
    /// For the seat to move.
    #[inline(always)]
    pub(super) fn facing_terms<S: ThreatSink>(&self, pos: &Position<W>, sink: &mut S) -> EvalTerms {
        if S::IS_WANTED {
            self.find_threat_features(pos, sink);
        }
        let us = self.evaluate_facings(pos, pos.turn.seat);
        let them = self.evaluate_facings(pos, pos.turn.seat.opponent());
        let phase = self.game_phase(us.non_pawn_material + them.non_pawn_material);
        let score = (us.score - them.score).interpolate(phase);
        EvalTerms::new(self.final_score(score), phase, [])
    }

    #[inline(always)]
    fn evaluate_facings(&self, pos: &Position<W>, army: Army) -> ArmyScore {
        let mut total = ArmyScore::default();
        let Some(enemy_king) = self.rules.king_of(pos, army.opponent()) else { return total };

        let men = pos.army(army);
        let mut all_rays = Cells::NONE;
        let mut bonus = 0;
        for cell in men {
            let man = pos.at(cell);
            let piece = self.piece(man);
            if piece.is_king {
                continue;
            }
            let distance = self.geometry.distance(enemy_king, cell);
            total.score += piece.value + tropism(distance);
            total.non_pawn_material += piece.non_pawn_material;

            let rays = self.rules.tables.move_table(man).threats[cell];
            let faces_king = rays.intersects(self.geometry.within(enemy_king, distance - 1));
            all_rays |= rays;
            bonus += MOBILITY * (rays & !men).count() as i32;
            bonus += if faces_king { FACING_KING } else { 0 };
        }

        let zone_cells = (all_rays & self.geometry.king_zone[enemy_king]).count() as usize;
        bonus += KING_ZONE_ATTACK[zone_cells.min(KING_ZONE_ATTACK.len() - 1)];
        bonus += X_RAY_THREAT * (all_rays & pos.army(army.opponent())).count() as i32;
        total.score += tapered(bonus, bonus);
        total
    }
}
