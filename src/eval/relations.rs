//! The remarks that only a network has a use for.

use super::Evaluator;
use super::activity::Force;
use crate::board::Army;
use crate::net::{Listener, Topic, graded};
use crate::position::Position;

impl<const W: usize> Evaluator<W> {
    /// Tells which men are attacked, and how much ground the army holds. Both forces have been surveyed.
    #[inline(always)]
    pub(super) fn relate(&self, pos: &Position<W>, own: &Force<W>, foe: &Force<W>, listener: &mut impl Listener) {
        let (guarded, attacked) = (self.covered_by(own), self.covered_by(foe));
        for cell in pos.army(own.army) & attacked {
            let class =
                u32::from(!foe.pawn_attacks.has(cell)) + u32::from(!(foe.pawn_attacks | foe.light_attacks).has(cell));
            listener.of_man(pos.at(cell), Topic::Attacked, 2 * class + u32::from(guarded.has(cell)));
        }
        listener.of_army(own.army, Topic::Control, graded((guarded & !attacked).size() / (W as u32 + 1)));
    }

    /// Makes the remarks where the derived evaluation does without attacks.
    #[inline(always)]
    pub(super) fn relate_all(&self, pos: &Position<W>, listener: &mut impl Listener) {
        let (mut white, mut black) = (self.muster(pos, Army::WHITE), self.muster(pos, Army::BLACK));
        self.survey(pos, &mut white, &black, listener);
        self.survey(pos, &mut black, &white, listener);
        for (own, foe) in [(&white, &black), (&black, &white)] {
            self.relate(pos, own, foe, listener);
            self.king_safety(pos, own, foe, listener);
        }
    }
}
