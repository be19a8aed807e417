//! A player who can capture must.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::PREFER,
    keeps: all_of!(Shortcuts: FUTILITY, LATE_PRUNING, IRREVERSIBLE, BARE_KINGS, DEAD_MATERIAL, KNOWN_ENDINGS),
    looks_orthodox: true,
    allows_many_armies: true,
    ..Declaration::new("must_capture", build)
};

struct MustCapture;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.profile.forces_captures = true;
    spec.explain("Capturing is compulsory, even en passant. A player who has several captures may choose among them.");
    Ok(Arc::new(MustCapture))
}

impl<const W: usize> Rule<W> for MustCapture {
    fn prefer(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        rules.compel_captures(pos, scope);
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "a capture is compulsory".into()
    }
}
