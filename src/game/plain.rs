//! A generator for the tests to compare with. It moves the men one by one, and plays every step to see if it is legal.

use super::{Game, Hooks, Scope, View};
use crate::board::{Cell, Cells};
use crate::movegen::{Choices, Each, Targets};
use crate::position::{Position, Step, Tag};

impl<const W: usize> Game<W> {
    pub fn plain_steps(&self, pos: &Position<W>) -> Vec<Step> {
        if self.verdict(pos).is_some() {
            return Vec::new();
        }
        if pos.turn.is_placing {
            return self.steps(pos);
        }
        let mut scope = self.open_scope(pos);
        scope.doubt_all();
        self.rules_with(Hooks::NARROW).iter().for_each(|rule| rule.narrow(self, pos, &mut scope));
        self.rules_with(Hooks::PREFER).iter().for_each(|rule| rule.prefer(self, pos, &mut scope));
        let mut steps = self.plain_candidates(pos, &scope);
        steps.retain(|&step| matches!(step.tag(), Tag::Roll | Tag::Verb) || self.is_plainly_legal(pos, step));
        steps
    }

    fn plain_candidates(&self, pos: &Position<W>, scope: &Scope<W>) -> Vec<Step> {
        let mut steps = Vec::new();
        let promoter = &|step: Step, choices: &mut Choices| self.edit_choices(pos, step, choices);
        self.en_passant(pos, scope.movers, scope.targets.prey, &mut |step| steps.push(step));
        let sink = &mut Each(|step| steps.push(step));
        for from in scope.movers {
            let view = self.view_of(pos, from);
            let reach = self.tables.reach(pos.at(from), from, pos.occupied() & view.solid);
            self.tables.emit(
                pos,
                from,
                reach,
                Targets { prey: scope.targets.prey & view.touchable, ..scope.targets },
                promoter,
                sink,
            );
        }
        self.castlings(pos, scope, sink);
        self.rules_with(Hooks::DROPS).iter().for_each(|rule| rule.drops(self, pos, scope, scope.targets.vacant, sink));
        self.rules_with(Hooks::OWN_STEPS)
            .iter()
            .filter(|_| scope.specials)
            .for_each(|rule| rule.add_steps(self, pos, sink));
        steps
    }

    fn is_plainly_legal(&self, pos: &Position<W>, step: Step) -> bool {
        let (seat, after) = (pos.turn.seat, self.enact(pos, step));
        let is_safe = after.royal(seat).map_or(pos.royal(seat).is_none(), |royal| {
            if self.postpones_check(&after) {
                return !self.plain_steps(&after).is_empty();
            }
            let attacks = |from: Cell| {
                let view = self.view_of(&after, from);
                (self.tables.reach(after.at(from), from, after.occupied() & view.solid).attacks & view.touchable)
                    .has(royal)
            };
            let is_shielded =
                self.rules_with(Hooks::SHIELDS).iter().any(|rule| rule.shields(self, &after, seat, royal));
            is_shielded || !self.foes_of(&after, seat).iter().any(attacks)
        });
        is_safe && !self.rules_with(Hooks::VETO).iter().any(|rule| rule.vetoes(self, pos, step, &after))
    }

    fn view_of(&self, pos: &Position<W>, cell: Cell) -> View<W> {
        let view = self.views(pos).into_iter().flatten().find(|view| view.men.has(cell));
        view.unwrap_or(View { men: Cells::ALL, solid: Cells::ALL, touchable: Cells::ALL })
    }
}
