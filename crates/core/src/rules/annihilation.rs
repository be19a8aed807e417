//! A player with no men loses.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::VERDICT,
    keeps: Shortcuts::TACTICS,
    owns: &[Aspect::LastMan],
    looks_orthodox: true,
    ..Declaration::new("annihilation", build)
};

struct Annihilation;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.explain("A player who has no men left loses.");
    Ok(Arc::new(Annihilation))
}

impl<const W: usize> Rule<W> for Annihilation {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| rules.has_only(pos, seat.opponent(), Cells::NONE), "no men left")
    }
}
