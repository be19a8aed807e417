//! What a person at a drawn board is told: why an attempt is no step, what is due, and what a step costs.
//!
//! It is all in the game's terms, with no notation. The search never comes here, so nothing has to be fast.

mod cause;
mod cost;
mod drops;
mod inquiry;
mod moves;

use super::{Rule, Ruleset};
use crate::board::Cell;
use crate::piece::Kind;
use crate::position::Position;
use inquiry::Inquiry;

pub(super) use cause::Cause;
pub use cost::Cost;

/// What the seat to act tries on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// A cell alone: to pick its man up, or to put there what is due.
    Cell(Cell),
    /// To pick up a man in hand.
    Hand(Kind),
    Move {
        from: Cell,
        to: Cell,
    },
    Drop {
        kind: Kind,
        to: Cell,
    },
}

/// Why an attempt leads to no step.
#[derive(Clone, Debug)]
pub struct Reason {
    /// A sentence, without its capital and its stop.
    pub text: String,
    /// It holds wherever the other side's men stand, so a seat that cannot see them may rely on it.
    pub holds_unseen: bool,
}

impl Reason {
    fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), holds_unseen: true }
    }

    fn with_cause(what_fails: &str, cause: &Cause) -> Self {
        Self { text: format!("{what_fails}: {cause}"), holds_unseen: cause.holds_unseen() }
    }
}

/// A step that has to come before any move, and that is made by picking one cell.
#[derive(Clone, Debug)]
pub struct Duty {
    /// Such as "put the bishop back".
    pub deed: String,
    /// Such as "an empty cell".
    pub cell: String,
}

impl<const W: usize> Ruleset<W> {
    /// What a rule awaits before any man may move.
    pub fn duty(&self, pos: &Position<W>) -> Option<Duty> {
        if pos.turn.is_placing {
            return None;
        }
        self.rules.iter().find_map(|rule| rule.duty(self, pos))
    }

    /// Why an attempt neither makes a legal step nor begins one. There is nothing to say of a cell that is just empty.
    pub fn why_not(&self, pos: &Position<W>, attempt: Attempt) -> Option<Reason> {
        if pos.turn.actor.is_none() {
            return Some(Reason::new("the dice have to be rolled first"));
        }
        let inquiry = Inquiry::new(self, pos);
        if let Some(reason) = inquiry.why_no_man_may_move(attempt) {
            return Some(reason);
        }
        match attempt {
            Attempt::Cell(cell) => inquiry.why_not_cell(cell),
            Attempt::Hand(kind) => Some(inquiry.why_not_from_hand(kind)),
            Attempt::Move { from, to } => inquiry.why_not_move(from, to),
            Attempt::Drop { kind, to } => Some(inquiry.why_not_drop(kind, to)),
        }
    }

    /// "the knight on g1", or "the duck on d5".
    pub fn occupant_in_words(&self, pos: &Position<W>, cell: Cell) -> String {
        let name = if pos.men().contains(cell) {
            self.spec.piece(pos.at(cell).kind()).name.as_str()
        } else {
            self.spec.scenery.wall_name.unwrap_or("wall")
        };
        format!("the {name} on {}", self.spec.board.name(cell))
    }

    /// The words of the first rule that forbids an attempt. While the men are being placed, only those rules count.
    fn hindrance(&self, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let rules = if pos.turn.is_placing { self.own_step_rules(pos) } else { &self.rules };
        rules.iter().find_map(|rule| rule.hindrance(self, pos, attempt))
    }

    /// The words of a rule that is known to forbid an attempt.
    fn words_of(&self, rule: &dyn Rule<W>, pos: &Position<W>, attempt: Attempt) -> String {
        rule.hindrance(self, pos, attempt).unwrap_or_else(|| rule.objection(self, pos))
    }
}
