//! A player who repeats a position by checking on every turn loses.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::REPETITION,
    keeps: Shortcuts::all(),
    looks_orthodox: true,
    ..Declaration::new("perpetual_check", build)
};

struct PerpetualCheck;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.explain("A player who repeats the position by checking on every turn loses, unless both do so.");
    Ok(Arc::new(PerpetualCheck))
}

impl<const W: usize> Rule<W> for PerpetualCheck {
    fn repetition(&self, rules: &Ruleset<W>, cycle: &Cycle<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| cycle.turns_of(seat).all(|pos| rules.in_check(pos, seat)), "perpetual check")
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} gave perpetual check", end.loser()))
    }
}
