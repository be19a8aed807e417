//! Pawns turn round at the far side, and leap the friendly pawns that come towards them.

use super::prelude::*;
use crate::board::{Board, PerArmy};

pub const RULE: Declaration = Declaration {
    settings: &["outward", "homeward", "far", "home"],
    hooks: all_of!(Hooks: NARROW, MOVES, EFFECT),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    allows_many_armies: true,
    ..Declaration::new("turnabout", build)
};

struct Turnabout {
    outward: Heading,
    homeward: Heading,
}

/// A pawn on one leg of its way. Each leg is a kind of its own.
struct Heading {
    kind: Kind,
    /// The kind that heads the other way.
    opposite: Kind,
    /// Where the pawn becomes that kind.
    turning_cells: PerArmy<Region>,
    /// The cell ahead of each cell.
    ahead: PerArmy<PerCell<Option<Cell>, 4>>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let outward = spec.read_kind(settings.require("outward")?)?;
    let homeward = spec.read_kind(settings.require("homeward")?)?;
    let is_ordinary = |kind: Kind| !spec.piece(kind).royal && !spec.piece(kind).is_ruled;
    if outward == homeward || !is_ordinary(outward) || !is_ordinary(homeward) {
        return Err(settings.error("the rule turnabout needs two ordinary kinds"));
    }
    let far = spec.read_regions(settings.require("far")?)?;
    let home = spec.read_regions(settings.require("home")?)?;

    let turnabout = Turnabout {
        outward: Heading { kind: outward, opposite: homeward, turning_cells: far, ahead: cells_ahead(&spec.board, 1) },
        homeward: Heading {
            kind: homeward,
            opposite: outward,
            turning_cells: home,
            ahead: cells_ahead(&spec.board, -1),
        },
    };
    spec.pawns_can_stray = true;
    turnabout.explain(spec);
    Ok(Arc::new(turnabout))
}

/// The cell that lies so many ranks ahead of each cell, as each army sees it.
fn cells_ahead(board: &Board, ranks: i32) -> PerArmy<PerCell<Option<Cell>, 4>> {
    std::array::from_fn(|army| {
        let vector = board.facing(Army(army as u8), [0, ranks, 0]);
        PerCell::from_fn(|cell| board.offset(cell, vector))
    })
}

impl Turnabout {
    fn explain(&self, spec: &mut Spec) {
        let outward = spec.piece(self.outward.kind).name.clone();
        let homeward = spec.piece(self.homeward.kind).name.clone();
        let far = spec.board.zone_in_words(self.outward.turning_cells);
        let home = spec.board.zone_in_words(self.homeward.turning_cells);
        let leap =
            "It may leap over a man of its own team that stands directly ahead and faces it, to the empty cell behind.";
        spec.explain_piece(self.outward.kind, format!("On {far} it turns round, and is then a {homeward}. {leap}"));
        spec.explain_piece(self.homeward.kind, format!("On {home} it turns round, and is a {outward} again. {leap}"));
    }

    #[inline]
    fn heading(&self, man: Man) -> Option<&Heading> {
        [&self.outward, &self.homeward].into_iter().find(|heading| heading.kind == man.kind())
    }

    /// Where the man on `from` lands if it can leap.
    #[inline]
    fn landing<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, from: Cell) -> Option<Cell> {
        let man = pos.at(from);
        let heading = self.heading(man)?;
        let ahead = &heading.ahead[man.army()];
        let hurdle = ahead[from]?;

        // The partner sits opposite, so its pawns of the same kind come the other way.
        let code = pos.at(hurdle).code();
        let is_own_oncoming = code == Man::new(man.army(), heading.opposite).code();
        let is_partners_oncoming = rules.spec.has_teams && code == Man::new(man.army().partner(), heading.kind).code();
        if !is_own_oncoming && !is_partners_oncoming {
            return None;
        }
        ahead[hurdle].filter(|&cell| !pos.occupied().contains(cell))
    }
}

impl<const W: usize> Rule<W> for Turnabout {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let seat = pos.turn.seat;
        let pawns = pos.of_class(MoveClass::Pawn);
        let odd = pos.of_class(MoveClass::Odd);

        // Of the seat's pawns that move by shifts, only those behind a possible hurdle need a closer look.
        let hurdles = (pos.army(seat.partner()) & (pawns | odd)) | (pos.army(seat) & odd);
        let mut blocked = !pos.army(seat);
        for push in rules.tables.pawns[seat].shift_groups().map(|volley| volley.push) {
            if push.from.any() {
                blocked |= hurdles.shifted(push.delta.wrapping_neg());
            }
        }

        let candidates = scope.movers & ((pawns & blocked) | odd);
        scope.doubt_from |= candidates.select(|from| self.landing(rules, pos, from).is_some());
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in scope.movers & scope.doubt_from {
            let Some(to) = self.landing(rules, pos, from) else { continue };
            let promotion_zone = rules.tables.move_table(pos.at(from)).promotion_zone;
            if scope.targets.empty_for(promotion_zone).contains(to) {
                rules.promote(pos, Step::plain(from, to), put);
            }
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let cell = made.step.to();
        let man = pos.at(cell);
        if let Some(heading) = self.heading(man)
            && heading.turning_cells[man.army()].contains(cell)
        {
            pos.replace(rules.move_classes(), cell, man.as_kind(heading.opposite));
        }
    }
}
