//! Which of a king's flight cells are attacked. Most men are too far off to matter, and a table says which those are.

use super::sliders::STRAIGHT;
use super::{FAMILIES, Tables};
use crate::board::{Army, Board, Cell, Cells, PerArmy, PerCell};
use crate::cpu::{rarely, tuned};
use crate::piece::{Kind, Man};
use crate::position::{MoveClass, Position};

/// A king's flight cells, and for each move class the cells from which a man could attack one of them.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct KingZone<const W: usize> {
    pawns: Cells<W>,
    sliders: [Cells<W>; FAMILIES.len()],
    leapers: [Cells<W>; MoveClass::LEAPS.len()],
    odd: Cells<W>,
    pub cells: Cells<W>,
}

impl<const W: usize> KingZone<W> {
    fn new(tables: &Tables<W>, cells: Cells<W>) -> Self {
        let mut zone = Self { cells, ..Self::default() };
        for cell in cells {
            for pawns in &tables.pawns {
                zone.pawns |= pawns.attackers[cell];
            }
            for (index, leapers) in zone.leapers.iter_mut().enumerate() {
                *leapers |= tables.leaps(index, cell);
            }
            for (family, sliders) in zone.sliders.iter_mut().enumerate() {
                *sliders |= tables.sliders.open(family, cell);
            }
            zone.odd |= tables.odd_attack_origins[cell];
        }
        zone
    }
}

/// The zone around each cell, for a royal kind that does nothing but leap.
#[derive(Default)]
pub struct KingZones<const W: usize> {
    kind: Option<Kind>,
    /// The cells on which the zone is that of an army's king. Kings in palaces share the table, since they never meet.
    valid: PerArmy<Cells<W>>,
    zones: Box<PerCell<KingZone<W>, W>>,
}

impl<const W: usize> KingZones<W> {
    pub(super) fn new(tables: &Tables<W>, board: &Board, kind: Kind) -> Self {
        let leaps = |army: Army, cell: Cell| tables.move_table(Man::new(army, kind)).leap_moves[cell];
        let most_leaps = |cell: Cell| board.armies().map(|army| leaps(army, cell)).max_by_key(|cells| cells.count());
        let zones = Box::new(PerCell::from_fn(|cell| KingZone::new(tables, most_leaps(cell).unwrap_or_default())));

        let mut valid = PerArmy::default();
        for army in board.armies() {
            valid[army] = tables.cells.select(|cell| zones[cell].cells == leaps(army, cell));
        }
        Self { kind: Some(kind), valid, zones }
    }

    /// The zone of a man on a cell, if it is of the kind that has them.
    #[inline]
    pub fn of(&self, man: Man, cell: Cell) -> Option<&KingZone<W>> {
        (self.kind == Some(man.kind()) && self.valid[man.army()].contains(cell)).then(|| &self.zones[cell])
    }
}

impl<const W: usize> Tables<W> {
    /// Those of `cells`, which all lie in `zone`, that none of `foes` attacks. `foes` are those of the seat to move.
    #[inline(always)]
    pub fn unattacked(
        &self,
        pos: &Position<W>,
        zone: &KingZone<W>,
        mut cells: Cells<W>,
        foes: Cells<W>,
        blockers: Cells<W>,
    ) -> Cells<W> {
        let mut singly = zone.odd & pos.of_class(MoveClass::Odd) & foes;
        if rarely(W > 1 && self.has_more_than_two_armies) {
            singly |= zone.pawns & pos.of_class(MoveClass::Pawn) & foes;
        } else {
            cells &= !self.pawns[pos.turn.seat.opponent()].attacks(pos.of_class(MoveClass::Pawn) & foes);
        }

        for (index, class) in MoveClass::LEAPS.into_iter().enumerate() {
            for from in zone.leapers[index] & pos.of_class(class) & foes {
                cells &= !self.leaps(index, from);
            }
        }
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            for from in zone.sliders[family] & pos.of_class(class) & foes {
                // On one word, a look-up costs less than the branch that would save it.
                if W == 1 || self.sliders.open(family, from).intersects(cells) {
                    cells &= !self.sliders.reach(family, from, blockers);
                }
            }
        }

        if rarely(singly.any()) { self.unattacked_singly(pos, cells, singly, blockers) } else { cells }
    }

    /// Those of `cells` that none of `men` attacks, by the move table of each.
    #[inline(never)]
    fn unattacked_singly(&self, pos: &Position<W>, mut cells: Cells<W>, men: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        tuned(
            #[inline(always)]
            move || {
                for from in men {
                    let man = pos.at(from);
                    let move_table = self.move_table(man);
                    if move_table.threats[from].intersects(cells) {
                        cells &= !move_table.attacks(&self.sliders, man, from, blockers);
                    }
                    if move_table.glares && move_table.line_checks[from].intersects(cells) {
                        cells &= !self.sliders.reach(STRAIGHT, from, blockers);
                    }
                }
                cells
            },
        )
    }
}
