//! A man that captures goes on with a move of its victim.

use super::prelude::*;
use crate::movegen::Targets;
use crate::position::EpTarget;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, MOVES, EN_PASSANT),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE, BARE_KINGS),
    keeps_mating_nets: true,
    owns: &[Aspect::Attacks],
    needs: &[Aspect::PlainMoves],
    abolishes: &[Aspect::PlainMoves],
    ..Declaration::new("take_make", build)
};

struct TakeMake;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.scenery.via_verb = Some("take, and go on");
    spec.explain(
        "A man that captures, even a king, must go on at once with one move of the man that it has taken, to an \
         empty cell. If there is none, it cannot capture.",
    );
    spec.explain_detail(
        "After a capture a pawn may not end on its first rank, and promotes only if it ends on the last. Check is \
         given as usual.",
    );
    spec.explain_notation("A capture is written from, victim, to: e4d5d4, or e5d6d5 en passant.");
    Ok(Arc::new(TakeMake))
}

/// Gives each way in which the man on `from` can go on after it has taken the one on `via`.
fn take_and_make<const W: usize>(
    rules: &Ruleset<W>,
    pos: &Position<W>,
    from: Cell,
    via: Cell,
    put: &mut dyn FnMut(Step),
) {
    let captor = pos.at(from);
    let blockers = pos.occupied() ^ Cells::one(from);
    let reach = rules.tables.reach(pos.at(via), via, blockers);
    let allowed = rules.habitat(captor) | rules.tables.move_table(captor).zone_from(from);
    for to in (reach.moves | reach.doubles) & !blockers & allowed {
        rules.promote(pos, Step::new(Tag::Via, from, to, via), put);
    }
}

impl<const W: usize> Rule<W> for TakeMake {
    /// Claims the men that can capture. The others move as the tables say.
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let captors = scope.movers.select(|from| rules.reach(pos, from).attacks.intersects(scope.targets.victims));
        scope.ruled |= captors;
        scope.doubt_from |= captors;
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in scope.movers & scope.ruled {
            let reach = rules.reach(pos, from);
            rules.emit(pos, from, reach, Targets { victims: Cells::NONE, ..scope.targets }, put);
            for victim in reach.attacks & scope.targets.victims {
                take_and_make(rules, pos, from, victim, put);
            }
        }
    }

    /// The victim's move from the crossed cell leads to the cell where it stood.
    fn en_passant(
        &self,
        rules: &Ruleset<W>,
        pos: &Position<W>,
        movers: Cells<W>,
        EpTarget { crossed, victim }: EpTarget,
        put: &mut dyn FnMut(Step),
    ) {
        if pos.occupied().contains(crossed) {
            return;
        }
        for from in rules.tables.ep_captors[crossed] & movers {
            if rules.tables.move_table(pos.at(from)).ep_attacks[from].contains(crossed) {
                rules.promote(pos, Step::new(Tag::Via, from, victim, crossed), put);
            }
        }
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "a captor must go on with a move of its victim, which is written from, victim, to".into()
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Move { from, to } = attempt else { return None };
        if !pos.men().contains(from) {
            return None;
        }
        let captures = (rules.reach(pos, from).attacks & rules.foes_of(pos, pos.turn.seat)).contains(to);
        captures.then(|| "it would have to go on with a move of its victim, and none is open to it".into())
    }
}
