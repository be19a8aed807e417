//! The plain generator, which is the tests' oracle. It moves the men one by one, and plays every step to see whether
//! it is legal, with no use of pins or check masks.

use super::{Hooks, Probe, Ruleset, Scope};
use crate::board::{Army, Cell, Cells};
use crate::movegen::{Each, Targets};
use crate::position::{Position, Step, Tag};

impl<const W: usize> Ruleset<W> {
    /// The same steps as `steps` gives, in another order.
    pub(crate) fn plain_steps(&self, pos: &Position<W>) -> Vec<Step> {
        if self.is_over(pos) {
            return Vec::new();
        }
        if pos.turn.is_placing {
            return self.steps(pos);
        }

        let mut scope = self.open_scope(pos);
        scope.doubt_all();
        self.narrow_by_rules(pos, &mut scope);

        let mut steps = self.plain_candidates(pos, &scope);
        steps.retain(|&step| matches!(step.tag(), Tag::Roll | Tag::Verb) || self.is_plainly_legal(pos, step));
        steps
    }

    fn plain_candidates(&self, pos: &Position<W>, scope: &Scope<W>) -> Vec<Step> {
        let mut steps = Vec::new();
        self.en_passant(pos, scope.movers, scope.targets.victims, &mut |step| steps.push(step));

        let put = &mut |step| self.all_forms(pos, step, &mut |form| steps.push(form));
        for from in scope.movers & !scope.ruled {
            let victims = scope.targets.victims & self.view_of(pos, from).touchable;
            self.emit(pos, from, self.reach(pos, from), Targets { victims, ..scope.targets }, put);
        }
        for rule in self.rules_with(Hooks::MOVES) {
            rule.moves(self, pos, scope, put);
        }
        self.castlings(pos, scope, Cells::NONE, &mut Each(put));

        let sink = &mut Each(|step| steps.push(step));
        for rule in self.rules_with(Hooks::DROPS) {
            rule.drops(self, pos, scope, scope.targets.vacant, sink);
        }
        if scope.specials {
            for rule in self.rules_with(Hooks::OWN_STEPS) {
                rule.add_steps(self, pos, sink);
            }
        }
        steps
    }

    fn is_plainly_legal(&self, pos: &Position<W>, step: Step) -> bool {
        let seat = pos.turn.seat;
        let after = self.make_step(pos, step);
        let has_royal = after.royal(seat).is_some() || self.has_hook(Hooks::CHECKERS);
        let is_safe = match after.royal(seat) {
            None if pos.royal(seat).is_some() => false,
            _ if has_royal && self.postpones_check(&after) => !self.plain_steps(&after).is_empty(),
            _ if self.checkers_by_rules(&after, seat).any() => false,
            None => true,
            Some(royal) => self.is_shielded(&after, seat, royal) || self.plain_checkers(&after, seat, royal).is_empty(),
        };
        is_safe && !self.is_vetoed(pos, step, &after)
    }

    /// Finds the checkers by asking each foe what it attacks.
    fn plain_checkers(&self, pos: &Position<W>, seat: Army, royal: Cell) -> Cells<W> {
        let probe = Probe { cell: royal, men: self.foes_of(pos, seat), blockers: pos.occupied() };
        let attacks = |from: Cell| self.reach(pos, from).attacks & self.view_of(pos, from).touchable;

        let mut checkers = probe.men.select(|from| attacks(from).contains(royal));
        checkers |= self.tables.glarers(pos, royal, probe.men, probe.blockers);
        for rule in self.rules_with(Hooks::ATTACKERS) {
            rule.attackers(self, pos, probe, &mut checkers);
        }
        checkers
    }
}
