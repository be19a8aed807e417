//! The two sides may not castle on the same wing.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::EFFECT,
    keeps: Shortcuts::all(),
    looks_orthodox: true,
    ..Declaration::new("opposite_castling", build)
};

struct OppositeCastling;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.explain("Castling takes away the opponent's right to castle on the same wing.");
    Ok(Arc::new(OppositeCastling))
}

impl<const W: usize> Rule<W> for OppositeCastling {
    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if let Some(wing) = rules.castling_wing(made.step)
            && let Some(rook) = rules.castling_rook(pos, pos.turn.seat.opponent(), wing)
        {
            pos.set_flag(rook, Flag::Unmoved, false);
        }
    }
}
