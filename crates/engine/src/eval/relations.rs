//! The threat features that only a network has a use for.

use super::Evaluator;
use super::activity::Force;
use crate::net::{ThreatSink, Topic, graded};
use hensoku_core::board::Army;
use hensoku_core::position::Position;

impl<const W: usize> Evaluator<W> {
    /// Tells which men are attacked, and how much ground the army holds. Both forces have been surveyed.
    #[inline(always)]
    pub(super) fn relate(&self, pos: &Position<W>, own: &Force<W>, foe: &Force<W>, sink: &mut impl ThreatSink) {
        let (guarded, attacked) = (self.covered_by(own), self.covered_by(foe));
        for cell in pos.army(own.army) & attacked {
            let class = u32::from(!foe.pawn_attacks.contains(cell))
                + u32::from(!(foe.pawn_attacks | foe.light_attacks).contains(cell));
            sink.of_man(pos.at(cell), Topic::Attacked, 2 * class + u32::from(guarded.contains(cell)));
        }
        sink.of_army(own.army, Topic::Control, graded((guarded & !attacked).count() / (W as u32 + 1)));
    }

    /// Finds the threat features where the derived evaluation does without attacks.
    #[inline(always)]
    pub(super) fn relate_all(&self, pos: &Position<W>, sink: &mut impl ThreatSink) {
        let (mut white, mut black) = (self.muster(pos, Army::WHITE), self.muster(pos, Army::BLACK));
        self.survey(pos, &mut white, &black, sink);
        self.survey(pos, &mut black, &white, sink);
        for (own, foe) in [(&white, &black), (&black, &white)] {
            self.relate(pos, own, foe, sink);
            self.king_safety(pos, own, foe, sink);
        }
    }
}
