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

fn build(_: &Entry, game: &mut Blueprint) -> Built {
    game.pawns_can_stray = true;
    game.explain("A man that has nothing to promote to may enter its last row and wait. House: it may promote later as a whole move (f11f11q).");
    Ok(Arc::new(Waiting { zones: game.pieces.iter().flat_map(|piece| piece.promotion.compulsory).flatten().collect() }))
}

impl Waiting {
    fn waiters<const W: usize>(&self, game: &Game<W>, pos: &Position<W>, men: Cells<W>) -> Cells<W> {
        (men & self.zones.resized() & (pos.way(Way::Pawn) | pos.way(Way::Odd))).select(|cell| {
            let gait = game.tables.gait(pos.at(cell));
            (gait.promotion_zone & !gait.optional_zone).has(cell)
        })
    }
}

impl<const W: usize> Rule<W> for Waiting {
    fn narrow(&self, game: &Game<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_from |= self.waiters(game, pos, scope.movers);
    }

    fn promotions(&self, _: &Game<W>, _: &Position<W>, step: Step, choices: &mut Choices) {
        choices.may_stay = step.from() != step.to() && (choices.may_stay || choices.kinds == Kinds::NONE);
    }

    fn moves(&self, game: &Game<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for cell in self.waiters(game, pos, scope.movers.when(scope.quiets)) {
            game.promote(pos, Step::plain(cell, cell), put);
        }
    }
}
