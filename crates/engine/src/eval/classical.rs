//! The derived evaluation for two seats: the sum of the classical terms.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::tapered::{Tapered, tapered};
use crate::net::{EvalTerms, ThreatSink};
use hensoku_core::board::Army;
use hensoku_core::cpu::rarely;
use hensoku_core::piece::{Flag, Man};
use hensoku_core::position::Position;
use hensoku_core::ruleset::Hooks;

/// What a man gains by being in hand, from where it reaches every cell.
const IN_HAND: Tapered = tapered(30, 20);
/// For a man that waits for a gate.
const WAITING: Tapered = tapered(-55, -55);
/// Besides, if fewer than `SPARE_GATES` would be left after it has entered.
const SHORT_OF_GATES: Tapered = tapered(-60, -60);
const SPARE_GATES: u32 = 2;

impl<const W: usize> Evaluator<W> {
    /// For the seat to move.
    #[inline(always)]
    pub(super) fn classical_terms<S: ThreatSink>(&self, pos: &Position<W>, sink: &mut S) -> EvalTerms {
        let seat = pos.turn.seat;
        let lifted;
        let mut pos = pos;
        if rarely(self.rules.spec.profile.has_duck) {
            lifted = without_walls(pos);
            pos = &lifted;
        }
        let mut us = self.army_info(pos, seat);
        let mut them = self.army_info(pos, seat.opponent());

        // The pieces come first, since they build the attack maps that the other terms read.
        let mut pieces =
            self.evaluate_pieces(pos, &mut us, &them, sink) - self.evaluate_pieces(pos, &mut them, &us, sink);
        if S::IS_WANTED {
            self.add_attack_features(pos, &us, &them, sink);
            self.add_attack_features(pos, &them, &us, sink);
        }

        let pawn_entry = self.probe_pawns(pos, &us, &them);
        if sink.wants_details() {
            pawn_entry.add_details(sink);
        }
        let pawns = pawn_entry.score * if seat == Army::WHITE { 1 } else { -1 };
        if rarely(self.rules.spec.has_hands || pos.turn.is_placing) {
            pieces += self.evaluate_hand(pos, &mut us) - self.evaluate_hand(pos, &mut them);
        }

        // These terms mean nothing where the goal is not to keep one's men.
        let wants_material = self.rules.spec.profile.material > 0;
        let mut passers = Tapered::ZERO;
        let mut threats = Tapered::ZERO;
        let mut kings = Tapered::ZERO;
        if wants_material {
            let passed = pawn_entry.passed_pawns.resized();
            passers =
                self.passed_pawns(pos, passed, &us, &them, sink) - self.passed_pawns(pos, passed, &them, &us, sink);
            threats = self.threats(&us, &them) - self.threats(&them, &us);
            kings = self.evaluate_king(pos, &us, &them, sink) - self.evaluate_king(pos, &them, &us, sink);
        }

        let phase = self.game_phase(us.non_pawn_material + them.non_pawn_material);
        let mut score = (pieces + pawns + passers + threats + kings).interpolate(phase);
        if wants_material {
            score = self.adjust_for_endgame(pos, score, &us, &them);
        }
        let rules_term = self.rules_term(pos, seat);

        // Stored networks know the terms by their order.
        let terms = [
            (us.mobility - them.mobility).interpolate(phase),
            pawns.interpolate(phase),
            passers.interpolate(phase),
            threats.interpolate(phase),
            kings.interpolate(phase),
            rules_term,
        ];
        EvalTerms::new(self.final_score(score + rules_term), phase, terms)
    }

    /// The score of the men in our hand. It adds them to our non-pawn material.
    #[inline(always)]
    fn evaluate_hand(&self, pos: &Position<W>, us: &mut ArmyInfo<W>) -> Tapered {
        if rarely(self.only_gates()) {
            return self.evaluate_waiting_men(pos, us);
        }
        let in_hand = IN_HAND.when(!pos.turn.is_placing);
        let mut score = Tapered::ZERO;
        for (kind, count) in pos.held(us.army) {
            let piece = self.piece(Man::new(us.army, kind));
            let value = piece.value.when(!piece.is_king) + in_hand;
            score += value.percent(self.rules.spec.profile.material).times(count.into());
            us.non_pawn_material += piece.non_pawn_material * i32::from(count);
        }
        score
    }

    /// The same for men that can enter only by a gate. Those for which no gate is left are lost.
    #[inline(always)]
    fn evaluate_waiting_men(&self, pos: &Position<W>, us: &mut ArmyInfo<W>) -> Tapered {
        let mut gates = (pos.army(us.army) & pos.flagged(Flag::Unmoved) & !us.pawns).count();
        let mut score = Tapered::ZERO;
        for (kind, count) in pos.held(us.army) {
            let piece = self.piece(Man::new(us.army, kind));
            let entering = gates.min(count.into());
            gates -= entering;
            score += (piece.value + WAITING + SHORT_OF_GATES.when(gates < SPARE_GATES)).times(entering);
            us.non_pawn_material += piece.non_pawn_material * entering as i32;
        }
        score.percent(self.rules.spec.profile.material)
    }

    /// Whether the men in hand cannot be dropped, but only gated.
    #[inline(always)]
    pub(super) fn only_gates(&self) -> bool {
        self.rules.spec.has_gates && !self.rules.has_hook(Hooks::DROPS)
    }

    /// A seat's lead by the terms that the game's rules add.
    #[inline(always)]
    pub(super) fn rules_term(&self, pos: &Position<W>, seat: Army) -> i32 {
        let rules = &*self.rules;
        let mut lead = 0;
        for rule in rules.rules_with(Hooks::EVAL_TERM) {
            lead += rule.eval_term(rules, pos, seat) - rule.eval_term(rules, pos, seat.opponent());
        }
        lead
    }
}

/// A duck is gone after one move, so what it blocks says little about a position.
#[inline(never)]
fn without_walls<const W: usize>(pos: &Position<W>) -> Position<W> {
    let mut lifted = *pos;
    for cell in pos.walls() {
        lifted.toggle_wall(cell);
    }
    lifted
}
