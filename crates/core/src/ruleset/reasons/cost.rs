//! What a legal step gives up, where a person could overlook that.

use crate::board::{Cell, Cells};
use crate::piece::Flag;
use crate::position::{Position, Step, Tag};
use crate::ruleset::Ruleset;
use crate::words::list;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cost {
    /// What the step does, such as "spends the escape".
    pub text: String,
    /// The mover's other men that leave the board. There are none if the step spends a right.
    pub men: Vec<Cell>,
}

impl<const W: usize> Ruleset<W> {
    /// The cost of a step that takes the mover's own men, or spends something that it has only once.
    pub fn cost(&self, pos: &Position<W>, step: Step) -> Option<Cost> {
        let lost = self.own_men_lost(pos, step);
        if lost.is_empty() {
            let right = self.spent_right(pos, step)?;
            return Some(Cost { text: format!("spends {right}"), men: Vec::new() });
        }

        let name = |cell| format!("{} on {}", self.spec.piece(pos.at(cell).kind()).name, self.spec.board.name(cell));
        let names = list(&lost.iter().map(name).collect::<Vec<_>>(), "and");
        let text = match step.tag() {
            Tag::Drop => format!("takes your {names} back into the hand"),
            _ => format!("takes your own {names}"),
        };
        Some(Cost { text, men: lost.iter().collect() })
    }

    fn own_men_lost(&self, pos: &Position<W>, step: Step) -> Cells<W> {
        let own = self.men_of(pos, pos.turn.seat);
        if step.tag() == Tag::Drop {
            return own & Cells::one(step.to());
        }
        let has_victim = self.victim(pos, step).is_some();
        if !has_victim && self.swept(pos, step).is_empty() {
            return Cells::NONE;
        }

        let left = self.men_of(&self.make_step(pos, step), pos.turn.seat);
        // A rule may carry men to other cells, and those are not lost.
        if left.count() >= own.count() {
            return Cells::NONE;
        }
        let struck = Cells::one(self.capture_cell(pos, step)).when(has_victim);
        own & (!left | struck) & !Cells::one(step.from())
    }

    fn spent_right(&self, pos: &Position<W>, step: Step) -> Option<&'static str> {
        if let Some(right) = self.rules.iter().find_map(|rule| rule.spends(self, pos, step)) {
            return Some(right);
        }

        // A pawn's double step is no news to anybody.
        let man = pos.at(step.from());
        if step.tag() != Tag::Move || self.is_pawn(man) || !self.tables.move_table(man).needs_unmoved {
            return None;
        }
        let reaches = |man| {
            let reach = self.tables.reach(man, step.from(), pos.occupied());
            (reach.moves | reach.attacks).contains(step.to())
        };
        (reaches(man) && !reaches(man.with(Flag::Unmoved, false))).then_some("a move that this man has only once")
    }
}
