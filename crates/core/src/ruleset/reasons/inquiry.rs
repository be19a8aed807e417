//! Finding the rule or the check that forbids a step which the men themselves could make.

use super::{Attempt, Cause, Reason};
use crate::board::{Army, Cell, Cells};
use crate::piece::Piece;
use crate::position::{Position, Step};
use crate::ruleset::{Hooks, Ruleset, Scope};
use crate::words::list;

/// A position with its pseudo-legal steps.
pub(super) struct Inquiry<'a, const W: usize> {
    pub rules: &'a Ruleset<W>,
    pub pos: &'a Position<W>,
    /// Those that there are before any rule narrows the scope.
    pub open_steps: Vec<Step>,
    /// Those that the rules leave, or add.
    narrowed_steps: Vec<Step>,
}

impl<'a, const W: usize> Inquiry<'a, W> {
    pub fn new(rules: &'a Ruleset<W>, pos: &'a Position<W>) -> Self {
        let mut inquiry = Self { rules, pos, open_steps: Vec::new(), narrowed_steps: Vec::new() };
        if !pos.turn.is_placing {
            let mut scope = rules.doubtful_scope(pos);
            rules.candidates(pos, &scope, &mut inquiry.open_steps);
            rules.narrow_by_rules(pos, &mut scope);
            rules.candidates(pos, &scope, &mut inquiry.narrowed_steps);
        }
        inquiry
    }

    /// The reason, if something else has to be done before any man moves.
    pub fn why_no_man_may_move(&self, attempt: Attempt) -> Option<Reason> {
        let Self { rules, pos, .. } = *self;
        if let Some(duty) = rules.duty(pos) {
            let words = if matches!(attempt, Attempt::Cell(_)) { rules.hindrance(pos, attempt) } else { None };
            return Some(Reason::new(words.unwrap_or_else(|| format!("first you have to {}", duty.deed))));
        }
        if pos.turn.is_placing && matches!(attempt, Attempt::Cell(_) | Attempt::Move { .. }) {
            return Some(Reason::new("the men are still being placed, so pick one from your hand"));
        }
        if pos.turn.to_act() != pos.turn.seat {
            return self.narrowing(attempt, |scope| scope.movers.any()).map(|cause| Reason::new(cause.to_string()));
        }
        None
    }

    /// The words of the first rule after which the scope fails a test.
    pub fn narrowing(&self, attempt: Attempt, test: impl Fn(&Scope<W>) -> bool) -> Option<Cause> {
        let rule = self.rules.narrowing_rule(self.pos, test)?;
        Some(Cause::Rule(self.rules.words_of(rule, self.pos, attempt)))
    }

    /// Why the steps that an attempt could mean are illegal, if there are any.
    pub fn prohibition(&self, attempt: Attempt, is_meant: impl Fn(Step) -> bool) -> Option<Cause> {
        if let Some(&step) = self.narrowed_steps.iter().find(|&&step| is_meant(step)) {
            return Some(self.illegality(attempt, step));
        }
        let step = *self.open_steps.iter().find(|&&step| is_meant(step))?;
        self.narrowing(attempt, |scope| self.rules.is_candidate(self.pos, scope, step))
    }

    fn illegality(&self, attempt: Attempt, step: Step) -> Cause {
        let Self { rules, pos, .. } = *self;
        let after = rules.make_step(pos, step);
        let veto = rules.vetoing_rule(pos, step, &after);
        // After a veto, a check that is postponed has no next step by which it could be judged.
        let is_judged = veto.is_none() || !rules.postpones_check(&after);
        if is_judged && !rules.leaves_royal_safe(pos, &after) {
            return self.exposure(step, &after);
        }
        veto.map_or(Cause::Unknown, |rule| Cause::Rule(rules.words_of(rule, pos, attempt)))
    }

    /// How a step harms the mover's royal man.
    fn exposure(&self, step: Step, after: &Position<W>) -> Cause {
        let Self { rules, pos, .. } = *self;
        let seat = pos.turn.seat;
        let royal = pos.royal(seat).filter(|_| !rules.has_hook(Hooks::CHECKERS));
        let name = royal.map_or("royal man", |cell| &rules.spec.piece(pos.at(cell).kind()).name);
        if pos.royal(seat).is_some() && after.royal(seat).is_none() {
            return Cause::Exposure(format!("your {name} would be lost by it"));
        }

        let checkers = rules.checkers(after, seat);
        if checkers.is_empty() {
            return Cause::Exposure("there would be no legal way to finish the turn".into());
        }
        if after
            .royal(seat)
            .is_some_and(|cell| rules.tables.glarers(after, cell, checkers, after.occupied()) == checkers)
        {
            return Cause::Exposure(format!("the two {name}s would face each other"));
        }

        let men = self.men_in_words(after, checkers);
        if step.is_move() && royal == Some(step.from()) {
            return Cause::IntoCheck(men);
        }
        let present_checkers = rules.checkers(pos, seat);
        if present_checkers.any() {
            let men = self.men_in_words(pos, present_checkers);
            return Cause::Exposure(format!("your {name} is in check from {men}, and would still be in check"));
        }
        let pins = |checker: Cell| {
            royal.is_some_and(|royal| rules.tables.sliders.between(royal, checker).contains(step.from()))
        };
        if step.is_move() && checkers.iter().all(pins) {
            return Cause::Exposure(format!("it is pinned to your {name} by {men}"));
        }
        Cause::Exposure(format!("your {name} would be in check from {men}"))
    }

    fn men_in_words(&self, pos: &Position<W>, men: Cells<W>) -> String {
        let names: Vec<String> = men.iter().map(|cell| self.rules.occupant_in_words(pos, cell)).collect();
        list(&names, "and")
    }

    /// The cause if a piece is confined to other cells.
    pub fn confinement(&self, piece: &Piece, army: Army, to: Cell) -> Option<Cause> {
        let cells = piece.confined_to?[army];
        if cells.contains(to) {
            return None;
        }
        let words = match self.rules.spec.regions.iter().find(|(_, region)| region[army] == cells) {
            Some((name, _)) => format!("it may not leave its {name}"),
            None => "it may not leave its part of the board".into(),
        };
        Some(Cause::OutOfBounds(words))
    }
}
