//! Men of a kind cannot capture their like, as the cannons of janggi cannot.

use super::prelude::*;
use crate::english::any_of;
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    settings: &["pieces", "as_hurdles"],
    hooks: all_of!(Hooks: ATTACKERS, NARROW, VETO),
    keeps: Shortcuts::TACTICS,
    ..Declaration::new("immunity", build)
};

struct Immunity {
    groups: Vec<Kinds>,
    /// Nor can they hop over their like.
    as_hurdles: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let setting = settings.require("pieces")?;
    let groups = spec.read_groups(setting)?;
    if let Some(royal) = groups.iter().copied().flatten().map(|kind| spec.piece(kind)).find(|piece| piece.royal) {
        return Err(setting.error(format!("the {} is royal, so it is never captured", royal.name)));
    }
    let as_hurdles = settings.read_or("as_hurdles", false, Setting::switch)?;

    let verb = if as_hurdles { "capture or hop over" } else { "capture" };
    for &group in &groups {
        let others = any_of(&spec.names_of(group));
        for kind in group {
            spec.explain_piece(kind, format!("It may not {verb} {others}."));
        }
    }
    Ok(Arc::new(Immunity { groups, as_hurdles }))
}

impl Immunity {
    /// Whether the man on `from` would capture or pass its like on the way to `to`.
    fn is_barred<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell, to: Cell) -> bool {
        let Some(group) = self.groups.iter().find(|group| group.contains(pos.at(from).kind())) else { return false };
        let met = Cells::one(to) | rules.tables.sliders.between(from, to).when(self.as_hurdles);
        (met & pos.men() & !Cells::one(from)).iter().any(|cell| group.contains(pos.at(cell).kind()))
    }
}

impl<const W: usize> Rule<W> for Immunity {
    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        // The cell is asked about for a royal man, who would take the place of whatever stands there.
        let hurdles = |from: Cell| rules.tables.sliders.between(from, probe.cell) & probe.blockers & pos.men();
        let hops_its_like = |from: Cell| hurdles(from).iter().any(|hurdle| self.is_barred(rules, pos, from, hurdle));
        if self.as_hurdles {
            *found = found.select(|from| !hops_its_like(from));
        }
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        for &group in &self.groups {
            let men = rules.of_kinds(pos, group, pos.men());
            let meets_its_like = |from: Cell| {
                let reach = rules.reach(pos, from);
                let ends = reach.attacks | reach.moves;
                let passes_one = |to: Cell| rules.tables.sliders.between(from, to).intersects(men);
                ends.intersects(men) || (self.as_hurdles && ends.iter().any(passes_one))
            };
            scope.doubt_from |= (men & scope.movers).select(meets_its_like);
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, _: &Position<W>) -> bool {
        step.is_move() && self.is_barred(rules, before, step.from(), step.capture_cell())
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        let verb = if self.as_hurdles { "capture or hop over" } else { "capture" };
        format!("such a man may not {verb} its like")
    }
}
