//! A generator for the tests to compare with. It moves the men one by one, and plays every step to see if it is legal.

use super::{Hooks, Probe, Ruleset, Scope};
use crate::board::{Cell, Cells};
use crate::movegen::{Each, Targets};
use crate::position::{Position, Step, Tag};

impl<const W: usize> Ruleset<W> {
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

        self.en_passant(pos, scope.movers, scope.targets.victims, &mut |step| steps.push(step));
        let put = &mut |step| self.vary(pos, step, &mut |step| steps.push(step));
        for from in scope.movers & !scope.ruled {
            let targets =
                Targets { victims: scope.targets.victims & self.view_of(pos, from).touchable, ..scope.targets };
            self.emit(pos, from, self.reach(pos, from), targets, put);
        }
        self.rules_with(Hooks::MOVES).iter().for_each(|rule| rule.moves(self, pos, scope, put));
        let sink = &mut Each(|step| steps.push(step));
        self.castlings(pos, scope, Cells::NONE, sink);
        self.rules_with(Hooks::DROPS).iter().for_each(|rule| rule.drops(self, pos, scope, scope.targets.vacant, sink));
        self.rules_with(Hooks::OWN_STEPS)
            .iter()
            .filter(|_| scope.specials)
            .for_each(|rule| rule.add_steps(self, pos, sink));
        steps
    }

    fn is_plainly_legal(&self, pos: &Position<W>, step: Step) -> bool {
        let (seat, after) = (pos.turn.seat, self.make_step(pos, step));
        let is_safe = after.royal(seat).map_or(pos.royal(seat).is_none(), |royal| {
            if self.postpones_check(&after) {
                return !self.plain_steps(&after).is_empty();
            }
            let attacks =
                |from: Cell| (self.reach(&after, from).attacks & self.view_of(&after, from).touchable).contains(royal);
            let probe = Probe { cell: royal, men: self.foes_of(&after, seat), blockers: after.occupied() };
            let mut checkers = probe.men.select(attacks);
            self.rules_with(Hooks::ATTACKERS)
                .iter()
                .for_each(|rule| rule.attackers(self, &after, probe, &mut checkers));
            let is_shielded =
                self.rules_with(Hooks::SHIELDS).iter().any(|rule| rule.shields(self, &after, seat, royal));
            is_shielded || checkers.is_empty()
        });
        is_safe && !self.rules_with(Hooks::VETO).iter().any(|rule| rule.vetoes(self, pos, step, &after))
    }
}
