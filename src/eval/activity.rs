//! What the men attack: mobility, threats, and danger to the king.

use super::Evaluator;
use super::phased::Phased;
use crate::board::{Army, Cell, Cells};
use crate::movegen::FAMILIES;
use crate::position::{Position, Way};

const ON_OPEN_FILE: Phased = Phased(26, 6);
const ON_HALF_OPEN_FILE: Phased = Phased(12, 8);
const BOTH_COLOURS: Phased = Phased(28, 50);
const ATTACKED_BY_PAWN: Phased = Phased(48, 36);
const ATTACKED_BY_LESSER: Phased = Phased(30, 26);
const HANGING: Phased = Phased(18, 18);
/// For each pawn just in front of the king, and for each one within two ranks.
const SHELTER: [Phased; 2] = [Phased(7, 0), Phased(11, 0)];
const OPEN_FILE_AT_KING: Phased = Phased(-20, 0);

/// For each step by which a piece is nearer to the enemy king than `NEAR`.
const APPROACH: Phased = Phased(4, 8);
const NEAR: i32 = 6;

/// Men worth less than this are lesser men.
const HEAVY: i32 = 420;

/// The ways of moving whose checks are looked for: the sliders, and the leap that is not the king's.
const CHECKING_WAYS: [Way; 3] = [Way::Straight, Way::Diagonal, Way::FirstLeap];

#[inline(always)]
pub fn approach(distance: i32) -> Phased {
    APPROACH * (NEAR - distance)
}

/// One army's men and what they attack.
pub struct Force<const W: usize> {
    pub army: Army,
    pub king: Option<Cell>,
    pub pawns: Cells<W>,
    /// All but the pawns and the king.
    pub pieces: Cells<W>,
    pub pawn_attacks: Cells<W>,
    /// The sum of the pieces' weights.
    pub weight: i32,
    pub attacks: Cells<W>,
    heavy: Cells<W>,
    light_attacks: Cells<W>,
    attacks_by_way: [Cells<W>; CHECKING_WAYS.len()],
    /// How many pieces bear on the cells around the enemy king, and on how many of them.
    besiegers: i32,
    siege: i32,
}

impl<const W: usize> Evaluator<W> {
    #[inline(always)]
    pub(super) fn muster(&self, pos: &Position<W>, army: Army) -> Force<W> {
        let (men, king) = (pos.army(army), self.game.king_of(pos, army));
        let commoners = men & !king.map_or(Cells::NONE, Cells::one) & !pos.way(Way::Vital);
        let pawns = commoners & pos.way(Way::Pawn);
        let pawn_attacks = self.game.tables.pawns[army].attacks(pawns);
        Force {
            army,
            king,
            pawns,
            pieces: commoners ^ pawns,
            pawn_attacks,
            weight: 0,
            attacks: pawn_attacks,
            heavy: Cells::NONE,
            light_attacks: Cells::NONE,
            attacks_by_way: Default::default(),
            besiegers: 0,
            siege: 0,
        }
    }

    /// The worth, place and mobility of the pieces. It fills in what they attack.
    #[inline(always)]
    pub(super) fn survey(&self, pos: &Position<W>, own: &mut Force<W>, foe: &Force<W>) -> Phased {
        let tables = &self.game.tables;
        let safe = !(pos.army(own.army) | foe.pawn_attacks);
        let zone = foe.king.map_or(Cells::NONE, |king| self.geography.around[king]);
        let (mut value, mut mobility, mut colourbound) = (Phased::default(), Phased::default(), 0);
        let (first_view, [first_blockers, second_blockers]) = match self.game.views(pos) {
            Some(views) => (views[0].men, views.map(|view| view.blockers(pos.occupied()))),
            None => (Cells::ALL, [pos.occupied(); 2]),
        };
        for cell in own.pieces {
            let man = pos.at(cell);
            let blockers = if first_view.has(cell) { first_blockers } else { second_blockers };
            let (merit, attacks) = (self.merit(man), tables.gait(man).attacks(&tables.sliders, man, cell, blockers));
            value += merit.placed[cell];
            mobility += merit.per_cell_reached * ((attacks & safe).size() as i32 - merit.usual_reach);
            own.weight += merit.weight;
            own.attacks |= attacks;
            own.heavy |= Cells::one(cell).when(merit.worth.0 >= HEAVY);
            own.light_attacks |= attacks.when(merit.worth.0 < HEAVY);
            for (set, way) in own.attacks_by_way.iter_mut().zip(CHECKING_WAYS) {
                *set |= attacks.when(pos.way(way).has(cell));
            }
            if W == 1 || attacks.meets(zone) {
                own.besiegers += i32::from(attacks.meets(zone));
                own.siege += (attacks & zone).size() as i32;
            }
            colourbound += u32::from(merit.is_colourbound);
        }
        for rook in own.pieces & pos.way(Way::Straight) & !pos.way(Way::Diagonal) {
            let file = self.geography.file[rook];
            value += if file.meets(foe.pawns) { ON_HALF_OPEN_FILE } else { ON_OPEN_FILE }.when(!file.meets(own.pawns));
        }
        value + mobility.percent(25) + BOTH_COLOURS.when(colourbound >= 2)
    }

    /// How near the pieces are to the enemy king.
    #[inline(always)]
    pub(super) fn approach(&self, own: &Force<W>, foe: &Force<W>) -> Phased {
        foe.king.map_or(Phased::default(), |king| {
            own.pieces.iter().map(|cell| approach(self.geography.distance(king, cell))).sum()
        })
    }

    /// What `own` threatens to take.
    #[inline(always)]
    pub(super) fn threats(&self, own: &Force<W>, foe: &Force<W>) -> Phased {
        let guarded = foe.attacks | foe.king.map_or(Cells::NONE, |king| self.geography.around[king]);
        ATTACKED_BY_PAWN.each((foe.pieces & own.pawn_attacks).size())
            + ATTACKED_BY_LESSER.each((foe.heavy & own.light_attacks).size())
            + HANGING.each(((foe.pieces | foe.pawns) & own.attacks & !guarded).size())
    }

    #[inline(always)]
    pub(super) fn king_safety(&self, pos: &Position<W>, own: &Force<W>, foe: &Force<W>) -> Phased {
        let Some(king) = own.king else { return Phased::default() };
        let (geography, profile) = (&self.geography, &self.game.spec.profile);
        let mut shelter = OPEN_FILE_AT_KING.when(!geography.file[king].meets(own.pawns));
        for (cells, bonus) in geography.shelter[own.army].iter().zip(SHELTER) {
            shelter += bonus.each((cells[king] & own.pawns).size().min(3));
        }
        let zone = geography.around[king];
        let unguarded = !(own.attacks | zone | pos.army(foe.army));
        let mut checks = self.game.tables.leaps(0, king) & foe.attacks_by_way[2];
        for family in 0..FAMILIES.len() {
            let (sliders, posts) = (&self.game.tables.sliders, foe.attacks_by_way[family] & unguarded);
            if W == 1 || sliders.open(family, king).meets(posts) {
                checks |= sliders.reach(family, king, pos.occupied()) & posts;
            }
        }
        let weak = (zone & foe.attacks & !own.attacks).size().min(6) as i32;
        let in_hand: i32 = pos.held(foe.army).map(|(_, count)| i32::from(count.min(2))).sum();
        let crowding = 9 * foe.siege / zone.size().max(9) as i32;
        let pressure =
            3 * foe.besiegers + crowding + 2 * weak + 5 * (checks & unguarded).size().min(3) as i32 + in_hand;
        let danger = (pressure * pressure / 3).min(500);
        self.royal_cells[own.army.index() % 2][king]
            + (shelter.when(profile.royal_shelter) - Phased(danger, danger / 6)).percent(profile.king_danger)
    }
}
