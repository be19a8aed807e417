//! The derived evaluation for three and four seats. A round has many turns and the boards many men, so it is a light
//! one: piece-square tables, king safety and mopping up.

use super::tapered::{Tapered, tapered};
use super::{Evaluator, TEMPO, clamp_eval};
use crate::net::EvalTerms;
use hensoku_core::board::{Army, Cell, Cells, MAX_ARMIES, PerArmy};
use hensoku_core::piece::Flag;
use hensoku_core::position::{MoveClass, Position};

/// For each friend that touches the king.
const KING_GUARD: Tapered = tapered(14, 0);
const MAX_KING_GUARDS: u32 = 3;
/// For a king in the very middle.
const KING_CENTRALITY: Tapered = tapered(-70, 30);
/// By the number of enemy pieces within `INNER_RADIUS` of the king, plus the number within `OUTER_RADIUS`.
const KING_DANGER: [i32; 8] = [0, 6, 20, 45, 80, 125, 180, 240];
const INNER_RADIUS: i32 = 2;
const OUTER_RADIUS: i32 = 4;
const ENDGAME_DANGER_DIVISOR: i32 = 2;
/// For a seat that is frozen.
const FROZEN: Tapered = tapered(-900, -900);

/// The strongest enemy counts for so many times as much as the weakest, so that a seat turns on the leader.
const LEADER_WEIGHT: i32 = 2;
/// Beyond this a lead counts half, so that whole armies fit the scale and mate stays worth more than men.
const UNDAMPED_LEAD: i32 = 3000;

/// A side that is ahead by this much goes after the kings.
const MOP_UP_LEAD: i32 = 900;
/// A king is run down only when its seat has less non-pawn material than this.
const MOP_UP_MATERIAL: i32 = 1400;
const MOP_UP_BONUS: i32 = 350;
/// Off that bonus: for each point of the king's centrality, and for each of its flight cells.
const MOP_UP_CENTRALITY: i32 = 2;
const MOP_UP_FLIGHT: i32 = 16;
/// For each step by which an attacking king or piece is nearer than `NEUTRAL_TROPISM_DISTANCE`.
const KING_TROPISM: i32 = 7;
const PIECE_TROPISM: i32 = 3;
const NEUTRAL_TROPISM_DISTANCE: i32 = 10;
/// Coming nearer than this gains nothing.
const MIN_TROPISM_DISTANCE: i32 = 2;

/// The men that one seat commands, but for the kings.
#[derive(Clone, Copy, Default)]
struct SeatMaterial {
    psqt: Tapered,
    non_pawn_material: i32,
}

/// How one side compares with its enemies, in centipawns.
#[derive(Default)]
struct Balance {
    lead: i32,
    /// Between the strongest enemy and the weakest.
    enemy_gap: i32,
}

impl<const W: usize> Evaluator<W> {
    /// For a seat's side, whoever is to move.
    #[inline(always)]
    pub(super) fn multiplayer_terms(&self, pos: &Position<W>, seat: Army) -> EvalTerms {
        let spec = &self.rules.spec;
        let our_side = spec.side_of(seat);
        let material = self.material_by_seat(pos);
        let phase = self.game_phase(material.iter().map(|seat| seat.non_pawn_material).sum());

        let mut side_scores = [0; MAX_ARMIES];
        let mut our_kings = 0;
        let mut their_kings = 0;
        for survivor in self.rules.survivors(pos) {
            let side = spec.side_of(survivor);
            let king = self.multiplayer_king_safety(pos, survivor);
            let tempo = if survivor == pos.turn.seat { TEMPO } else { 0 };
            side_scores[side] += (material[survivor].psqt + king).interpolate(phase) + tempo;
            if side == our_side {
                our_kings += king.interpolate(phase);
            } else {
                their_kings += king.interpolate(phase);
            }
        }

        let Balance { lead, enemy_gap } = self.balance(pos, our_side, &side_scores);
        let mop_up = if lead.abs() >= MOP_UP_LEAD { self.mop_up(pos, seat, lead > 0, &material) } else { 0 };
        EvalTerms::new(clamp_eval(damp(lead) + mop_up), phase, [our_kings, their_kings, enemy_gap, mop_up])
    }

    #[inline(always)]
    fn material_by_seat(&self, pos: &Position<W>) -> PerArmy<SeatMaterial> {
        let mut by_seat = [SeatMaterial::default(); MAX_ARMIES];
        for army in self.rules.spec.board.armies() {
            let seat = pos.seats().commander(army);
            let mut material = by_seat[seat];
            for cell in pos.army(army) & !pos.flagged(Flag::Royal) {
                let piece = self.piece(pos.at(cell));
                material.psqt += piece.psqt[cell];
                material.non_pawn_material += piece.non_pawn_material;
            }
            by_seat[seat] = material;
        }
        by_seat
    }

    #[inline(always)]
    fn balance(&self, pos: &Position<W>, our_side: Army, side_scores: &PerArmy<i32>) -> Balance {
        let mut strongest = i32::MIN;
        let mut weakest = i32::MAX;
        for survivor in self.rules.survivors(pos) {
            let side = self.rules.spec.side_of(survivor);
            if side != our_side {
                strongest = strongest.max(side_scores[side]);
                weakest = weakest.min(side_scores[side]);
            }
        }

        let has_enemy = weakest <= strongest;
        if !has_enemy {
            return Balance::default();
        }
        let enemies = (LEADER_WEIGHT * strongest + weakest) / (LEADER_WEIGHT + 1);
        Balance { lead: side_scores[our_side] - enemies, enemy_gap: strongest - weakest }
    }

    #[inline(always)]
    fn multiplayer_king_safety(&self, pos: &Position<W>, seat: Army) -> Tapered {
        let Some(king) = pos.royal(seat) else { return Tapered::ZERO };
        let geometry = &self.geometry;

        let attackers = self.rules.foes_of(pos, seat) & !pos.of_class(MoveClass::Pawn) & !pos.flagged(Flag::Royal);
        let inner = (attackers & geometry.within(king, INNER_RADIUS)).count();
        let outer = (attackers & geometry.within(king, OUTER_RADIUS)).count();
        let danger = KING_DANGER[((inner + outer) as usize).min(KING_DANGER.len() - 1)];

        // The zone holds the king itself.
        let guards = (geometry.king_zone[king] & self.rules.men_of(pos, seat)).count() - 1;
        KING_GUARD.times(guards.min(MAX_KING_GUARDS))
            + KING_CENTRALITY.percent(geometry.centrality[king])
            + FROZEN.when(pos.seats().frozen[seat])
            - tapered(danger, danger / ENDGAME_DANGER_DIVISOR)
    }

    /// How far the stronger side has got in cornering the kings that are nearly alone, as a score for `seat`.
    #[inline(always)]
    fn mop_up(&self, pos: &Position<W>, seat: Army, is_ahead: bool, material: &PerArmy<SeatMaterial>) -> i32 {
        let rules = &*self.rules;
        let mut progress = 0;
        for defender in rules.survivors(pos) {
            let is_ours = rules.spec.side_of(defender) == rules.spec.side_of(seat);
            let is_behind = is_ours != is_ahead;
            if is_behind
                && material[defender].non_pawn_material < MOP_UP_MATERIAL
                && let Some(king) = pos.royal(defender)
            {
                let attacks_alone = is_ahead && !rules.spec.has_teams;
                let attackers = if attacks_alone { rules.men_of(pos, seat) } else { rules.foes_of(pos, defender) };
                progress += self.mop_up_king(pos, king, attackers);
            }
        }
        if is_ahead { progress } else { -progress }
    }

    #[inline(always)]
    fn mop_up_king(&self, pos: &Position<W>, king: Cell, attackers: Cells<W>) -> i32 {
        let tables = &self.rules.tables;
        let blockers = pos.occupied() ^ Cells::one(king);
        let mut flights = tables.move_table(pos.at(king)).leap_moves[king] & !pos.occupied();
        let mut tropism = 0;
        for cell in attackers & !pos.of_class(MoveClass::Pawn) {
            let man = pos.at(cell);
            let distance = self.geometry.distance(king, cell).max(MIN_TROPISM_DISTANCE);
            let weight = if man.is(Flag::Royal) { KING_TROPISM } else { PIECE_TROPISM };
            tropism += weight * (NEUTRAL_TROPISM_DISTANCE - distance);
            flights &= !tables.reach(man, cell, blockers).attacks;
        }
        MOP_UP_BONUS + tropism
            - MOP_UP_CENTRALITY * self.geometry.centrality[king]
            - MOP_UP_FLIGHT * flights.count() as i32
    }
}

#[inline(always)]
fn damp(lead: i32) -> i32 {
    let undamped = lead.clamp(-UNDAMPED_LEAD, UNDAMPED_LEAD);
    undamped + (lead - undamped) / 2
}
