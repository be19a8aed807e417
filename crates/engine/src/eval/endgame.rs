//! Endgame knowledge: a scale factor for drawish material, and a mop-up term that drives a lone king to the edge.

use super::Evaluator;
use super::army_info::ArmyInfo;
use hensoku_core::position::Position;
use hensoku_core::ruleset::Shortcuts;

/// Without pawns, a smaller lead in non-pawn material than this seldom wins.
const WINNING_LEAD: i32 = 400;
/// But with this much non-pawn material, the strong side is not yet in a drawish endgame.
const DRAWISH_MATERIAL_LIMIT: i32 = 1100;
/// The scale factor of a drawish endgame is one over this.
const DRAWISH_DIVISOR: i32 = 6;

/// Mopping up begins when the weak side has no pawns, and no more non-pawn material than this.
const MOP_UP_MATERIAL: i32 = 600;
const MOP_UP_BONUS: i32 = 250;
/// Off that bonus: for a weak king in the very middle, for each step between the kings, and for each flight cell.
const MOP_UP_CENTRALITY: i32 = 150;
const MOP_UP_KING_DISTANCE: i32 = 12;
const MOP_UP_FLIGHT: i32 = 4;

impl<const W: usize> Evaluator<W> {
    /// Corrects our score for what the remaining material can achieve.
    #[inline(always)]
    pub(super) fn adjust_for_endgame(
        &self,
        pos: &Position<W>,
        score: i32,
        us: &ArmyInfo<W>,
        them: &ArmyInfo<W>,
    ) -> i32 {
        if score > 0 { self.adjust_lead(pos, score, us, them) } else { -self.adjust_lead(pos, -score, them, us) }
    }

    #[inline(always)]
    fn adjust_lead(&self, pos: &Position<W>, lead: i32, strong: &ArmyInfo<W>, weak: &ArmyInfo<W>) -> i32 {
        let Some(weak_king) = weak.king else { return lead };
        if !self.rules.keeps(Shortcuts::BARE_KINGS) {
            return lead;
        }

        if strong.non_pawn_material - weak.non_pawn_material < WINNING_LEAD {
            let is_drawish = strong.pawns.is_empty()
                && strong.non_pawn_material < DRAWISH_MATERIAL_LIMIT
                && self.rules.keeps(Shortcuts::DEAD_MATERIAL);
            return if is_drawish { lead / DRAWISH_DIVISOR } else { lead };
        }
        if weak.non_pawn_material > MOP_UP_MATERIAL || weak.pawns.any() {
            return lead;
        }

        let king_distance = strong.king.map_or(0, |king| self.geometry.distance(king, weak_king));
        let flights = self.geometry.king_zone[weak_king] & !strong.attacks & !pos.occupied();
        lead + MOP_UP_BONUS
            - MOP_UP_CENTRALITY * self.geometry.centrality[weak_king] / 100
            - MOP_UP_KING_DISTANCE * king_distance
            - MOP_UP_FLIGHT * flights.count() as i32
    }
}
