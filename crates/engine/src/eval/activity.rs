//! What the men attack: mobility, threats, and danger to the king.

use super::Evaluator;
use super::phased::{Phased, phased};
use crate::net::{ThreatSink, Topic, graded};
use hensoku_core::board::{Army, Cell, Cells};
use hensoku_core::cpu::rarely;
use hensoku_core::movegen::FAMILIES;
use hensoku_core::piece::Man;
use hensoku_core::position::{MoveClass, Position};
use hensoku_core::ruleset::Hooks;

const ON_OPEN_FILE: Phased = phased(26, 6);
const ON_HALF_OPEN_FILE: Phased = phased(12, 8);
const BOTH_COLOURS: Phased = phased(28, 50);
const ATTACKED_BY_PAWN: Phased = phased(48, 36);
const ATTACKED_BY_LESSER: Phased = phased(30, 26);
const HANGING: Phased = phased(18, 18);
/// For each pawn just in front of the king, and for each one within two ranks.
const SHELTER: [Phased; 2] = [phased(7, 0), phased(11, 0)];
const OPEN_FILE_AT_KING: Phased = phased(-20, 0);

/// For each step by which a piece is nearer to the enemy king than `NEAR`.
const APPROACH: Phased = phased(4, 8);
const NEAR: i32 = 6;

#[inline(always)]
pub fn approach(distance: i32) -> Phased {
    APPROACH * (NEAR - distance)
}

/// One army's men and what they attack.
#[derive(Default)]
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
    pub mobility: Phased,
    light: Cells<W>,
    pub light_attacks: Cells<W>,
    /// By the men whose checks are looked for: each family of sliders, and those with the leap that is not the king's.
    attacks_by_way: [Cells<W>; 3],
    /// How many pieces bear on the cells around the enemy king, and on how many of them.
    besiegers: i32,
    siege: i32,
}

impl<const W: usize> Force<W> {
    /// Adds the attacks of men that slide alike.
    #[inline(always)]
    fn cover(&mut self, attacks: Cells<W>, rides: [bool; 2]) {
        self.attacks |= attacks;
        self.attacks_by_way[0] |= attacks.when(rides[0]);
        self.attacks_by_way[1] |= attacks.when(rides[1]);
    }
}

/// What a survey of one army's pieces needs, and what it has summed up.
struct Survey<'a, const W: usize, S> {
    evaluator: &'a Evaluator<W>,
    sink: &'a mut S,
    safe: Cells<W>,
    /// The enemy king, and the cells round it.
    victims: Option<Cell>,
    zone: Cells<W>,
    value: Phased,
    mobility: Phased,
    colourbound: u32,
}

impl<const W: usize, S: ThreatSink> Survey<'_, W, S> {
    #[inline(always)]
    fn note(&mut self, own: &mut Force<W>, man: Man, cell: Cell, attacks: Cells<W>) {
        let (merit, reach) = (self.evaluator.merit(man), (attacks & self.safe).count());
        if S::IS_WANTED {
            self.sink.of_man(man, Topic::Reach, graded(reach));
            if let Some(king) = self.victims {
                let steps = self.evaluator.distance(king, cell).clamp(1, 7) as u32;
                self.sink.of_man(man, Topic::Post, 2 * (steps - 1) + u32::from(attacks.intersects(self.zone)));
            }
        }
        self.value += merit.placed[cell];
        self.mobility += merit.per_cell_reached.each(reach) - merit.usual_mobility;
        self.colourbound += merit.colourbound;
        own.weight += merit.weight;
        own.light |= Cells::one(cell) & merit.if_light;
        own.light_attacks |= attacks & merit.if_light;

        own.attacks_by_way[2] |= attacks & merit.if_leaps;
        if W == 1 || attacks.intersects(self.zone) {
            own.besiegers += i32::from(attacks.intersects(self.zone));
            own.siege += (attacks & self.zone).count() as i32;
        }
    }
}

impl<const W: usize> Evaluator<W> {
    #[inline(always)]
    pub(super) fn muster(&self, pos: &Position<W>, army: Army) -> Force<W> {
        let (men, king) = (pos.army(army), self.rules.king_of(pos, army));
        let commoners = men & !king.map_or(Cells::NONE, Cells::one) & !pos.of_class(MoveClass::Vital);
        let pawns = commoners & pos.of_class(MoveClass::Pawn);
        let pawn_attacks = self.rules.tables.pawns[army].attacks(pawns);
        Force { army, king, pawns, pieces: commoners ^ pawns, pawn_attacks, attacks: pawn_attacks, ..Force::default() }
    }

    /// The worth, place and mobility of the pieces. It fills in what they attack.
    #[inline(always)]
    pub(super) fn survey(
        &self,
        pos: &Position<W>,
        own: &mut Force<W>,
        foe: &Force<W>,
        sink: &mut impl ThreatSink,
    ) -> Phased {
        let mut survey = Survey {
            evaluator: self,
            sink,
            victims: foe.king,
            safe: !(pos.army(own.army) | foe.pawn_attacks),
            zone: foe.king.map_or(Cells::NONE, |king| self.geography.around[king]),
            value: Phased::default(),
            mobility: Phased::default(),
            colourbound: 0,
        };
        let (straight, diagonal) = (pos.of_class(MoveClass::Straight), pos.of_class(MoveClass::Diagonal));
        let regular = (own.pieces & !pos.of_class(MoveClass::Odd)).when(!self.rules.has_hook(Hooks::VIEWS));
        // Men that slide alike are taken together, so that no branch has to guess how the next one moves.
        self.survey_alike(pos, &mut survey, own, regular & !straight & !diagonal, [false, false]);
        self.survey_alike(pos, &mut survey, own, regular & !straight & diagonal, [false, true]);
        self.survey_alike(pos, &mut survey, own, regular & straight & !diagonal, [true, false]);
        self.survey_alike(pos, &mut survey, own, regular & straight & diagonal, [true, true]);
        if rarely(own.pieces != regular) {
            self.survey_singly(pos, &mut survey, own, own.pieces ^ regular);
        }
        for rook in own.pieces & straight & !diagonal {
            let file = self.geography.file[rook];
            let bonus = if file.intersects(foe.pawns) { ON_HALF_OPEN_FILE } else { ON_OPEN_FILE };
            survey.value += bonus.when(!file.intersects(own.pawns));
        }
        own.mobility = survey.mobility.quarter();
        survey.value + own.mobility + BOTH_COLOURS.when(survey.colourbound >= 2)
    }

    #[inline(always)]
    fn survey_alike(
        &self,
        pos: &Position<W>,
        survey: &mut Survey<W, impl ThreatSink>,
        own: &mut Force<W>,
        men: Cells<W>,
        rides: [bool; 2],
    ) {
        let mut all = Cells::NONE;
        for cell in men {
            let mut attacks = self.merit(pos.at(cell)).leaps[cell];
            for (family, rides) in rides.into_iter().enumerate() {
                if rides {
                    attacks |= self.rules.tables.sliders.reach(family, cell, pos.occupied());
                }
            }
            survey.note(own, pos.at(cell), cell, attacks);
            all |= attacks;
        }
        own.cover(all, rides);
    }

    #[inline(always)]
    fn survey_singly(
        &self,
        pos: &Position<W>,
        survey: &mut Survey<W, impl ThreatSink>,
        own: &mut Force<W>,
        men: Cells<W>,
    ) {
        let tables = &self.rules.tables;
        let (first_view, [first_blockers, second_blockers]) = match self.rules.views(pos) {
            Some([first, second]) => (first.men, [first.blockers(pos.occupied()), second.blockers(pos.occupied())]),
            None => (Cells::ALL, [pos.occupied(); 2]),
        };
        for cell in men {
            let (man, blockers) =
                (pos.at(cell), if first_view.contains(cell) { first_blockers } else { second_blockers });
            let attacks = tables.move_table(man).attacks(&tables.sliders, man, cell, blockers);
            let rides =
                [pos.of_class(MoveClass::Straight).contains(cell), pos.of_class(MoveClass::Diagonal).contains(cell)];
            survey.note(own, man, cell, attacks);
            own.cover(attacks, rides);
        }
    }

    /// How near the pieces are to the enemy king.
    #[inline(always)]
    pub(super) fn approach(&self, own: &Force<W>, foe: &Force<W>) -> Phased {
        foe.king.map_or(Phased::default(), |king| {
            own.pieces.iter().map(|cell| approach(self.geography.distance(king, cell))).sum()
        })
    }

    /// What a force attacks or guards, its king included.
    #[inline(always)]
    pub(super) fn covered_by(&self, force: &Force<W>) -> Cells<W> {
        force.attacks | force.king.map_or(Cells::NONE, |king| self.geography.around[king])
    }

    /// What `own` threatens to take.
    #[inline(always)]
    pub(super) fn threats(&self, own: &Force<W>, foe: &Force<W>) -> Phased {
        let guarded = self.covered_by(foe);
        ATTACKED_BY_PAWN.each((foe.pieces & own.pawn_attacks).count())
            + ATTACKED_BY_LESSER.each((foe.pieces & !foe.light & own.light_attacks).count())
            + HANGING.each(((foe.pieces | foe.pawns) & own.attacks & !guarded).count())
    }

    #[inline(always)]
    pub(super) fn king_safety<S: ThreatSink>(
        &self,
        pos: &Position<W>,
        own: &Force<W>,
        foe: &Force<W>,
        sink: &mut S,
    ) -> Phased {
        let Some(king) = own.king else { return Phased::default() };
        let (geography, profile) = (&self.geography, &self.rules.spec.profile);
        let mut shelter = OPEN_FILE_AT_KING.when(!geography.file[king].intersects(own.pawns));
        for (cells, bonus) in geography.shelter[own.army].iter().zip(SHELTER) {
            shelter += bonus.each((cells[king] & own.pawns).count().min(3));
        }
        let zone = geography.around[king];
        let unguarded = !(own.attacks | zone | pos.army(foe.army));
        let (mut checks, mut lines) = (self.rules.tables.leaps(0, king) & foe.attacks_by_way[2], Cells::NONE);
        for family in 0..FAMILIES.len() {
            let (sliders, posts) = (&self.rules.tables.sliders, foe.attacks_by_way[family]);
            if W == 1 || S::IS_WANTED || sliders.open(family, king).intersects(posts & unguarded) {
                let line = sliders.reach(family, king, pos.occupied());
                (checks, lines) = (checks | line & posts, lines | line);
            }
        }
        let weak = (zone & foe.attacks & !own.attacks).count().min(6) as i32;
        let (army, open) = (own.army, !pos.army(own.army));
        sink.of_army(army, Topic::Checks, (checks & !pos.army(foe.army)).count());
        sink.of_army(army, Topic::SafeChecks, (checks & unguarded).count());
        sink.of_army(army, Topic::Besiegers, foe.besiegers as u32);
        sink.of_army(army, Topic::WeakCells, weak as u32);
        sink.of_army(army, Topic::Flights, (zone & open & !foe.attacks).count());
        sink.of_army(army, Topic::Exposure, graded((lines & open).count()));
        sink.of_army(army, Topic::Shelter, (geography.shelter[army][1][king] & own.pawns).count());
        let mut in_hand = 0;
        if rarely(self.rules.spec.has_hands) {
            in_hand = pos.hand(foe.army).iter().map(|&count| count.min(2)).sum::<u8>().into();
        }
        let crowding = if W == 1 { foe.siege } else { 9 * foe.siege / zone.count().max(9) as i32 };
        let pressure =
            3 * foe.besiegers + crowding + 2 * weak + 5 * (checks & unguarded).count().min(3) as i32 + in_hand;
        let danger = (pressure * pressure / 3).min(500);
        self.royal_cells[own.army.index() % 2][king]
            + (shelter.when(profile.royal_shelter) - phased(danger, danger / 6)).percent(profile.king_danger)
    }
}
