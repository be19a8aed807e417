//! A man with nothing to promote to waits on its cell, and promotes later as a move.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, PROMOTIONS, MOVES),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    allows_many_armies: true,
    ..Declaration::new("waiting", build)
};

struct Waiting {
    /// Where some man must promote.
    zones: Region,
}

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.pawns_can_stray = true;
    spec.explain_detail("A man that has nothing to promote to may enter its last row and wait.");
    spec.explain_house_rule("A man that waits on its last row may promote later, as a whole move.");
    spec.explain_notation("A waiting man's promotion is written f11f11q.");
    let zones = spec.pieces.iter().flat_map(|piece| piece.promotion.compulsory).flatten().collect();
    Ok(Arc::new(Waiting { zones }))
}

impl Waiting {
    /// Those of `men` that stand where they must promote.
    fn waiters<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, men: Cells<W>) -> Cells<W> {
        let promoters = pos.of_class(MoveClass::Pawn) | pos.of_class(MoveClass::Odd);
        (men & promoters & self.zones.resized()).select(|cell| {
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
        if step.from() == step.to() {
            // A step in place is nothing but a promotion.
            choices.may_stay = false;
        } else if choices.kinds == Kinds::NONE {
            choices.may_stay = true;
        }
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        if !scope.quiets {
            return;
        }
        for cell in self.waiters(rules, pos, scope.movers) {
            rules.promote(pos, Step::plain(cell, cell), put);
        }
    }
}
