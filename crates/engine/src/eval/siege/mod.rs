//! The derived evaluation for games like shogi and xiangqi. Their pawns form no structure and seldom decide an ending,
//! so what counts besides the men is who commands the cells round each king.

pub mod values;

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::tapered::{Tapered, tapered};
use crate::net::{EvalTerms, ThreatSink};
use hensoku_core::board::Cell;
use hensoku_core::piece::Man;
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Captives, Hooks};

/// For each attack on a cell within one, two and three steps of a king. A cell counts twice if two men attack it.
struct Influence {
    on_their_king: [Tapered; 3],
    on_our_king: [Tapered; 3],
}

/// Where men are dropped, an attack needs only a foothold, and the defence has to cover every cell.
const INFLUENCE_WITH_DROPS: Influence = Influence {
    on_their_king: [tapered(6, 6), tapered(5, 5), tapered(2, 2)],
    on_our_king: [tapered(5, 3), tapered(3, 2), tapered(1, 0)],
};
const INFLUENCE: Influence = Influence {
    on_their_king: [tapered(4, 4), tapered(3, 4), tapered(2, 2)],
    on_our_king: [tapered(1, 1), tapered(1, 0), Tapered::ZERO],
};

/// What a man in hand is worth, in percent of its value on the board.
const IN_HAND_PERCENT: i32 = 112;
/// For each kind in hand, since the first of a kind gives the most new choices.
const KIND_IN_HAND: Tapered = tapered(18, 18);

/// For each piece that touches its king, where men are dropped.
const BODYGUARD: Tapered = tapered(12, 0);
/// For a hopper that faces the king, so that any man who comes between gives check.
const OPEN_HOPPER: Tapered = tapered(-80, -15);
/// For each man that keeps a hopper or a lame leaper from the king.
const SCREEN: Tapered = tapered(-12, -5);

// Attack units, besides those of `king_safety`.
const UNITS_PER_DOUBLE_ATTACK: i32 = 2;
/// For each empty cell next to the king on which a piece from the hand would be safe.
const UNITS_PER_FOOTHOLD: i32 = 3;
const UNITS_FOR_OPEN_HOPPER: i32 = 5;
/// For each piece that attacks the king, times the number of its confined guards that are gone.
const UNITS_PER_MISSING_GUARD: i32 = 1;
/// King danger, in centipawns, is the square of the attack units divided by this.
const DANGER_DIVISOR: i32 = 4;
const MAX_DANGER: i32 = 500;
const ENDGAME_DANGER_DIVISOR: i32 = 3;

/// A lone attacker that is worth less than this seldom gets past two guards.
const BREAKTHROUGH_MATERIAL: i32 = 350;
/// What is left of a lead when the guards hold.
const HELD_PERCENT: i32 = 25;
/// What is left when there is no attacker at all.
const HARMLESS_PERCENT: i32 = 10;

impl<const W: usize> Evaluator<W> {
    /// For the seat to move.
    #[inline(always)]
    pub(super) fn siege_terms<S: ThreatSink>(&self, pos: &Position<W>, sink: &mut S) -> EvalTerms {
        let seat = pos.turn.seat;
        let mut us = self.army_info(pos, seat);
        let mut them = self.army_info(pos, seat.opponent());

        // The pieces come first, since they build the attack maps that the other terms read.
        let mut men = self.evaluate_pieces(pos, &mut us, &them, sink) - self.evaluate_pieces(pos, &mut them, &us, sink);
        if S::IS_WANTED {
            self.add_attack_features(pos, &us, &them, sink);
            self.add_attack_features(pos, &them, &us, sink);
        }
        men += self.reserves(pos, &mut us) - self.reserves(pos, &mut them);

        let pawns = self.pawn_values(pos, &us) - self.pawn_values(pos, &them);
        let influence = self.influence(&us, &them) - self.influence(&them, &us);
        let threats = self.threats(&us, &them) - self.threats(&them, &us);
        let kings = self.besieged_king(pos, &us, &them, sink) - self.besieged_king(pos, &them, &us, sink);

        let phase = self.game_phase(us.non_pawn_material + them.non_pawn_material);
        let score = (men + pawns + influence + threats + kings).interpolate(phase);
        let winnable_percent =
            if score > 0 { self.winnable_percent(pos, &us, &them) } else { self.winnable_percent(pos, &them, &us) };
        let rules_term = self.rules_term(pos, seat);

        // Stored networks know the terms by their order.
        let terms = [
            (us.mobility - them.mobility).interpolate(phase),
            pawns.interpolate(phase),
            influence.interpolate(phase),
            threats.interpolate(phase),
            kings.interpolate(phase),
            rules_term,
        ];
        EvalTerms::new(self.final_score(score * winnable_percent / 100 + rules_term), phase, terms)
    }

    /// The score of the men in our hand. It adds them to our non-pawn material.
    #[inline(always)]
    fn reserves(&self, pos: &Position<W>, us: &mut ArmyInfo<W>) -> Tapered {
        let mut values = Tapered::ZERO;
        let mut kinds = 0;
        for (kind, count) in pos.held(us.army) {
            let piece = self.piece(Man::new(us.army, kind));
            values += piece.value.times(count.into()).when(!piece.is_king);
            us.non_pawn_material += piece.non_pawn_material * i32::from(count);
            kinds += 1;
        }
        values.percent(IN_HAND_PERCENT) + KIND_IN_HAND * kinds
    }

    #[inline(always)]
    fn pawn_values(&self, pos: &Position<W>, us: &ArmyInfo<W>) -> Tapered {
        let Some(first) = us.pawns.first() else { return Tapered::ZERO };
        let psqt = &self.piece(pos.at(first)).psqt;
        let mut score = Tapered::ZERO;
        for cell in us.pawns {
            score += psqt[cell];
        }
        score
    }

    #[inline(always)]
    fn influence(&self, us: &ArmyInfo<W>, them: &ArmyInfo<W>) -> Tapered {
        let weights = if self.rules.spec.has_hands { &INFLUENCE_WITH_DROPS } else { &INFLUENCE };
        self.influence_near(them.king, us, &weights.on_their_king)
            + self.influence_near(us.king, us, &weights.on_our_king)
    }

    #[inline(always)]
    fn influence_near(&self, king: Option<Cell>, us: &ArmyInfo<W>, weights: &[Tapered; 3]) -> Tapered {
        let Some(king) = king else { return Tapered::ZERO };
        let mut score = Tapered::ZERO;
        for (distance, weight) in (1..).zip(weights) {
            let near = self.geometry.within(king, distance);
            score += weight.times((us.attacks & near).count() + (us.double_attacks & near).count());
        }
        score
    }

    /// Our king's place, its cover, and the danger that it is in.
    #[inline(always)]
    fn besieged_king(
        &self,
        pos: &Position<W>,
        us: &ArmyInfo<W>,
        them: &ArmyInfo<W>,
        sink: &mut impl ThreatSink,
    ) -> Tapered {
        let Some(king) = us.king else { return Tapered::ZERO };
        let zone = self.geometry.king_zone[king];
        let mut score = self.king_psqt[us.army.index() % 2][king];
        let mut units = self.attack_units(pos, king, us, them, sink)
            + UNITS_PER_DOUBLE_ATTACK * (zone & them.double_attacks).count() as i32;

        if self.rules.spec.has_hands {
            let footholds = zone & them.attacks & !us.attacks & !pos.occupied();
            units += UNITS_PER_FOOTHOLD * footholds.when(self.holds_piece(pos, them)).count() as i32;
            score += BODYGUARD.times((zone & us.pieces).count());
        }
        if self.guards_at_start > 0 {
            let ways = self.rules.tables.tricky_ways(pos, king, pos.army(them.army));
            let missing_guards = self.guards_at_start.saturating_sub(us.guards) as i32;
            units += UNITS_PER_MISSING_GUARD * missing_guards * them.king_attackers;
            units += if ways.entering.any() { UNITS_FOR_OPEN_HOPPER } else { 0 };
            score += OPEN_HOPPER.when(ways.entering.any()) + SCREEN.times((ways.leaving & pos.occupied()).count());
        }

        let danger = (units * units / DANGER_DIVISOR).min(MAX_DANGER) * self.rules.spec.profile.king_danger / 100;
        score - tapered(danger, danger / ENDGAME_DANGER_DIVISOR)
    }

    #[inline(always)]
    fn holds_piece(&self, pos: &Position<W>, info: &ArmyInfo<W>) -> bool {
        pos.held(info.army).any(|(kind, _)| Some(kind) != self.rules.tables.pawn)
    }

    /// How much of a lead counts. Guards never leave home, so they can only draw.
    #[inline(always)]
    fn winnable_percent(&self, pos: &Position<W>, strong: &ArmyInfo<W>, weak: &ArmyInfo<W>) -> i32 {
        let attackers = strong.pieces | strong.pawns;
        let can_draw = self.rules.spec.captives == Captives::Lost && !self.rules.has_hook(Hooks::TIEBREAK);
        if attackers.count() > strong.guards + 1 || self.guards_at_start == 0 || !can_draw {
            return 100;
        }
        let attacker = attackers.iter().map(|cell| self.piece(pos.at(cell))).find(|piece| piece.guard == 0);
        let Some(attacker) = attacker else { return HARMLESS_PERCENT };
        let is_held = weak.guards >= 2 && attacker.value.endgame() < BREAKTHROUGH_MATERIAL;
        if is_held || weak.guards >= self.guards_at_start { HELD_PERCENT } else { 100 }
    }
}
