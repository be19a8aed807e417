//! A captured man goes to its captor's hand.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::EFFECT,
    keeps: all_of!(Shortcuts: PRUNING, EXCHANGES),
    owns: &[Aspect::Victim],
    ..Declaration::new("crazyhouse", build)
};

struct Crazyhouse;

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    spec.flags.push(Flag::Promoted);
    spec.profile.king_danger = 250;
    spec.profile.promotion = 50;
    spec.explain("A captured man changes sides and goes to its captor's hand. A promoted man goes there as a pawn.");
    Ok(Arc::new(Crazyhouse))
}

/// The kind that a man was before any promotion.
fn unpromoted_kind(spec: &Spec, man: Man) -> Kind {
    if !man.is(Flag::Promoted) {
        return man.kind();
    }
    spec.kinds().find(|&kind| spec.piece(kind).promotion.kinds.contains(man.kind())).unwrap_or(man.kind())
}

impl<const W: usize> Rule<W> for Crazyhouse {
    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if let Some((victim, _)) = made.victim {
            pos.add_to_hand(pos.turn.seat, unpromoted_kind(&rules.spec, victim), 1);
        }
    }
}
