//! Threats against men: the derived evaluation's term, and the threat features that only a network uses.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::tapered::{Tapered, tapered};
use crate::net::{ThreatSink, ThreatType};
use hensoku_core::board::Army;
use hensoku_core::cpu::rarely;
use hensoku_core::position::Position;

/// For each piece that a pawn attacks.
const THREAT_BY_PAWN: Tapered = tapered(48, 36);
/// For each major piece that a minor piece attacks.
const THREAT_BY_MINOR: Tapered = tapered(30, 26);
/// For each man that is attacked and not defended.
const HANGING: Tapered = tapered(18, 18);

impl<const W: usize> Evaluator<W> {
    /// The bonus for what we threaten to take.
    #[inline(always)]
    pub(super) fn threats(&self, us: &ArmyInfo<W>, them: &ArmyInfo<W>) -> Tapered {
        let majors = them.pieces & !them.minors;
        let undefended = (them.pieces | them.pawns) & !self.all_attacks(them);
        THREAT_BY_PAWN.times((them.pieces & us.pawn_attacks).count())
            + THREAT_BY_MINOR.times((majors & us.minor_attacks).count())
            + HANGING.times((undefended & us.attacks).count())
    }

    /// Tells `sink` which of our men are attacked, and how much space we have. Both attack maps have to be complete.
    #[inline(always)]
    pub(super) fn add_attack_features(
        &self,
        pos: &Position<W>,
        us: &ArmyInfo<W>,
        them: &ArmyInfo<W>,
        sink: &mut impl ThreatSink,
    ) {
        let defended = self.all_attacks(us);
        let attacked = self.all_attacks(them);
        for cell in pos.army(us.army) & attacked {
            let by_pawn = them.pawn_attacks.contains(cell);
            let by_pawn_or_minor = (them.pawn_attacks | them.minor_attacks).contains(cell);
            sink.add_attacked_man(pos.at(cell), by_pawn, by_pawn_or_minor, defended.contains(cell));
        }

        // The count is scaled down by the size of the board, so that one set of bins serves them all.
        let space = (defended & !attacked).count() / (W as u32 + 1);
        sink.add_for_army(us.army, ThreatType::Space, space);

        if sink.wants_details() {
            self.add_details(pos, [us, them], sink);
        }
        if rarely(self.has_goal(us.army)) {
            self.add_way_to_goal(pos, [us, them], sink);
        }
        if rarely(self.rules.spec.profile.captors_perish) {
            self.add_blasts(pos, [us, them], sink);
        }
    }

    /// Finds the threat features for a derived evaluation that builds no attack maps of its own.
    #[inline(always)]
    pub(super) fn find_threat_features(&self, pos: &Position<W>, sink: &mut impl ThreatSink) {
        let mut white = self.army_info(pos, Army::WHITE);
        let mut black = self.army_info(pos, Army::BLACK);
        self.evaluate_pieces(pos, &mut white, &black, sink);
        self.evaluate_pieces(pos, &mut black, &white, sink);
        for (us, them) in [(&white, &black), (&black, &white)] {
            self.add_attack_features(pos, us, them, sink);
            self.king_safety(pos, us, them, sink);
        }
    }
}
