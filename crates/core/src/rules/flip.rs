//! A man that arrives converts enemy men, as in reversi and ataxx.

use super::prelude::*;
use crate::board::{Board, Vector};
use crate::cpu::tuned;
use crate::movegen::FAMILIES;

pub const RULE: Declaration = Declaration {
    settings: &["men"],
    hooks: all_of!(Hooks: NARROW, EFFECT, EVAL_TERM),
    keeps: all_of!(Shortcuts: LATE_PRUNING, IRREVERSIBLE),
    abolishes: &[Aspect::Check],
    ..Declaration::new("flip", build)
};

/// Which enemy men change sides.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Converts {
    Flanked,
    Adjacent,
    /// The adjacent ones, after a move, or after a drop beside a friend.
    AdjacentIfBacked,
}

const CONVERTS: [(&str, Converts); 3] = [
    ("flanked", Converts::Flanked),
    ("adjacent", Converts::Adjacent),
    ("adjacent if backed", Converts::AdjacentIfBacked),
];

/// For each man, where neighbours are converted.
const MAN: i32 = 100;
/// For each empty cell next to such a man, from which the enemy could convert it.
const EXPOSURE: i32 = -8;

// Where flanked men are converted, their number says little until the end.
/// For each cell on which a side could flank.
const FLANKING_CELL: i32 = 25;
/// For each man next to an empty cell.
const FRONTIER_MAN: i32 = -12;
const CORNER: i32 = 250;
/// For each man that opens the way to an empty corner.
const BESIDE_CORNER: i32 = -70;

struct Flip {
    converts: Converts,
    neighbours: CellMap<4>,
    /// The cells on which a man cannot be flanked.
    corners: Region,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let converts = settings.require("men")?.choice(&CONVERTS)?;
    if let Some(royal) = spec.pieces.iter().find(|piece| piece.royal) {
        return Err(settings.error(format!("the {} is royal, so it cannot change sides", royal.name)));
    }

    spec.pawns_can_stray = true;
    spec.profile.material = 0;
    spec.profile.seeks_contact = converts != Converts::Flanked;
    spec.explain(match converts {
        Converts::Flanked => "When a man arrives, each unbroken row of enemies between it and a friend changes sides.",
        Converts::Adjacent => "When a man arrives on a cell, all the enemy men next to it change sides.",
        Converts::AdjacentIfBacked => {
            "The enemy men next to the man that has arrived change sides, unless it was dropped with no friend next to it."
        }
    });
    Ok(Arc::new(Flip { converts, neighbours: spec.board.surroundings(), corners: corners(&spec.board) }))
}

/// The cells at which every line ends.
fn corners(board: &Board) -> Region {
    let vectors: Vec<Vector> = FAMILIES.iter().flat_map(|&(atom, _)| board.vectors(atom)).collect();
    let leads_on = |cell: Cell, vector: Vector| board.offset(cell, vector).is_some();
    let passes = |cell: Cell, vector: Vector| leads_on(cell, vector) && leads_on(cell, vector.map(|axis| -axis));
    board.cells.select(|cell| !vectors.iter().any(|&vector| passes(cell, vector)))
}

/// The enemy men that stand in unbroken rows between `cell` and men of `seat`.
#[inline(always)]
pub(super) fn flanked<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, seat: Army, cell: Cell) -> Cells<W> {
    let sliders = &rules.tables.sliders;
    let mut flanked = Cells::NONE;
    for family in 0..FAMILIES.len() {
        // A slider that only enemy men let through ends on the far side of each row.
        for anchor in sliders.reach(family, cell, !rules.foes_of(pos, seat)) & pos.army(seat) {
            flanked |= sliders.between(cell, anchor);
        }
    }
    flanked
}

impl Flip {
    #[inline(always)]
    fn flanking_score<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let men = pos.army(seat);
        let vacant = rules.tables.cells & !pos.occupied();
        let corners = self.corners.resized();
        let beside_foes = self.neighbours.union(rules.foes_of(pos, seat)) & vacant;
        let flanking_cells = beside_foes.select(|cell| flanked(rules, pos, seat, cell).any());

        FLANKING_CELL * flanking_cells.count() as i32
            + FRONTIER_MAN * (men & self.neighbours.union(vacant)).count() as i32
            + CORNER * (men & corners).count() as i32
            + BESIDE_CORNER * (men & self.neighbours.union(corners & vacant)).count() as i32
    }

    #[inline(always)]
    fn adjacency_score<const W: usize>(&self, pos: &Position<W>, seat: Army) -> i32 {
        let exposure = |cell: Cell| (self.neighbours[cell].resized() & !pos.occupied()).count() as i32;
        pos.army(seat).iter().map(|cell| MAN + EXPOSURE * exposure(cell)).sum()
    }
}

impl<const W: usize> Rule<W> for Flip {
    /// A man that changes sides can attack one that a rule makes royal.
    fn narrow(&self, rules: &Ruleset<W>, _: &Position<W>, scope: &mut Scope<W>) {
        if rules.has_hook(Hooks::CHECKERS) {
            scope.doubt_all();
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let seat = pos.turn.seat;
        let cell = made.step.to();
        let around = self.neighbours[cell].resized();
        let is_backed = made.step.is_move() || around.intersects(pos.army(seat));
        let converts = match self.converts {
            Converts::Flanked => flanked(rules, pos, seat, cell),
            Converts::AdjacentIfBacked if !is_backed => Cells::NONE,
            Converts::Adjacent | Converts::AdjacentIfBacked => around & rules.foes_of(pos, seat),
        };

        for cell in converts {
            let man = pos.remove(rules.move_classes(), cell);
            pos.put(
                rules.move_classes(),
                cell,
                Man::new(seat, man.kind()).with(Flag::Promoted, man.is(Flag::Promoted)),
            );
        }
    }

    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        tuned(
            #[inline(always)]
            || match self.converts {
                Converts::Flanked => self.flanking_score(rules, pos, seat),
                Converts::Adjacent | Converts::AdjacentIfBacked => self.adjacency_score(pos, seat),
            },
        )
    }
}
