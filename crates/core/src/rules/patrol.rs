//! A man captures and checks only while a friend observes it.

use super::prelude::*;
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: ATTACKERS, NARROW, PREFER, VETO),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE, BARE_KINGS),
    keeps_mating_nets: true,
    ..Declaration::new("patrol", build)
};

struct Patrol;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.explain(
        "A man, even a king, may capture or give check only while a man of its own side guards it. Other moves are \
         free.",
    );
    spec.explain_detail(
        "To guard a man is to attack its cell as in chess, pinned or not. Kings may touch while neither is guarded, \
         and to cut off the checker's guard answers a check.",
    );
    Ok(Arc::new(Patrol))
}

fn is_observed<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, cell: Cell, blockers: Cells<W>) -> bool {
    let friends = pos.army(pos.at(cell).army());
    rules.attackers_in_view(pos, Probe { cell, men: friends, blockers }, cell).any()
}

impl<const W: usize> Rule<W> for Patrol {
    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        let blockers = probe.blockers | Cells::one(probe.cell);
        *found = found.select(|cell| is_observed(rules, pos, cell, blockers));
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_all();
        if scope.in_check() {
            scope.threats.checkers = rules.checkers(pos, pos.turn.seat);
        }
    }

    /// Where only captures are left, as in a chain, a veto would come after each series of illegal ones had been tried.
    fn prefer(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if !scope.quiets {
            scope.movers = scope.movers.select(|cell| is_observed(rules, pos, cell, pos.occupied()));
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, _: &Position<W>) -> bool {
        let captures = rules.victim(before, step).is_some() || rules.swept(before, step).any();
        captures && !is_observed(rules, before, step.from(), before.occupied())
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "a man captures only while a friend observes it".into()
    }
}
