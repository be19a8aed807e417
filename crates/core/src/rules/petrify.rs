//! A man that captures turns to stone.

use super::prelude::*;
use crate::english::any_of;
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    settings: &["pieces"],
    hooks: all_of!(Hooks: ATTACKERS, NARROW, EFFECT),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE),
    needs: &[Aspect::PlainMoves],
    ..Declaration::new("petrify", build)
};

struct Petrify {
    kinds: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kinds = spec.read_kinds_or_all(settings, "pieces")?;
    if spec.has_walls {
        return Err(settings.error("two rules decide how walls come about"));
    }
    spec.has_walls = true;
    spec.scenery.wall_name = Some("stone");
    spec.explain(format!(
        "When {} captures, it turns to stone. Nothing can capture a stone or slide through it.",
        any_of(&spec.names_of(kinds))
    ));
    Ok(Arc::new(Petrify { kinds }))
}

impl<const W: usize> Rule<W> for Petrify {
    /// A royal man that would turn to stone cannot capture, so it gives no check.
    fn attackers(&self, _: &Ruleset<W>, pos: &Position<W>, _: Probe<W>, found: &mut Cells<W>) {
        let royals = *found & pos.flagged(Flag::Royal);
        *found ^= royals.select(|cell| self.kinds.contains(pos.at(cell).kind()));
    }

    fn narrow(&self, _: &Ruleset<W>, _: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_captures();
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.victim.is_none() || !self.kinds.contains(made.before.at(made.step.from()).kind()) {
            return;
        }
        let cell = made.step.to();
        if pos.men().contains(cell) {
            pos.remove(rules.move_classes(), cell);
        }
        pos.toggle_wall(cell);
    }
}
