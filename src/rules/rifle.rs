//! A piece that captures without moving.

use super::prelude::*;
use crate::movegen::Reach;
use crate::piece::Motion;

pub const RULE: Declaration = Declaration {
    settings: &["piece", "shots"],
    hooks: all_of!(Hooks: MOVES),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    seats_many: true,
    ..Declaration::new("rifle", build)
};

struct Rifle {
    kind: Kind,
}

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    let (kind, shots) = (game.read_kind(settings.require("piece")?)?, game.read_motions(settings.require("shots")?)?);
    game.claim(settings, kind)?;
    let piece = &mut game.pieces[usize::from(kind)];
    let as_shot = |motion: Motion| Motion { moves: false, captures: true, en_passant: false, is_shot: true, ..motion };
    piece.motions.extend(shots.into_iter().map(as_shot));
    if piece.facings.notches > 1 {
        piece.facings = Facings::of(&piece.motions, piece.facings.notches)
            .ok_or_else(|| settings.error("with 8 facings, every shot must be straight or diagonal"))?;
    }
    let name = piece.name.clone();
    game.explain(format!(
        "The {name} can shoot, which is to capture without moving. A shot is written from, victim, from: g1g5g1."
    ));
    Ok(Arc::new(Rifle { kind }))
}

impl<const W: usize> Rule<W> for Rifle {
    fn moves(&self, game: &Game<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in pos.of_kind(game.roster(), self.kind, scope.movers) {
            let (reach, range) = (game.reach(pos, from), game.tables.gait(pos.at(from)).shots[from]);
            game.emit(pos, from, Reach { attacks: reach.attacks & !range, ..reach }, scope.targets, put);
            (reach.attacks & range & scope.targets.prey)
                .iter()
                .for_each(|victim| put(Step::new(Tag::Via, from, from, victim)));
        }
    }
}
