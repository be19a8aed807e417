//! How near a series is to mate: the moves that it takes to attack the king and each cell that it could flee to.

use crate::search::params::{self, MateWeights};
use crate::search::score::Score;
use arrayvec::ArrayVec;
use hensoku_core::board::{Army, Cell, Cells, PerCell};
use hensoku_core::piece::{Flag, Kind, Kinds, Man};
use hensoku_core::position::{MoveClass, Position, mix64};
use hensoku_core::ruleset::Ruleset;

/// So many distances fit one vector register.
const MAX_TARGETS: usize = 16;
/// The index of the king's own cell among the targets.
const KING: usize = 0;
/// The greatest distance, which also stands for never.
const FAR: u8 = 12;
const ALL_FAR: Distances = [FAR; MAX_TARGETS];

/// For each target, the moves that a man needs to attack it.
type Distances = [u8; MAX_TARGETS];

/// All that the distances depend on. Every roll of a turn has the same.
#[derive(Clone, Copy, PartialEq)]
struct Setting<const W: usize> {
    king: Cell,
    /// The king's other men.
    defenders: Cells<W>,
    /// The kinds that the attacker has, or can promote to.
    kinds: Kinds,
}

#[derive(Default)]
pub struct MatingNet<const W: usize> {
    /// The king's cell, and then its flight cells.
    targets: ArrayVec<Cell, MAX_TARGETS>,
    /// By kind and cell. The attacker's own men count as no obstacle, and the defender's as they stood at first.
    distances: Vec<PerCell<Distances, W>>,
    measured_for: Option<Setting<W>>,
    /// Chooses the weights and the noise.
    seed: u64,
}

impl<const W: usize> MatingNet<W> {
    /// Aims at the king of the seat that waits, and says whether there is one.
    pub fn aim(&mut self, rules: &Ruleset<W>, pos: &Position<W>, seed: u64) -> bool {
        let seat = pos.turn.seat;
        let Some(king) = rules.king_of(pos, seat.opponent()) else { return false };
        // A king that can be captured has no time to flee.
        let can_flee = pos.at(king).is(Flag::Royal);
        let flights = rules.tables.reach(pos.at(king), king, Cells::NONE).moves.when(can_flee);
        self.targets = std::iter::once(king).chain(flights).take(MAX_TARGETS).collect();
        self.seed = seed;

        let promotions = |kind: Kind| rules.spec.piece(kind).promotion.kinds;
        let on_board = pos.army(seat).iter().map(|cell| pos.at(cell).kind());
        let in_hand = pos.held(seat).map(|(kind, _)| kind);
        let present: Kinds = on_board.chain(in_hand).collect();
        let kinds: Kinds = present.flat_map(promotions).chain(present).collect();

        let defenders = rules.foes_of(pos, seat) ^ Cells::one(king);
        let setting = Setting { king, defenders, kinds };
        if self.measured_for == Some(setting) {
            return true;
        }
        self.measured_for = Some(setting);

        // A kind that promotes needs the distances of what it becomes, so it is measured later.
        self.distances.resize_with(rules.spec.pieces.len(), PerCell::default);
        let final_kinds = kinds.filter(|&kind| promotions(kind) == Kinds::NONE);
        let promoting_kinds = kinds.filter(|&kind| promotions(kind) != Kinds::NONE);
        for kind in final_kinds.chain(promoting_kinds) {
            self.measure(rules, seat, kind, defenders);
        }
        true
    }

    /// Works out one kind's distances from every cell.
    fn measure(&mut self, rules: &Ruleset<W>, seat: Army, kind: Kind, defenders: Cells<W>) {
        let man = Man::new(seat, kind).with(Flag::Unmoved, true);
        let mut distances = PerCell::from_fn(|_| ALL_FAR);
        let mut destinations = PerCell::<Cells<W>, W>::default();
        for from in rules.tables.cells {
            let reach = rules.tables.reach(man, from, defenders);
            let quiets = (reach.moves | reach.doubles) & !defenders;
            let captures = reach.attacks & defenders;
            destinations[from] = (quiets | captures) & !Cells::one(self.targets[KING]);
            for (distance, &target) in distances[from].iter_mut().zip(&self.targets) {
                *distance = if reach.attacks.contains(target) { 0 } else { FAR };
            }
        }

        let move_table = rules.tables.move_table(man);
        for cell in move_table.promotion_zone {
            for promoted in move_table.promotes_to {
                distances[cell] = lane_min(distances[cell], self.distances[usize::from(promoted)][cell]);
            }
        }

        // Bellman-Ford: a cell is one move further than the nearest that the man can go to.
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for from in rules.tables.cells {
                let onward = destinations[from].iter().fold(ALL_FAR, |nearest, to| lane_min(nearest, distances[to]));
                let shortest = lane_min(distances[from], onward.map(|moves| moves + 1));
                has_changed |= shortest != distances[from];
                distances[from] = shortest;
            }
        }
        self.distances[usize::from(kind)] = distances;
    }

    /// Higher for a position in mid-turn that is nearer to mate.
    #[inline(always)]
    pub fn score(&self, pos: &Position<W>) -> Score {
        let weights = &params::MATE_WEIGHTS[self.seed as usize % params::MATE_WEIGHTS.len()];
        let own = pos.army(pos.turn.seat);
        let foes = pos.army(pos.turn.seat.opponent());
        let pawns = pos.of_class(MoveClass::Pawn);

        let mut attackers = Attackers { first: ALL_FAR, second: ALL_FAR, moves_left: pos.turn.left().min(FAR - 1) };
        let mut nearest_pawn = FAR;
        for cell in own {
            let distances = self.distances[usize::from(pos.at(cell).kind())][cell];
            attackers.add(distances);
            nearest_pawn = nearest_pawn.min(if pawns.contains(cell) { distances[KING] } else { FAR });
        }

        let mut cost = params::MATE_KING_CELL_WEIGHT * attackers.cost(KING, weights);
        for flight in KING + 1..self.targets.len() {
            if !foes.contains(self.targets[flight]) {
                cost += attackers.cost(flight, weights);
            }
        }

        let own_force = params::MATE_OWN_PIECE_WEIGHT * (own & !pawns).count() as i32 - attackers.moves(nearest_pawn);
        let foe_force = params::MATE_FOE_PIECE_WEIGHT * (foes & !pawns).count() as i32 + foes.count() as i32;
        let material = weights.promotion * own_force - weights.capture * foe_force / 2;
        let noise = (mix64(pos.key() ^ self.seed) % weights.noise) as i32;
        material - cost + noise
    }
}

/// For each target, the distances of the two men that are nearest to attacking it.
struct Attackers {
    first: Distances,
    second: Distances,
    moves_left: u8,
}

impl Attackers {
    #[inline(always)]
    fn add(&mut self, distances: Distances) {
        self.second = lane_min(self.second, lane_by_lane(self.first, distances, u8::max));
        self.first = lane_min(self.first, distances);
    }

    /// What a distance counts as. All that this turn cannot cover count the same.
    #[inline(always)]
    fn moves(&self, distance: u8) -> i32 {
        i32::from(if distance > self.moves_left { self.moves_left + params::MATE_OUT_OF_REACH } else { distance })
    }

    /// How far a target is from being attacked, and attacked twice.
    #[inline(always)]
    fn cost(&self, target: usize, weights: &MateWeights) -> i32 {
        let first = self.moves(self.first[target]);
        let second = self.moves(self.second[target]).min(params::MATE_SECOND_ATTACKER_MAX);
        weights.first_attacker * first + weights.second_attacker * second
    }
}

#[inline(always)]
fn lane_min(a: Distances, b: Distances) -> Distances {
    lane_by_lane(a, b, u8::min)
}

#[inline(always)]
fn lane_by_lane(mut a: Distances, b: Distances, join: impl Fn(u8, u8) -> u8) -> Distances {
    for (a, b) in a.iter_mut().zip(b) {
        *a = join(*a, b);
    }
    a
}
