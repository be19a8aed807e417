//! A capture explodes.

use super::prelude::*;
use crate::board::CellMap;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, SHIELDS, NARROW, EFFECT, EVAL_TERM),
    keeps: all_of!(Shortcuts: NULL_MOVE, IRREVERSIBLE, BARE_KINGS),
    owns: &[Aspect::Victim, Aspect::Captor, Aspect::Attacks],
    ..Declaration::new("atomic", build)
};

struct Atomic {
    /// Each cell's neighbours.
    blasts: CellMap<4>,
    has_king: [bool; 2],
}

fn build(_: &Setting, spec: &mut Spec) -> Built {
    let board = &spec.board;
    let blasts = CellMap::from_fn(|centre| board.cells.select(|cell| board.distance(centre, cell) == 1));
    spec.royals_can_fall = true;
    spec.explain(
        "A capture explodes: it removes the captor, the victim, and every man but a pawn on the cells around. Blowing \
         up the enemy king wins, even from check, and no move may blow up one's own. While the kings touch, neither \
         is in check.",
    );
    Ok(Arc::new(Atomic { blasts, has_king: [Army::WHITE, Army::BLACK].map(|army| spec.starts_with_royal(army)) }))
}

impl Atomic {
    fn has_lost_king<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        self.has_king[seat.index()] && rules.king_of(pos, seat).is_none()
    }
}

impl<const W: usize> Rule<W> for Atomic {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| self.has_lost_king(rules, pos, seat.opponent()), "king exploded")
    }

    fn shields(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army, cell: Cell) -> bool {
        let touches = |royal: Cell| self.blasts[cell].contains(royal);
        self.has_lost_king(rules, pos, seat.opponent()) || pos.royal(seat.opponent()).is_some_and(touches)
    }

    fn narrow(&self, _: &Ruleset<W>, _: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_captures();
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.victim.is_some() {
            let centre = made.step.to();
            let caught = (pos.occupied() & self.blasts[centre].resized()).select(|cell| !rules.is_pawn(pos.at(cell)));
            for cell in caught | Cells::one(centre) {
                pos.remove(rules.move_classes(), cell);
            }
        }
    }

    /// Each own man beside the king is a fuse, and one that is attacked is lit.
    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let Some(king) = rules.king_of(pos, seat) else { return 0 };
        let foes = rules.foes_of(pos, seat) & !pos.flagged(Flag::Royal);
        let fuses = rules.men_of(pos, seat) & self.blasts[king].resized();
        let lit = fuses.select(|cell| rules.tables.attackers(pos, cell, foes, pos.occupied()).any());
        -15 * fuses.count() as i32 - 120 * lit.count() as i32
    }
}
