//! A man that captures changes sides.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, EFFECT),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE, BARE_KINGS),
    owns: &[Aspect::Captor],
    ..Declaration::new("andernach", build)
};

struct Andernach {
    kings: Kinds,
}

fn build(_: &Setting, spec: &mut Spec) -> Built {
    if let Some(castling) = &mut spec.castling {
        castling.rooks_return = true;
    }
    // A man can turn on a cell to which its like of the other side never comes.
    spec.pawns_can_stray |= !spec.board.is_flat_square() || spec.pieces.iter().any(|piece| piece.confined_to.is_some());
    spec.explain("A man that captures changes colour, unless it is a king.");
    spec.explain_detail(
        "A pawn promotes before it changes colour. The mover's king must be safe from the turned man too. A rook \
         that turns on a corner of its new side counts as unmoved, and a pawn that turns on its new second rank may \
         double-step.",
    );
    let kings = spec.kinds().filter(|&kind| spec.piece(kind).royal).collect();
    Ok(Arc::new(Andernach { kings }))
}

impl<const W: usize> Rule<W> for Andernach {
    fn narrow(&self, _: &Ruleset<W>, _: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_captures();
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let cell = made.step.to();
        let captor = pos.at(cell);
        if made.victim.is_none() || captor.is(Flag::Royal) || self.kings.contains(captor.kind()) {
            return;
        }

        let army = captor.army().opponent();
        let mut turned = rules.newcomer(army, captor.kind(), cell).with_facing(captor.facing());
        if rules.is_castling_rook(turned, cell) && rules.spec.homes(army, turned.kind()).contains(cell) {
            turned = turned.with(Flag::Unmoved, true);
        }
        for flag in [Flag::Promoted, Flag::SecondBoard] {
            turned = turned.with(flag, captor.is(flag));
        }
        pos.replace(rules.move_classes(), cell, turned);
    }
}
