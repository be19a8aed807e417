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
const DEEPEST_CROSS_CHECK: u8 = 12;

struct Checkless {
    may_mate: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let may_mate = settings.read_or("mate", true, Setting::switch)?;
    spec.explain(match may_mate {
        false => "No move may give check.",
        true => {
            "A move that gives check is legal only if it mates. An answer that itself gives check counts as an answer \
             only if it mates too. House: a player whose only moves are forbidden checks is mated if in check, and \
             otherwise stalemated."
        }
    });
    spec.profile.king_danger = if may_mate { 50 } else { 0 };
    Ok(Arc::new(Checkless { may_mate }))
}

impl<const W: usize> Rule<W> for Checkless {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if self.may_mate { rules.doubt_checks(pos, scope) } else { rules.forbid_checks(pos, scope) }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, _: Step, after: &Position<W>) -> bool {
        let victim = before.turn.seat.opponent();
        let mates = || {
            let mut reply = *after;
            reply.nesting += 1;
            after.turn.seat == victim && reply.nesting <= DEEPEST_CROSS_CHECK && !rules.has_step(&reply)
        };
        rules.in_check(after, victim) && !(self.may_mate && mates())
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        if self.may_mate { "a check is legal only if it mates" } else { "no move may give check" }.into()
    }
}
