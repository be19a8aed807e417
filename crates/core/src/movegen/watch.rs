//! Which of a few cells are attacked. Most men are too far off to matter, and a table says which those are.

use super::{FAMILIES, Tables};
use crate::board::{Cell, CellMap, Cells, PerCell};
use crate::cpu::rarely;
use crate::piece::{Kind, Man};
use crate::position::{MoveClass, Position};

/// Some cells, and for each way of moving the posts from which a man could attack one of them.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Watch<const W: usize> {
    pawns: Cells<W>,
    sliders: [Cells<W>; FAMILIES.len()],
    leapers: [Cells<W>; MoveClass::LEAPS.len()],
    odd: Cells<W>,
    pub cells: Cells<W>,
}

/// A watch on the moves of a royal kind that does nothing but leap.
#[derive(Default)]
pub struct Flights<const W: usize> {
    kind: Option<Kind>,
    from: Box<PerCell<Watch<W>, W>>,
}

impl<const W: usize> Flights<W> {
    pub(super) fn new(tables: &Tables<W>, kind: Kind, leaps: &CellMap<W>) -> Self {
        Self { kind: Some(kind), from: Box::new(PerCell::from_fn(|cell| tables.watch(leaps[cell]))) }
    }

    #[inline(always)]
    pub fn of(&self, man: Man, cell: Cell) -> Option<&Watch<W>> {
        (self.kind == Some(man.kind())).then(|| &self.from[cell])
    }
}

impl<const W: usize> Tables<W> {
    fn watch(&self, cells: Cells<W>) -> Watch<W> {
        let posts = |of: &dyn Fn(Cell) -> Cells<W>| cells.iter().fold(Cells::NONE, |all, cell| all | of(cell));
        Watch {
            cells,
            pawns: posts(&|cell| self.pawns.iter().fold(Cells::NONE, |all, army| all | army.attackers[cell])),
            leapers: std::array::from_fn(|index| posts(&|cell| self.leaps(index, cell))),
            sliders: std::array::from_fn(|family| posts(&|cell| self.sliders.open(family, cell))),
            odd: posts(&|cell| self.odd_posts[cell]),
        }
    }

    /// Those of `cells`, which are all watched, that none of `foes` of the seat to move attacks.
    #[inline(always)]
    pub fn unattacked(
        &self,
        pos: &Position<W>,
        watch: &Watch<W>,
        mut cells: Cells<W>,
        foes: Cells<W>,
        blockers: Cells<W>,
    ) -> Cells<W> {
        let mut singly = watch.odd & pos.of_class(MoveClass::Odd) & foes;
        if rarely(W > 1 && self.has_more_than_two_armies) {
            singly |= watch.pawns & pos.of_class(MoveClass::Pawn) & foes;
        } else {
            cells &= !self.pawns[pos.turn.seat.opponent()].attacks(pos.of_class(MoveClass::Pawn) & foes);
        }
        for (index, way) in MoveClass::LEAPS.into_iter().enumerate() {
            for from in watch.leapers[index] & pos.of_class(way) & foes {
                cells &= !self.leaps(index, from);
            }
        }
        for (family, (_, way)) in FAMILIES.into_iter().enumerate() {
            for from in watch.sliders[family] & pos.of_class(way) & foes {
                // A magic look-up costs less than the branch that would save it.
                if W == 1 || self.sliders.open(family, from).intersects(cells) {
                    cells &= !self.sliders.reach(family, from, blockers);
                }
            }
        }
        if rarely(singly.any()) { self.out_of_reach(pos, cells, singly, blockers) } else { cells }
    }

    #[inline(never)]
    fn out_of_reach(&self, pos: &Position<W>, mut cells: Cells<W>, men: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        for from in men {
            let man = pos.at(from);
            if self.move_table(man).threats[from].intersects(cells) {
                cells &= !self.reach(man, from, blockers).attacks;
            }
        }
        cells
    }
}
