//! Why a man in hand cannot go on a cell, or on any.

use super::{Attempt, Cause, Inquiry, Reason};
use crate::board::{Cell, Cells};
use crate::piece::{Kind, Man};
use crate::position::{Position, Step, Tag};
use crate::ruleset::{Hooks, Ruleset};

impl<const W: usize> Ruleset<W> {
    /// The whole reason against a drop, for a rule whose drops are made by picking a cell alone.
    pub fn why_drop_is_illegal(&self, pos: &Position<W>, kind: Kind, to: Cell) -> String {
        Inquiry::new(self, pos).why_not_drop(kind, to).text
    }

    /// Why a man may not be put on a cell outside its habitat, as a clause.
    pub fn habitat_in_words(&self, man: Man, cell: Cell) -> String {
        if self.tables.reach(man, cell, Cells::NONE).moves.is_empty() {
            return "it could never move from there".into();
        }
        format!("no {} may stand on that rank", self.spec.piece(man.kind()).name)
    }
}

impl<const W: usize> Inquiry<'_, W> {
    pub fn why_not_drop(&self, kind: Kind, to: Cell) -> Reason {
        let spec = &self.rules.spec;
        let what_fails = format!("the {} cannot go on {}", spec.piece(kind).name, spec.board.name(to));
        Reason::with_cause(&what_fails, &self.drop_cause(kind, to))
    }

    pub fn why_not_from_hand(&self, kind: Kind) -> Reason {
        let causes: Vec<Cause> = self.rules.tables.cells.iter().map(|to| self.drop_cause(kind, to)).collect();
        let cause = if causes.iter().any(|cause| matches!(cause, Cause::Rule(_) | Cause::Exposure(_))) {
            Cause::sum_up(&causes)
        } else {
            Cause::Rule("none of the cells where it may go is empty".into())
        };
        Reason::with_cause(&format!("the {} cannot be put on the board", self.rules.spec.piece(kind).name), &cause)
    }

    fn drop_cause(&self, kind: Kind, to: Cell) -> Cause {
        let Self { rules, pos, .. } = *self;
        let attempt = Attempt::Drop { kind, to };
        let by_rule = || rules.hindrance(pos, attempt).map_or(Cause::Unknown, Cause::Rule);
        if pos.turn.is_placing || !rules.has_hook(Hooks::DROPS) {
            return by_rule();
        }

        let is_form = |form: Kind| form == kind || rules.spec.piece(form).base == Some(kind);
        let is_meant = |step: Step| step.tag() == Tag::Drop && step.to() == to && step.kind().is_some_and(is_form);
        self.prohibition(attempt, is_meant).or_else(|| self.unfit_cell(kind, to)).unwrap_or_else(by_rule)
    }

    /// What the piece's own definition, or a man on the cell, has against a drop.
    fn unfit_cell(&self, kind: Kind, to: Cell) -> Option<Cause> {
        let Self { rules, pos, .. } = *self;
        let man = Man::new(pos.turn.seat, kind);
        let piece = rules.spec.piece(kind);
        if pos.occupied().contains(to) {
            return Some(Cause::Blocked(rules.occupant_in_words(pos, to)));
        }
        if let Some(cause) = self.confinement(piece, man.army(), to) {
            return Some(cause);
        }
        if !rules.drop_zone(man).contains(to) {
            return Some(Cause::OutOfBounds(match piece.drop_on {
                Some(cells) => format!("it may go only on {}", rules.spec.board.region_in_words(cells[man.army()])),
                None => rules.habitat_in_words(man, to),
            }));
        }
        let words = match piece.per_file? {
            1 => format!("no two of your {}s may share a file", piece.name),
            limit => format!("a file may have no more than {limit} of your {}s", piece.name),
        };
        rules.full_files(pos, man).contains(to).then_some(Cause::Rule(words))
    }
}
