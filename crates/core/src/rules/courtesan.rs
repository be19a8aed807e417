//! A piece that also slides along the line that joins her to her king.

use super::prelude::*;
use crate::movegen::{FAMILIES, Reach};
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    settings: &["piece", "open_lines"],
    hooks: all_of!(Hooks: REACH, ATTACKERS, MOVES),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    ..Declaration::new("courtesan", build)
};

struct Courtesan {
    kind: Kind,
    /// The rays from each cell, if she also slides along those that are empty.
    rays: Option<Box<PerCell<Vec<Region>, 4>>>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let (kind, board) = (spec.read_kind(settings.require("piece")?)?, &spec.board);
    let vectors = FAMILIES.map(|(atom, _)| board.vectors(atom)).concat();
    let rays = |from: Cell| vectors.iter().map(|&vector| board.ray(from, vector).collect()).collect();
    let rays = settings.read_or("open_lines", false, Setting::switch)?.then(|| Box::new(PerCell::from_fn(rays)));
    spec.claim(settings, kind)?;
    spec.has_dead_positions = false;
    spec.explain(format!(
        "While an open rank, file or diagonal joins a {} to her own king, as it does when they touch, she also slides \
         along that line: towards him, and away from him, where she may capture.{}",
        spec.piece(kind).name,
        if rays.is_some() {
            " House: she also slides in any direction in which no man stands between her and the edge."
        } else {
            ""
        }
    ));
    Ok(Arc::new(Courtesan { kind, rays }))
}

impl<const W: usize> Rule<W> for Courtesan {
    fn reach(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell, blockers: Cells<W>) -> Option<Reach<W>> {
        let (man, sliders) = (Some(pos.at(from)).filter(|man| man.kind() == self.kind)?, &rules.tables.sliders);
        let mut reach = rules.tables.reach(man, from, blockers);
        let slides = sliders.reach(0, from, blockers) | sliders.reach(1, from, blockers);
        if let Some(king) = rules.king_of(pos, man.army()).filter(|&king| slides.contains(king)) {
            let line = sliders.between(from, king) | slides.select(|to| sliders.between(king, to).contains(from));
            reach.moves |= line;
            reach.attacks |= line;
        }
        for ray in self.rays.iter().flat_map(|rays| &rays[from]).map(|ray| ray.resized()) {
            reach.moves |= (ray & slides).when(!ray.intersects(pos.occupied()));
        }
        Some(reach)
    }

    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        let lines = rules.tables.sliders.open(0, probe.cell) | rules.tables.sliders.open(1, probe.cell);
        let near = pos.of_kind(rules.move_classes(), self.kind, probe.men & lines);
        *found |= near.select(|from| rules.reach(pos, from).attacks.contains(probe.cell));
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in pos.of_kind(rules.move_classes(), self.kind, scope.movers) {
            rules.emit(pos, from, rules.reach(pos, from), scope.targets, put);
        }
    }
}
