//! A piece that also slides along the line that joins her to her king.

use super::prelude::*;
use crate::game::Probe;
use crate::movegen::{FAMILIES, Reach};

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

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    let (kind, board) = (game.read_kind(settings.require("piece")?)?, &game.board);
    let vectors = FAMILIES.map(|(atom, _)| board.vectors(atom)).concat();
    let rays = |from: Cell| vectors.iter().map(|&vector| board.ray(from, vector).collect()).collect();
    let rays = settings.read_or("open_lines", false, Entry::switch)?.then(|| Box::new(PerCell::from_fn(rays)));
    game.claim(settings, kind)?;
    game.has_dead_positions = false;
    game.explain(format!(
        "While an open rank, file or diagonal joins a {} to her own king, as it does when they touch, she also slides \
         along that line: towards him, and away from him, where she may capture.{}",
        game.piece(kind).name,
        if rays.is_some() {
            " House: she also slides in any direction in which no man stands between her and the edge."
        } else {
            ""
        }
    ));
    Ok(Arc::new(Courtesan { kind, rays }))
}

impl<const W: usize> Rule<W> for Courtesan {
    fn reach(&self, game: &Game<W>, pos: &Position<W>, from: Cell, blockers: Cells<W>) -> Option<Reach<W>> {
        let (man, sliders) = (Some(pos.at(from)).filter(|man| man.kind() == self.kind)?, &game.tables.sliders);
        let mut reach = game.tables.reach(man, from, blockers);
        let slides = sliders.reach(0, from, blockers) | sliders.reach(1, from, blockers);
        if let Some(king) = game.king_of(pos, man.army()).filter(|&king| slides.has(king)) {
            let line = sliders.between(from, king) | slides.select(|to| sliders.between(king, to).has(from));
            reach.moves |= line;
            reach.attacks |= line;
        }
        for ray in self.rays.iter().flat_map(|rays| &rays[from]).map(|ray| ray.resized()) {
            reach.moves |= (ray & slides).when(!ray.meets(pos.occupied()));
        }
        Some(reach)
    }

    fn attackers(&self, game: &Game<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        let lines = game.tables.sliders.open(0, probe.cell) | game.tables.sliders.open(1, probe.cell);
        let near = pos.of_kind(game.roster(), self.kind, probe.men & lines);
        *found |= near.select(|from| game.reach(pos, from).attacks.has(probe.cell));
    }

    fn moves(&self, game: &Game<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in pos.of_kind(game.roster(), self.kind, scope.movers) {
            game.emit(pos, from, game.reach(pos, from), scope.targets, put);
        }
    }
}
