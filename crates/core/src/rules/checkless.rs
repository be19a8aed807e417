//! Giving check is illegal, unless it mates.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    settings: &["mate"],
    hooks: all_of!(Hooks: NARROW, VETO),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Checking],
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("checkless", build)
};

/// Checks that answer checks can go round for ever. One that is nested deeper than this does not mate.
const MAX_CROSS_CHECKS: u8 = 12;

struct Checkless {
    /// A check that mates is legal.
    may_mate: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let may_mate = settings.read_or("mate", true, Setting::switch)?;
    if may_mate {
        spec.profile.king_danger = 50;
        spec.explain("A move may give check only if it mates.");
        spec.explain_detail("In judging a mate, an answer that itself gives check counts only if it mates too.");
        spec.explain_house_rule(
            "A player whose only moves are forbidden checks is mated if in check, and otherwise stalemated.",
        );
    } else {
        spec.profile.king_danger = 0;
        spec.explain("No move may give check.");
    }
    Ok(Arc::new(Checkless { may_mate }))
}

/// Whether `defender`, who is in check, is to move and has no answer.
fn is_mate<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, defender: Army) -> bool {
    if pos.turn.seat != defender || pos.nesting >= MAX_CROSS_CHECKS {
        return false;
    }
    let has_answer = |nesting: u8| {
        let mut nested = *pos;
        nested.nesting = nesting;
        rules.has_step(&nested)
    };
    // At the greatest nesting no check is an answer. Nearly always another is, and then no cross-check is followed.
    !has_answer(MAX_CROSS_CHECKS) && !has_answer(pos.nesting + 1)
}

impl<const W: usize> Rule<W> for Checkless {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if self.may_mate {
            rules.doubt_checks(pos, scope);
        } else {
            rules.forbid_checks(pos, scope);
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, _: Step, after: &Position<W>) -> bool {
        let defender = before.turn.seat.opponent();
        if !rules.in_check(after, defender) {
            return false;
        }
        !self.may_mate || !is_mate(rules, after, defender)
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        let reason = if self.may_mate { "a check is legal only if it mates" } else { "no move may give check" };
        reason.into()
    }
}
