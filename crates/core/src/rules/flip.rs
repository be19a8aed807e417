//! A man that arrives converts enemy men, as in reversi and ataxx.

use super::prelude::*;
use crate::movegen::FAMILIES;

pub const RULE: Declaration = Declaration {
    settings: &["men"],
    hooks: all_of!(Hooks: NARROW, EFFECT),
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

struct Flip {
    converts: Converts,
    neighbours: CellMap<4>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let converts = settings.require("men")?.choice(&CONVERTS)?;
    if let Some(royal) = spec.pieces.iter().find(|piece| piece.royal) {
        return Err(settings.error(format!("the {} is royal, so it cannot change sides", royal.name)));
    }

    spec.pawns_can_stray = true;
    spec.explain(match converts {
        Converts::Flanked => "Every row of enemy men between the man that has arrived and a friend changes sides.",
        Converts::Adjacent => "The enemy men next to the man that has arrived change sides.",
        Converts::AdjacentIfBacked => {
            "The enemy men next to the man that has arrived change sides, unless it was dropped with no friend next to it."
        }
    });
    Ok(Arc::new(Flip { converts, neighbours: spec.board.surroundings() }))
}

/// The enemy men that stand in unbroken rows between `cell` and men of `seat`.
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
}
