//! The threat features of what chess lacks: checks by a drop, a king's way to a goal, and blasts.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::geometry::Geometry;
use crate::net::{ThreatSink, ThreatType};
use hensoku_core::board::{Army, Cell, Cells, PerArmy};
use hensoku_core::piece::Man;
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;

/// A king that is further from its goal is not told apart.
const MAX_GOAL_DISTANCE: usize = 7;
/// How many of its steps there are looked at.
const STEPS_AHEAD: usize = 3;

/// What a captor is taken to be worth: a pawn, a minor piece, or any other.
const CAPTOR_VALUES: [i32; 3] = [100, 300, 600];
/// A blast's bin is how many of these its gain exceeds. Only a king is worth more than the last.
const BLAST_GAINS: [i32; 4] = [0, 250, 600, 5000];

/// By army and distance: the cells from which the king needs so many steps to its goal. It is empty without a goal.
pub type GoalRings<const W: usize> = PerArmy<Vec<Cells<W>>>;

pub fn goal_rings<const W: usize>(rules: &Ruleset<W>, geometry: &Geometry<W>) -> GoalRings<W> {
    rules.spec.profile.goals.map(|goal| {
        let mut rings = Vec::new();
        let mut ring: Cells<W> = goal.resized();
        let mut seen = ring;
        while ring.any() {
            rings.push(ring);
            ring = geometry.spread(ring) & !seen;
            seen |= ring;
        }
        rings
    })
}

impl<const W: usize> Evaluator<W> {
    /// Tells `sink` where they could check our king by a drop. `lines` are what a queen on its cell would attack.
    #[inline(always)]
    pub(super) fn add_drop_checks(
        &self,
        pos: &Position<W>,
        [us, them]: [&ArmyInfo<W>; 2],
        lines: Cells<W>,
        sink: &mut impl ThreatSink,
    ) {
        let Some(king) = us.king else { return };
        // Their men are ours turned about, so our moves from the king's cell lead to where theirs attack it.
        let mut cells = Cells::NONE;
        for (kind, _) in pos.held(them.army) {
            let reversed = self.rules.tables.move_table(Man::new(us.army, kind));
            cells |= reversed.leap_attacks[king] | (reversed.threats[king] & lines);
        }

        let unguarded = cells & !pos.occupied() & !us.attacks;
        let zone = self.king_zone(us);
        sink.add_for_army(us.army, ThreatType::DropChecks, (unguarded & !zone).count());
        sink.add_for_army(us.army, ThreatType::ContactDrops, (unguarded & zone & them.attacks).count());
    }

    #[inline]
    pub(crate) fn has_goal(&self, army: Army) -> bool {
        !self.goal_rings[army].is_empty()
    }

    /// The neighbours of the mover's king that are nearer to its goal, if that is no further than `max_distance`.
    #[inline]
    pub(crate) fn cells_towards_goal(&self, pos: &Position<W>, max_distance: usize) -> Cells<W> {
        let Some(king) = pos.royal(pos.turn.seat) else { return Cells::NONE };
        let mut pairs = self.goal_rings[pos.turn.seat].array_windows().take(max_distance);
        pairs.find(|[_, ring]| ring.contains(king)).map_or(Cells::NONE, |&[nearer, _]| nearer & self.around(king))
    }

    /// Tells `sink` how far our king is from its goal, and how many of the next steps there are safe.
    #[inline(always)]
    pub(super) fn add_way_to_goal(&self, pos: &Position<W>, [us, them]: [&ArmyInfo<W>; 2], sink: &mut impl ThreatSink) {
        let rings = &self.goal_rings[us.army];
        let Some(king) = us.king else { return };
        let Some(distance @ 1..) = rings.iter().position(|ring| ring.contains(king)) else { return };

        let free = !pos.army(us.army) & !self.all_attacks(them);
        let mut front = Cells::one(king);
        let mut safe_steps = 0;
        for &ring in rings[..distance].iter().rev().take(STEPS_AHEAD) {
            front = self.geometry.spread(front) & ring & free;
            safe_steps += usize::from(front.any());
        }
        let bin = (distance.min(MAX_GOAL_DISTANCE) - 1) * (STEPS_AHEAD + 1) + safe_steps;
        sink.add_for_army(us.army, ThreatType::WayToGoal, bin as u32);
    }

    /// Tells `sink` what our best capture would blow up, and how near the kings are, since touching ones are safe.
    #[inline(always)]
    pub(super) fn add_blasts(&self, pos: &Position<W>, [us, them]: [&ArmyInfo<W>; 2], sink: &mut impl ThreatSink) {
        let gain = |target: Cell| {
            let by_pawn = us.pawn_attacks.contains(target);
            let by_pawn_or_minor = by_pawn || us.minor_attacks.contains(target);
            let captor = CAPTOR_VALUES[usize::from(!by_pawn) + usize::from(!by_pawn_or_minor)];
            self.worth_to(us.army, pos, self.blasted(pos, target) | Cells::one(target)) - captor
        };
        let best = ((them.pawns | them.pieces) & us.attacks).iter().map(gain).max().unwrap_or(0);
        sink.add_for_army(us.army, ThreatType::Blast, BLAST_GAINS.iter().filter(|&&gain| best > gain).count() as u32);

        if let (Some(own), Some(other)) = (us.king, them.king) {
            sink.add_for_army(us.army, ThreatType::KingsApart, self.distance(own, other) as u32 - 1);
        }
    }

    /// The men around a cell that a capture there would blow up.
    #[inline(always)]
    pub(crate) fn blasted(&self, pos: &Position<W>, cell: Cell) -> Cells<W> {
        let kinds = self.rules.spec.profile.blasted;
        (self.around(cell) & pos.men()).select(|cell| kinds.contains(pos.at(cell).kind()))
    }

    /// What an army gains if some men leave the board.
    #[inline(always)]
    pub(crate) fn worth_to(&self, army: Army, pos: &Position<W>, men: Cells<W>) -> i32 {
        let worth = |men: Cells<W>| men.iter().map(|cell| self.piece_value(pos.at(cell))).sum::<i32>();
        worth(men & !pos.army(army)) - worth(men & pos.army(army))
    }
}
