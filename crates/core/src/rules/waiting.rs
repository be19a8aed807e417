//! A man with nothing to promote to waits on its cell, and promotes later as a move.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, PROMOTIONS, MOVES),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    seats_many: true,
    ..Declaration::new("waiting", build)
};

struct Waiting {
    /// Where some man must promote.
    zones: Region,
}

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.pawns_can_stray = true;
    spec.explain("A man that has nothing to promote to may enter its last row and wait. House: it may promote later as a whole move (f11f11q).");
    Ok(Arc::new(Waiting { zones: spec.pieces.iter().flat_map(|piece| piece.promotion.compulsory).flatten().collect() }))
}

impl Waiting {
    fn waiters<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, men: Cells<W>) -> Cells<W> {
        (men & self.zones.resized() & (pos.of_class(MoveClass::Pawn) | pos.of_class(MoveClass::Odd))).select(|cell| {
            let move_table = rules.tables.move_table(pos.at(cell));
            (move_table.promotion_zone & !move_table.optional_zone).contains(cell)
        })
    }
}

impl<const W: usize> Rule<W> for Waiting {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_from |= self.waiters(rules, pos, scope.movers);
    }

    fn promotions(&self, _: &Ruleset<W>, _: &Position<W>, step: Step, choices: &mut Choices) {
        choices.may_stay = step.from() != step.to() && (choices.may_stay || choices.kinds == Kinds::NONE);
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for cell in self.waiters(rules, pos, scope.movers.when(scope.quiets)) {
            rules.promote(pos, Step::plain(cell, cell), put);
        }
    }
}
