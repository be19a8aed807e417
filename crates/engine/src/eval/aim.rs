//! The evaluation for armies whose men all face a direction. What counts is where they point, whatever stands between.

use super::phased::{FULL_PHASE, Phased, phased};
use super::{Evaluator, MAX_EVAL, TEMPO};
use crate::net::EvalTerms;
use hensoku_core::board::{Army, Cells};
use hensoku_core::position::Position;

/// For each cell that a man points at, and that no friend stands on.
const SCOPE: i32 = 4;
/// For each enemy that is pointed at.
const TARGET: i32 = 9;
/// For a man that points towards the enemy king.
const AIMED: i32 = 12;
/// By how many of the cells round the enemy king are pointed at.
const SIEGE: [i32; 8] = [0, 12, 32, 60, 95, 135, 180, 230];

impl<const W: usize> Evaluator<W> {
    #[inline(always)]
    pub(super) fn judge_aim(&self, pos: &Position<W>) -> EvalTerms {
        let ((own, own_weight), (foe, foe_weight)) =
            (self.aim(pos, pos.turn.seat), self.aim(pos, pos.turn.seat.opponent()));
        let phase = ((own_weight + foe_weight) * FULL_PHASE / self.full_weight).min(FULL_PHASE);
        let whole = ((own - foe).at(phase) + TEMPO) * self.rules.spec.profile.confidence / 100;
        EvalTerms::new(whole.clamp(-MAX_EVAL, MAX_EVAL), phase, [])
    }

    /// An army's value, and the weight of its pieces.
    #[inline(always)]
    fn aim(&self, pos: &Position<W>, army: Army) -> (Phased, i32) {
        let (geography, men) = (&self.geography, pos.army(army));
        let Some(king) = self.rules.king_of(pos, army.opponent()) else { return Default::default() };
        let (mut value, mut weight, mut covered, mut bonus) = (Phased::default(), 0, Cells::NONE, 0);
        for cell in men {
            let (merit, lines) = (self.merit(pos.at(cell)), self.rules.tables.move_table(pos.at(cell)).threats[cell]);
            if !merit.is_king {
                let distance = geography.distance(king, cell);
                value += merit.worth + super::activity::approach(distance);
                weight += merit.weight;
                covered |= lines;
                bonus += SCOPE * (lines & !men).count() as i32
                    + AIMED * i32::from(lines.intersects(geography.within(king, distance - 1)));
            }
        }
        bonus += TARGET * (covered & pos.army(army.opponent())).count() as i32;
        bonus += SIEGE[(covered & geography.around[king]).count().min(7) as usize];
        (value + phased(bonus, bonus), weight)
    }
}
