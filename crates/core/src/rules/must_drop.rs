//! A player who can drop a man must.

use super::prelude::*;
use crate::words::list;

pub const RULE: Declaration = Declaration {
    settings: &["holding"],
    hooks: Hooks::PREFER,
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS, DEAD_MATERIAL),
    ..Declaration::new("must_drop", build)
};

struct MustDrop {
    /// The rule binds a player who holds one of these, and to drop one of these.
    holding: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let holding = spec.read_kinds_or_all(settings, "holding")?;
    let man = if settings.get("holding").is_some() { list(&spec.names_of(holding), "or") } else { "man".into() };
    spec.explain(format!("A player who holds a {man} must drop one before anything else, if that is legal."));
    Ok(Arc::new(MustDrop { holding }))
}

impl<const W: usize> Rule<W> for MustDrop {
    fn prefer(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if !pos.held(pos.turn.seat).any(|(kind, _)| self.holding.contains(kind)) {
            return;
        }
        let droppable = scope.droppable.without(scope.droppable.without(self.holding));
        let drops = Scope { movers: Cells::NONE, specials: false, droppable, ..*scope };
        if rules.has_step_in(pos, &drops) {
            *scope = drops;
        }
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "the men in hand must be dropped first".into()
    }
}
