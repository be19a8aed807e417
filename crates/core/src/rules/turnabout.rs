//! Pawns turn round at the far side, and leap the friendly pawns that come towards them.

use super::prelude::*;
use crate::board::PerArmy;

pub const RULE: Declaration = Declaration {
    settings: &["outward", "homeward", "far", "home"],
    hooks: all_of!(Hooks: NARROW, MOVES, EFFECT),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    seats_many: true,
    ..Declaration::new("turnabout", build)
};

/// The two kinds, and the cells on which each becomes the other.
struct Turnabout {
    kinds: [Kind; 2],
    turning_cells: [PerArmy<Region>; 2],
    /// By kind and army, the cell ahead of each cell.
    ahead: [PerArmy<PerCell<Option<Cell>, 4>>; 2],
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kinds = [spec.read_kind(settings.require("outward")?)?, spec.read_kind(settings.require("homeward")?)?];
    if kinds[0] == kinds[1] || kinds.iter().any(|&kind| spec.piece(kind).royal || spec.piece(kind).is_ruled) {
        return Err(settings.error("the rule turnabout needs two ordinary kinds"));
    }
    let turning_cells = [spec.read_regions(settings.require("far")?)?, spec.read_regions(settings.require("home")?)?];
    let board = &spec.board;
    let ahead = [1, -1].map(|way| {
        std::array::from_fn(|army| {
            PerCell::from_fn(|cell| board.offset(cell, board.facing(Army(army as u8), [0, way, 0])))
        })
    });
    let ([outward, homeward], [far, home]) = (
        kinds.map(|kind| &spec.piece(kind).name),
        turning_cells.map(|cells| board.region_in_words(cells[Army::WHITE])),
    );
    spec.explain(format!(
        "{}'s {outward} turns round on {far} and is then a {homeward}, which turns forward again on {home}. Either may leap \
         one of its own team that stands directly ahead and faces it, to the empty cell behind.",
        board.army_name(Army::WHITE)
    ));
    spec.pawns_can_stray = true;
    Ok(Arc::new(Turnabout { kinds, turning_cells, ahead }))
}

impl Turnabout {
    /// Where the man on `from` lands if it can leap.
    #[inline(always)]
    fn landing<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell) -> Option<Cell> {
        let man = pos.at(from);
        let way = self.kinds.iter().position(|&kind| kind == man.kind())?;
        let ahead = &self.ahead[way][man.army()];
        let hurdle = ahead[from]?;
        let is = |army: Army, way: usize| pos.at(hurdle).code() == Man::new(army, self.kinds[way]).code();
        let faces_it = is(man.army(), 1 - way) || rules.spec.has_teams && is(man.army().partner(), way);
        ahead[hurdle].filter(|&cell| faces_it && !pos.occupied().contains(cell))
    }
}

impl<const W: usize> Rule<W> for Turnabout {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let (seat, pawns, odd) = (pos.turn.seat, pos.of_class(MoveClass::Pawn), pos.of_class(MoveClass::Odd));
        // Of the pawns that move by shifts, only those behind a possible hurdle need a closer look.
        let hurdles = pos.army(seat.partner()) & (pawns | odd) | pos.army(seat) & odd;
        let behind = |all: Cells<W>, delta: u8| all | hurdles.shifted(delta.wrapping_neg());
        let pushes = rules.tables.pawns[seat].volleys().map(|volley| volley.push).filter(|push| push.from.any());
        let blocked = pushes.map(|push| push.delta).fold(!pos.army(seat), behind);
        let pawns = scope.movers & (pawns & blocked | odd);
        scope.doubt_from |= pawns.select(|from| self.landing(rules, pos, from).is_some());
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in scope.movers & scope.doubt_from {
            let wanted = scope.targets.empty_for(rules.tables.move_table(pos.at(from)).promotion_zone);
            if let Some(to) = self.landing(rules, pos, from).filter(|&to| wanted.contains(to)) {
                rules.promote(pos, Step::plain(from, to), put);
            }
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let (cell, man) = (made.step.to(), pos.at(made.step.to()));
        if let Some(way) =
            (0..2).find(|&way| man.kind() == self.kinds[way] && self.turning_cells[way][man.army()].contains(cell))
        {
            pos.replace(rules.move_classes(), cell, man.as_kind(self.kinds[1 - way]));
        }
    }
}
