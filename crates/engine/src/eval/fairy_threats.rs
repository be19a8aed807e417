//! The threat features of what chess lacks: checks by a drop, and a king's way to a goal.

use super::Evaluator;
use super::army_info::ArmyInfo;
use super::geometry::Geometry;
use crate::net::{ThreatSink, ThreatType};
use hensoku_core::board::{Army, Cell, Cells, PerArmy};
use hensoku_core::piece::{Kind, Man};
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;

/// A king that is further from its goal is not told apart.
const MAX_GOAL_DISTANCE: usize = 7;
/// How many of its steps there are looked at.
const STEPS_AHEAD: usize = 3;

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
    /// The cells from which an enemy of some kind would attack a `king`: by a leap, or from one of the `lines`.
    #[inline(always)]
    pub(crate) fn checking_origins(&self, pos: &Position<W>, kind: Kind, king: Cell, lines: Cells<W>) -> Cells<W> {
        // The enemy's men are the king's turned about, so the moves of its own man from its cell lead to them.
        let reversed = self.rules.tables.move_table(Man::new(pos.at(king).army(), kind));
        reversed.leap_attacks[king] | (reversed.threats[king] & lines)
    }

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
        let mut cells = Cells::NONE;
        for (kind, _) in pos.held(them.army) {
            cells |= self.checking_origins(pos, kind, king, lines);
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
}
