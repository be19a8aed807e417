//! One man's moves on a board that is set up only to show them.
//!
//! They come from the generator and the rules' `moves`. Nothing narrows or vetoes them, so no die has to name the man,
//! and no king has to be safe.

use super::{Hooks, Ruleset};
use crate::board::{Cell, Cells, Region};
use crate::piece::Man;
use crate::position::{Position, Step, Tag, Turn};

/// A man, and the few others that its moves are shown among.
#[derive(Clone, Debug)]
pub struct Sample {
    pub man: Man,
    pub from: Cell,
    /// Each on a cell of its own.
    pub others: Vec<(Cell, Man)>,
}

/// Where the man of a `Sample` can go.
#[derive(Clone, Copy, Debug, Default)]
pub struct SampleMoves {
    /// By its usual moves, without capturing.
    pub quiet: Region,
    pub double_steps: Region,
    /// By the quiet moves that only a rule gives it.
    pub extras: Region,
    /// The cells on which it could take an enemy.
    pub captures: Region,
    /// Those on which it would do so without moving.
    pub shots: Region,
}

impl<const W: usize> Ruleset<W> {
    /// The cells that the man could move to or attack. It costs far less than `sample_moves`, and may say too much.
    pub fn sample_reach(&self, sample: &Sample) -> Region {
        let reach = self.reach(&self.sample_position(sample), sample.from);
        (reach.moves | reach.attacks | reach.doubles).resized()
    }

    /// A capture is found by putting `victim` on each empty cell in turn.
    pub fn sample_moves(&self, sample: &Sample, victim: Man) -> SampleMoves {
        let from = sample.from;
        let pos = self.sample_position(sample);
        let vacant = self.tables.cells & !pos.occupied();
        let reach = self.reach(&pos, from);

        let mut moves = SampleMoves::default();
        for step in self.unhindered_steps(&pos, from).into_iter().filter(|step| vacant.contains(step.to())) {
            let to = Region::one(step.to());
            if step.tag() == Tag::DoubleStep {
                moves.double_steps |= to;
            } else if reach.moves.contains(step.to()) {
                moves.quiet |= to;
            } else {
                moves.extras |= to;
            }
        }

        for cell in vacant {
            let mut pos = pos;
            pos.put(self.move_classes(), cell, victim);
            if !self.reach(&pos, from).attacks.contains(cell) {
                continue;
            }
            for step in self.unhindered_steps(&pos, from).into_iter().filter(|step| step.capture_cell() == cell) {
                moves.captures |= Region::one(cell);
                moves.shots |= Region::one(cell).when(step.to() == from);
            }
        }
        moves
    }

    fn sample_position(&self, sample: &Sample) -> Position<W> {
        let mut pos = Position::empty();
        pos.turn = Turn::of(sample.man.army());
        pos.put(self.move_classes(), sample.from, sample.man);
        for &(cell, man) in &sample.others {
            pos.put(self.move_classes(), cell, man);
        }
        pos
    }

    fn unhindered_steps(&self, pos: &Position<W>, from: Cell) -> Vec<Step> {
        let mut scope = self.open_scope(pos);
        scope.movers = Cells::one(from);
        scope.doubt_all();

        let mut steps = Vec::new();
        let put = &mut |step: Step| steps.push(step);
        if !scope.ruled.contains(from) {
            self.emit(pos, from, self.reach(pos, from), scope.targets, put);
        }
        for rule in self.rules_with(Hooks::MOVES) {
            rule.moves(self, pos, &scope, put);
        }
        steps.retain(|step| step.is_move() && step.from() == from);
        steps
    }
}
