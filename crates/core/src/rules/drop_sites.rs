//! The men on the board decide where another may be dropped.

use super::flip::flanked;
use super::prelude::*;
use crate::board::{Atom, Vector};

pub const RULE: Declaration = Declaration {
    settings: &["where", "first"],
    hooks: Hooks::DROP_CELLS,
    keeps: Shortcuts::TACTICS,
    ..Declaration::new("drop_sites", build)
};

#[derive(Clone, Copy)]
enum Site {
    /// As in reversi.
    Flanking,
    /// As in ataxx.
    BesideFriend,
    /// As in snort.
    AwayFromFoes,
    /// As in connect four.
    Falling,
    /// The same, from any of the four edges.
    SlidingIn,
}

const SITES: [(&str, Site); 5] = [
    ("flanking", Site::Flanking),
    ("beside a friend", Site::BesideFriend),
    ("away from foes", Site::AwayFromFoes),
    ("falling", Site::Falling),
    ("sliding in", Site::SlidingIn),
];

const DOWN: Vector = [0, -1, 0];

struct DropSites {
    site: Site,
    /// While one of these cells is empty, men go on them and nowhere else.
    first: Region,
    /// The neighbours of each cell that the site looks at.
    neighbours: CellMap<4>,
    /// The rows of cells along which a man enters, each from its edge.
    chutes: Vec<Vec<Cell>>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let board = &spec.board;
    if !board.is_flat_square() {
        return Err(settings.error("the rule drop_sites needs a flat board of squares"));
    }
    let site = settings.require("where")?.choice(&SITES)?;
    let first = settings.read_or("first", Region::NONE, |cells| Ok(spec.read_regions(cells)?[Army::WHITE]))?;
    let neighbours = match site {
        Site::AwayFromFoes => board.neighbours(&board.vectors(Atom::Straight)),
        Site::Falling => board.neighbours(&[DOWN]),
        _ => board.surroundings(),
    };

    let mut chutes = Vec::new();
    for inward in board.vectors(Atom::Straight) {
        let edge = board.cells.select(|cell| board.offset(cell, inward.map(|axis| -axis)).is_none());
        chutes.extend(edge.iter().map(|cell| std::iter::once(cell).chain(board.ray(cell, inward)).collect()));
    }

    if matches!(site, Site::Flanking | Site::Falling | Site::SlidingIn) {
        // The drops are few, and any one of them can decide the game or spoil it.
        spec.profile.shortcuts.remove(Shortcuts::PRUNING);
    }

    let mut prose = format!("A man may be dropped only {}.", site.description());
    let filled: Region = spec.array.iter().map(|&(cell, _)| cell).collect();
    if first.intersects(!filled) {
        prose += &format!(" But the first men go on {}, until those are full.", board.region_in_words(first));
    }
    spec.explain(prose);
    Ok(Arc::new(DropSites { site, first, neighbours, chutes }))
}

impl Site {
    fn description(self) -> &'static str {
        match self {
            Self::Flanking => "where it traps an unbroken row of enemy men between itself and a friend",
            Self::BesideFriend => "next to a friend",
            Self::AwayFromFoes => "where no enemy is next to it on its rank or file",
            Self::Falling => "on the first rank, or on top of another man",
            Self::SlidingIn => "as far as it can slide in from an edge",
        }
    }
}

impl<const W: usize> Rule<W> for DropSites {
    fn drop_cells(&self, rules: &Ruleset<W>, pos: &Position<W>, _: Kind, cells: Cells<W>) -> Cells<W> {
        let vacant = !pos.occupied();
        if vacant.intersects(self.first.resized()) {
            return cells & self.first.resized();
        }

        let seat = pos.turn.seat;
        let foes = rules.foes_of(pos, seat);
        let touches = |cell: Cell, others: Cells<W>| others.intersects(self.neighbours[cell].resized());
        match self.site {
            Site::Flanking => cells.select(|cell| touches(cell, foes) && flanked(rules, pos, seat, cell).any()),
            Site::BesideFriend => cells.select(|cell| touches(cell, pos.army(seat))),
            Site::AwayFromFoes => cells.select(|cell| !touches(cell, foes)),
            Site::Falling => cells.select(|cell| !touches(cell, vacant)),
            Site::SlidingIn => {
                let end = |chute: &Vec<Cell>| chute.iter().copied().take_while(|&cell| vacant.contains(cell)).last();
                cells & self.chutes.iter().filter_map(end).collect()
            }
        }
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Drop { kind, to } = attempt else { return None };
        if self.drop_cells(rules, pos, kind, Cells::one(to)).any() {
            return None;
        }
        let first = self.first & !pos.occupied().resized();
        if first.any() {
            return Some(format!("it has to go on {} while that is empty", rules.spec.board.region_in_words(first)));
        }
        Some(format!("it may go only {}", self.site.description()))
    }
}
