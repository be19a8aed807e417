//! One side's secret array, and the position in which two of them meet.

use crate::eval::Evaluator;
use hensoku_core::Random;
use hensoku_core::board::{Army, Cell};
use hensoku_core::piece::Flag;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// The placements that complete a seat's turn.
pub struct Array<const W: usize> {
    pub seat: Army,
    pub steps: Vec<Step>,
    /// The last placement of a game shows the men, so it has to be made again with each enemy array on the board.
    before_last: Position<W>,
    pub end: Position<W>,
}

impl<const W: usize> Array<W> {
    fn empty(start: &Position<W>) -> Self {
        Self { seat: start.turn.seat, steps: Vec::new(), before_last: *start, end: *start }
    }

    fn place(&mut self, rules: &Ruleset<W>, step: Step) {
        self.steps.push(step);
        self.before_last = self.end;
        self.end = rules.play(&self.end, step);
    }

    pub fn random(rules: &Ruleset<W>, start: &Position<W>, random: &mut Random) -> Self {
        let mut array = Self::empty(start);
        for _ in 0..start.turn.left() {
            let Some(&step) = rules.steps(&array.end).choose(random) else { break };
            array.place(rules, step);
        }
        array
    }

    /// Moves one man to a cell at or beside another, and whatever stood there the other way.
    /// Returns `None` if that is illegal, or changes nothing.
    pub fn mutated(&self, evaluator: &Evaluator<W>, start: &Position<W>, random: &mut Random) -> Option<Self> {
        let rules = &*evaluator.rules;
        let from = self.steps.choose(random)?.to();
        let anchor = self.steps.choose(random)?.to();
        let targets = rules.tables.cells.select(|cell| cell != from && evaluator.distance(cell, anchor) <= 1);
        let to = targets.iter().nth(random.random_range(..targets.count().max(1)) as usize)?;

        let mut array = Self::empty(start);
        for step in self.steps.iter().map(|&step| swap_cells(step, from, to)) {
            if !rules.is_candidate(&array.end, &rules.scope(&array.end), step) {
                return None;
            }
            array.place(rules, step);
        }
        Some(array)
    }

    /// The position in which open play would begin.
    pub fn meet(&self, rules: &Ruleset<W>, enemy: &Self) -> Position<W> {
        let (first, second) = if self.seat < enemy.seat { (self, enemy) } else { (enemy, self) };
        let mut pos = second.before_last;
        for cell in first.end.army(first.seat) & !second.end.occupied() {
            pos.put(rules.move_classes(), cell, first.end.at(cell));
        }
        second.steps.last().map_or(pos, |&last| rules.play(&pos, last))
    }

    /// How many of its men no other defends. Kings do not count.
    pub fn undefended(&self, rules: &Ruleset<W>) -> u32 {
        let men = self.end.army(self.seat);
        let is_undefended = |cell: Cell| rules.tables.attackers(&self.end, cell, men, men).is_empty();
        (men & !self.end.flagged(Flag::Royal)).select(is_undefended).count()
    }
}

fn swap_cells(step: Step, one: Cell, other: Cell) -> Step {
    if step.to() == one {
        step.with_to(other)
    } else if step.to() == other {
        step.with_to(one)
    } else {
        step
    }
}
