//! A piece that never ends on a threatened cell, and may once escape to any other.

use super::prelude::*;
use crate::movegen::Reach;

pub const RULE: Declaration = Declaration {
    settings: &["piece"],
    hooks: all_of!(Hooks: MOVES, EFFECT, EVAL_TERM),
    keeps: Shortcuts::TACTICS,
    owns: &[Aspect::Attacks],
    abolishes: &[Aspect::PlainMoves],
    house: &[
        "The escape may go to any such cell. It is written as a plain move, and is spent only if no ordinary move of hers reaches the cell.",
    ],
    ..Declaration::new("princess", build)
};

const ESCAPE_IN_HAND: i32 = 220;

struct Princess {
    kind: Kind,
    escaped: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kind = spec.read_kind(settings.require("piece")?)?;
    spec.claim(settings, kind)?;
    spec.explain(format!(
        "The {} may not end on a cell where an enemy could capture her, but she need not answer a threat. Once in a game \
         she may escape to an empty cell that is not threatened.",
        spec.piece(kind).name
    ));
    Ok(Arc::new(Princess { kind, escaped: spec.reserve_slot(settings, "escaped", SlotForm::Seats)? }))
}

impl<const W: usize> Rule<W> for Princess {
    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        let seat = pos.turn.seat;
        for from in pos.of_kind(rules.move_classes(), self.kind, scope.movers & scope.ruled) {
            let mut reach = rules.reach(pos, from);
            reach.moves |= Cells::ALL.when(!pos.has_seat_in(self.escaped, seat));
            if reach.moves.intersects(scope.targets.vacant) || reach.attacks.intersects(scope.targets.victims) {
                let lifted = pos.occupied() ^ Cells::one(from);
                let threats =
                    rules.foes_of(pos, seat).iter().map(|foe| rules.tables.reach(pos.at(foe), foe, lifted).attacks);
                let safe = !threats.fold(Cells::NONE, |all, attacks| all | attacks);
                rules.emit(pos, from, Reach { doubles: Cells::NONE, ..reach }, scope.targets.within(safe), put);
            }
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let (step, before) = (made.step, made.before);
        let is_hers = step.tag() == Tag::Move && made.victim.is_none() && before.at(step.from()).kind() == self.kind;
        if is_hers && step.from() != step.to() && !rules.reach(before, step.from()).moves.contains(step.to()) {
            pos.set_seat_in(self.escaped, pos.turn.seat, true);
        }
    }

    fn eval_term(&self, _: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        if pos.has_seat_in(self.escaped, seat) { 0 } else { ESCAPE_IN_HAND }
    }
}
