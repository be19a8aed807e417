//! Enemies of one kind that attack each other are paralysed.

use super::prelude::*;
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: ATTACKERS, NARROW),
    // A null move would free a pawn that has just double-stepped, and let it take the king.
    keeps: all_of!(Shortcuts: FUTILITY, LATE_PRUNING, EXCHANGES, IRREVERSIBLE, BARE_KINGS),
    keeps_mating_nets: true,
    house_rules: &["A position that a double step has just made is never the same as a later one."],
    ..Declaration::new("madrasi", build)
};

struct Madrasi {
    kings: Kinds,
}

fn build(_: &Setting, spec: &mut Spec) -> Built {
    // A double step has to stay on record even if it cannot be taken, since a pinned pawn paralyses too.
    spec.late_en_passant = true;
    spec.explain(
        "Two enemy men of the same kind that attack each other are paralysed: they cannot move, capture or give \
         check. Kings are exempt.",
    );
    spec.explain_detail(
        "A man is paralysed whenever an enemy of its own kind attacks it as in chess. It still blocks, can be \
         captured, and paralyses others. A paralysed rook may castle. A pawn that double-steps to the side of an \
         enemy pawn is paralysed until the next move is made.",
    );
    let kings = spec.kinds().filter(|&kind| spec.piece(kind).royal).collect();
    Ok(Arc::new(Madrasi { kings }))
}

/// The men that could take the pawn on `cell` en passant.
fn en_passant_observers<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, cell: Cell, men: Cells<W>) -> Cells<W> {
    let Some(target) = pos.ep_targets.as_slice().iter().find(|target| target.victim == cell) else {
        return Cells::NONE;
    };
    let captors = rules.tables.ep_captors[target.crossed] & men;
    captors.select(|from| rules.tables.move_table(pos.at(from)).ep_attacks[from].contains(target.crossed))
}

impl Madrasi {
    #[inline]
    fn is_free<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, cell: Cell, blockers: Cells<W>) -> bool {
        let man = pos.at(cell);
        if man.is(Flag::Royal) || self.kings.contains(man.kind()) {
            return true;
        }

        let men = pos.of_kind(rules.move_classes(), man.kind(), rules.foes_of(pos, man.army()));
        men.is_empty()
            || (rules.attackers_in_view(pos, Probe { cell, men, blockers }, cell)
                | en_passant_observers(rules, pos, cell, men))
            .is_empty()
    }
}

impl<const W: usize> Rule<W> for Madrasi {
    fn attackers(&self, rules: &Ruleset<W>, pos: &Position<W>, probe: Probe<W>, found: &mut Cells<W>) {
        let blockers = probe.blockers | Cells::one(probe.cell);
        *found = found.select(|cell| self.is_free(rules, pos, cell, blockers));
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_all();
        scope.movers = scope.movers.select(|cell| self.is_free(rules, pos, cell, pos.occupied()));
        if scope.in_check() {
            scope.threats.checkers = rules.checkers(pos, pos.turn.seat);
        }
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "the man is paralysed by an enemy of its own kind".into()
    }
}
