//! How near a series is to mate: the moves that it takes to attack the king and each cell that it could flee to.

use arrayvec::ArrayVec;
use hensoku_core::board::{Army, Cell, Cells, PerCell};
use hensoku_core::piece::{Flag, Kind, Kinds, Man};
use hensoku_core::position::{MoveClass, Position, splitmix};
use hensoku_core::ruleset::Ruleset;

/// For the king's cell and then each cell around it, a number of moves. It fits one vector register.
type Distances = [u8; 16];

const FAR: u8 = 12;

/// What one run of the beam values. No one mixture finds every mate, so the runs take turns.
#[derive(Clone, Copy)]
struct Taste {
    first_attacker: i32,
    second_attacker: i32,
    capture: i32,
    promotion: i32,
    noise: u64,
}

const TASTES: [Taste; 3] = [
    Taste { first_attacker: 16, second_attacker: 6, capture: 12, promotion: 14, noise: 24 },
    Taste { first_attacker: 16, second_attacker: 3, capture: 24, promotion: 24, noise: 32 },
    Taste { first_attacker: 12, second_attacker: 8, capture: 6, promotion: 6, noise: 40 },
];

#[derive(Default)]
pub struct Net<const W: usize> {
    cells: ArrayVec<Cell, 16>,
    /// By kind and cell. The attacker's own men count as no obstacle, and the defender's as they stood at first.
    distances: Vec<PerCell<Distances, W>>,
    /// The king, the other defenders and the kinds that the distances are for. Every roll of a turn has the same.
    measured: Option<(Cell, Cells<W>, Kinds)>,
    seed: u64,
}

impl<const W: usize> Net<W> {
    /// Aims at the king of the seat that waits, and says whether there is one.
    pub fn cast(&mut self, rules: &Ruleset<W>, pos: &Position<W>, seed: u64) -> bool {
        let seat = pos.turn.seat;
        let Some(king) = rules.king_of(pos, seat.opponent()) else { return false };
        let flights = rules.tables.reach(pos.at(king), king, Cells::NONE).moves;
        // A king that can be captured has no time to flee.
        let flights = flights.when(pos.at(king).is(Flag::Royal));
        self.cells = std::iter::once(king).chain(flights).take(self.cells.capacity()).collect();
        self.distances.resize_with(rules.spec.pieces.len(), PerCell::default);
        self.seed = seed;
        let present: Kinds =
            pos.army(seat).iter().map(|cell| pos.at(cell).kind()).chain(pos.held(seat).map(|(kind, _)| kind)).collect();
        let promotions = |kind: Kind| rules.spec.piece(kind).promotion.kinds;
        let wanted: Kinds = present.flat_map(promotions).chain(present).collect();
        let foes = rules.foes_of(pos, seat) ^ Cells::one(king);
        if self.measured.replace((king, foes, wanted)) == Some((king, foes, wanted)) {
            return true;
        }
        for promotes in [false, true] {
            wanted
                .filter(|&kind| (promotions(kind) != Kinds::NONE) == promotes)
                .for_each(|kind| self.measure(rules, seat, kind, foes));
        }
        true
    }

    fn measure(&mut self, rules: &Ruleset<W>, seat: Army, kind: Kind, foes: Cells<W>) {
        let man = Man::new(seat, kind).with(Flag::Unmoved, true);
        let (move_table, mut exits) = (rules.tables.move_table(man), PerCell::<Cells<W>, W>::default());
        let mut distances = PerCell::from_fn(|_| [FAR; 16]);
        for from in rules.tables.cells {
            let reach = rules.tables.reach(man, from, foes);
            exits[from] = ((reach.moves | reach.doubles) & !foes | reach.attacks & foes) & !Cells::one(self.cells[0]);
            for (distance, &cell) in distances[from].iter_mut().zip(&self.cells) {
                *distance = if reach.attacks.contains(cell) { 0 } else { FAR };
            }
        }
        for cell in move_table.promotion_zone {
            distances[cell] = move_table
                .promotes_to
                .fold(distances[cell], |least, kind| least_of(least, self.distances[usize::from(kind)][cell]));
        }
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for from in rules.tables.cells {
                let onward = exits[from].iter().fold([FAR; 16], |least, to| least_of(least, distances[to]));
                let least = least_of(distances[from], onward.map(|moves| moves + 1));
                is_settled &= std::mem::replace(&mut distances[from], least) == least;
            }
        }
        self.distances[usize::from(kind)] = distances;
    }

    /// Higher for a position in mid-turn that is nearer to mate.
    #[inline(always)]
    pub fn promise(&self, pos: &Position<W>) -> i32 {
        let (seat, taste) = (pos.turn.seat, TASTES[self.seed as usize % TASTES.len()]);
        let (own, foes, left) = (pos.army(seat), pos.army(seat.opponent()), pos.turn.left().min(FAR - 1));
        let (mut first, mut second, mut runner) = ([FAR; 16], [FAR; 16], FAR);
        for cell in own {
            let distances = self.distances[usize::from(pos.at(cell).kind())][cell];
            second = least_of(second, lane_by_lane(first, distances, u8::max));
            first = least_of(first, distances);
            runner = runner.min(if pos.of_class(MoveClass::Pawn).contains(cell) { distances[0] } else { FAR });
        }
        let moves = |distance: u8| i32::from(if distance > left { left + 3 } else { distance });
        let cost = |index: usize| {
            taste.first_attacker * moves(first[index]) + taste.second_attacker * moves(second[index]).min(4)
        };
        let flights: i32 = (1..self.cells.len()).filter(|&index| !foes.contains(self.cells[index])).map(cost).sum();
        let pieces = |men: Cells<W>| (men & !pos.of_class(MoveClass::Pawn)).count() as i32;
        let material = taste.promotion * (4 * pieces(own) - moves(runner))
            - taste.capture * (2 * pieces(foes) + foes.count() as i32) / 2;
        material - flights - 2 * cost(0) + (splitmix(pos.key() ^ self.seed) % taste.noise) as i32
    }
}

#[inline(always)]
fn least_of(a: Distances, b: Distances) -> Distances {
    lane_by_lane(a, b, u8::min)
}

#[inline(always)]
fn lane_by_lane(mut a: Distances, b: Distances, join: impl Fn(u8, u8) -> u8) -> Distances {
    for (a, b) in a.iter_mut().zip(b) {
        *a = join(*a, b);
    }
    a
}
