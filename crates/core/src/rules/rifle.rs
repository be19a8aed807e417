//! A piece that captures without moving.

use super::prelude::*;
use crate::movegen::Reach;
use crate::piece::Motion;

pub const RULE: Declaration = Declaration {
    settings: &["piece", "shots"],
    hooks: Hooks::MOVES,
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    allows_many_armies: true,
    ..Declaration::new("rifle", build)
};

struct Rifle {
    kind: Kind,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kind = spec.read_kind(settings.require("piece")?)?;
    let shots = spec.read_motions(settings.require("shots")?)?;
    spec.claim(settings, kind)?;

    let piece = &mut spec.pieces[usize::from(kind)];
    let as_shot = |motion: Motion| Motion { moves: false, captures: true, en_passant: false, is_shot: true, ..motion };
    piece.motions.extend(shots.into_iter().map(as_shot));
    if piece.facings.notches > 1 {
        piece.facings = Facings::of(&piece.motions, piece.facings.notches)
            .ok_or_else(|| settings.error("with 8 facings, every shot must be straight or diagonal"))?;
    }

    spec.explain_notation("A shot is written from, victim, from: g1g5g1.");
    Ok(Arc::new(Rifle { kind }))
}

impl<const W: usize> Rule<W> for Rifle {
    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in pos.of_kind(rules.move_classes(), self.kind, scope.movers) {
            let reach = rules.reach(pos, from);
            let shots = rules.tables.move_table(pos.at(from)).shots[from];
            rules.emit(pos, from, Reach { attacks: reach.attacks & !shots, ..reach }, scope.targets, put);
            for victim in reach.attacks & shots & scope.targets.victims {
                put(Step::new(Tag::Via, from, from, victim));
            }
        }
    }
}
