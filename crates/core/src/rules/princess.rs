//! A piece that never ends on a threatened cell, and may once escape to any other.

use super::prelude::*;
use crate::movegen::Reach;

pub const RULE: Declaration = Declaration {
    settings: &["piece"],
    hooks: all_of!(Hooks: MOVES, EFFECT, EVAL_TERM),
    keeps: Shortcuts::TACTICS,
    owns: &[Aspect::Attacks],
    abolishes: &[Aspect::PlainMoves],
    house_rules: &["An escape may go to any safe cell, and is spent only if no ordinary move reaches that cell."],
    ..Declaration::new("princess", build)
};

/// For an escape that has not been spent.
const ESCAPE_IN_HAND: i32 = 220;

struct Princess {
    kind: Kind,
    /// The seats that have spent their escape.
    escaped: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kind = spec.read_kind(settings.require("piece")?)?;
    spec.claim(settings, kind)?;
    spec.explain_piece(
        kind,
        "It may not end on a cell where an enemy could capture it, but it need not answer a threat. Once in a game \
         it may escape to any empty cell that is not threatened.",
    );
    let escaped = spec.reserve_slot(settings, "escaped", SlotForm::Seats)?;
    Ok(Arc::new(Princess { kind, escaped }))
}

/// The cells that the mover's enemies attack once the man on `from` has left.
fn threatened_cells<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, from: Cell) -> Cells<W> {
    let blockers = pos.occupied() ^ Cells::one(from);
    let mut threatened = Cells::NONE;
    for foe in rules.foes_of(pos, pos.turn.seat) {
        let man = pos.at(foe);
        threatened |= rules.tables.move_table(man).attacks(&rules.tables.sliders, man, foe, blockers);
    }
    threatened
}

impl Princess {
    #[inline]
    fn is_escape<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> bool {
        if pos.at(step.from()).kind() != self.kind || step.tag() != Tag::Move || pos.occupied().contains(step.to()) {
            return false;
        }
        !rules.reach(pos, step.from()).moves.contains(step.to())
    }
}

impl<const W: usize> Rule<W> for Princess {
    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in pos.of_kind(rules.move_classes(), self.kind, scope.movers & scope.ruled) {
            let mut reach = Reach { doubles: Cells::NONE, ..rules.reach(pos, from) };
            if !pos.has_seat_in(self.escaped, pos.turn.seat) {
                reach.moves = Cells::ALL;
            }
            if reach.moves.intersects(scope.targets.vacant) || reach.attacks.intersects(scope.targets.victims) {
                let safe = !threatened_cells(rules, pos, from);
                rules.emit(pos, from, reach, scope.targets.within(safe), put);
            }
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if self.is_escape(rules, made.before, made.step) {
            pos.set_seat_in(self.escaped, pos.turn.seat, true);
        }
    }

    fn eval_term(&self, _: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        if pos.has_seat_in(self.escaped, seat) { 0 } else { ESCAPE_IN_HAND }
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Move { from, to } = attempt else { return None };
        if pos.at(from).kind() != self.kind || rules.men_of(pos, pos.turn.seat).contains(to) {
            return None;
        }
        let words = if !rules.moves_so(pos, from, to) && pos.has_seat_in(self.escaped, pos.turn.seat) {
            "it does not move that way, and its one escape is spent"
        } else if threatened_cells(rules, pos, from).contains(to) {
            "it may not end where an enemy could capture it"
        } else {
            "it escapes only to an empty cell"
        };
        Some(words.into())
    }

    fn spends(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Option<&'static str> {
        self.is_escape(rules, pos, step).then_some("the one escape of the game")
    }

    fn wording(&self, spec: &Spec) -> Wording {
        Wording::sentence(format!("That spent the {}'s escape.", spec.piece(self.kind).name))
    }
}
