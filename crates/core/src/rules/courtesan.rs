//! A piece that also slides along the line that joins her to her king.

use super::prelude::*;
use crate::board::Board;
use crate::movegen::{FAMILIES, Reach};
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    settings: &["piece", "open_lines"],
    hooks: all_of!(Hooks: REACH, ATTACKERS, MOVES),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    ..Declaration::new("courtesan", build)
};

/// The two families of sliders, as indices into `FAMILIES`.
const STRAIGHT: usize = 0;
const DIAGONAL: usize = 1;

struct Courtesan {
    kind: Kind,
    /// The rays from each cell, if she also slides along those that are empty.
    rays: Option<Box<PerCell<Vec<Region>, 4>>>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kind = spec.read_kind(settings.require("piece")?)?;
    let has_open_lines = settings.read_or("open_lines", false, Setting::switch)?;
    spec.claim(settings, kind)?;
    spec.has_dead_positions = false;

    spec.explain_piece(
        kind,
        "While an open rank, file or diagonal joins it to its own king, as it does when they touch, it also slides \
         along that line: towards the king, or away from it, where it may capture.",
    );
    if has_open_lines {
        spec.explain_piece(kind, "It also slides in any direction in which no man stands between it and the edge.");
        spec.explain_house_rule(format!("The {} slides along empty lines.", spec.piece(kind).name));
    }

    let rays = has_open_lines.then(|| Box::new(all_rays(&spec.board)));
    Ok(Arc::new(Courtesan { kind, rays }))
}

fn all_rays(board: &Board) -> PerCell<Vec<Region>, 4> {
    let vectors = FAMILIES.map(|(atom, _)| board.vectors(atom)).concat();
    PerCell::from_fn(|from| vectors.iter().map(|&vector| board.ray(from, vector).collect()).collect())
}

impl<const W: usize> Rule<W> for Courtesan {
    fn reach(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell, blockers: Cells<W>) -> Option<Reach<W>> {
        let man = pos.at(from);
        if man.kind() != self.kind {
            return None;
        }
        let sliders = &rules.tables.sliders;
        let slides = sliders.reach(STRAIGHT, from, blockers) | sliders.reach(DIAGONAL, from, blockers);
        let mut reach = rules.tables.reach(man, from, blockers);

        if let Some(king) = rules.king_of(pos, man.army())
            && slides.contains(king)
        {
            let towards = sliders.between(from, king);
            let away = slides.select(|to| sliders.between(king, to).contains(from));
            reach.moves |= towards | away;
            reach.attacks |= towards | away;
        }

        if let Some(rays) = &self.rays {
            for ray in &rays[from] {
                let ray = ray.resized();
                reach.moves |= (ray & slides).when(!ray.intersects(pos.occupied()));
            }
        }
        Some(reach)
    }

    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        let sliders = &rules.tables.sliders;
        let lines = sliders.open(STRAIGHT, probe.cell) | sliders.open(DIAGONAL, probe.cell);
        let near = pos.of_kind(rules.move_classes(), self.kind, probe.men & lines);
        *found |= near.select(|from| rules.reach(pos, from).attacks.contains(probe.cell));
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in pos.of_kind(rules.move_classes(), self.kind, scope.movers) {
            rules.emit(pos, from, rules.reach(pos, from), scope.targets, put);
        }
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Move { from, to } = attempt else { return None };
        let sliders = &rules.tables.sliders;
        let is_in_line = (sliders.open(STRAIGHT, from) | sliders.open(DIAGONAL, from)).contains(to);
        if pos.at(from).kind() != self.kind || !is_in_line || rules.moves_so(pos, from, to) {
            return None;
        }
        let open_lines = if self.rays.is_some() { ", or along one that is empty up to the edge" } else { "" };
        Some(format!("it slides only along an open line that joins it to its king{open_lines}"))
    }
}
