//! Every move must end next to a man.

use super::prelude::*;
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: ATTACKERS, NARROW, VETO),
    keeps: all_of!(Shortcuts: FUTILITY, LATE_PRUNING, EXCHANGES, IRREVERSIBLE, BARE_KINGS),
    ..Declaration::new("koko", build)
};

struct Koko {
    neighbours: Box<CellMap<4>>,
}

fn build(_: &Setting, spec: &mut Spec) -> Built {
    let board = &spec.board;
    let neighbours = CellMap::from_fn(|centre| board.cells.select(|cell| board.distance(centre, cell) == 1));
    spec.explain("Every move, even a capture, must end next to another man of either colour.");
    spec.explain_detail(
        "Contact is judged in the position after the move. So a king is in check only if a man other than the \
         checker stands next to it, and kings may touch. Castling always has contact.",
    );
    Ok(Arc::new(Koko { neighbours: Box::new(neighbours) }))
}

impl<const W: usize> Rule<W> for Koko {
    fn attackers(&self, _: &Ruleset<W>, _: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        let contacts = probe.blockers & self.neighbours[probe.cell].resized();
        *found = found.select(|attacker| contacts.intersects(!Cells::one(attacker)));
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let near = self.neighbours.union(pos.occupied());
        scope.targets.vacant &= near;
        scope.targets.promoting &= near;
        // Another rule could give contact to the capture of a king that is not in check.
        scope.targets.victims &= !pos.flagged(Flag::Royal);
        scope.doubt_all();
        if scope.in_check() {
            scope.threats.checkers = rules.checkers(pos, pos.turn.seat);
        }
    }

    fn vetoes(&self, _: &Ruleset<W>, _: &Position<W>, step: Step, after: &Position<W>) -> bool {
        let needs_contact = step.is_move() && step.tag() != Tag::Castle;
        needs_contact && !after.occupied().intersects(self.neighbours[step.to()].resized())
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "a move must end next to a man".into()
    }
}
