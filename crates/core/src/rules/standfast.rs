//! A king may not run from check, as in makpong.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, VETO),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("standfast", build)
};

struct Standfast;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.profile.king_danger = 200;
    spec.profile.checks_matter = true;
    spec.explain("A king that is in check may move only to capture the one man that checks it.");
    Ok(Arc::new(Standfast))
}

impl<const W: usize> Rule<W> for Standfast {
    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_from |= (pos.flagged(Flag::Royal) & scope.movers).when(scope.in_check());
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, _: &Position<W>) -> bool {
        if !step.is_move() || !before.at(step.from()).is(Flag::Royal) {
            return false;
        }
        let checkers = rules.checkers(before, before.turn.seat);
        checkers.any() && checkers != Cells::one(step.capture_cell())
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "a king in check may move only to capture the checker".into()
    }
}
