//! A captured man goes to its captor's hand.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: EFFECT),
    keeps: all_of!(Shortcuts: PRUNING, EXCHANGES),
    owns: &[Aspect::Victim],
    ..Declaration::new("crazyhouse", build)
};

struct Crazyhouse;

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    spec.flags.push(Flag::Promoted);
    (spec.profile.king_danger, spec.profile.promotion) = (250, 50);
    spec.explain("A captured man changes sides and goes to its captor's hand. A promoted man goes there as a pawn.");
    Ok(Arc::new(Crazyhouse))
}

impl<const W: usize> Rule<W> for Crazyhouse {
    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let Some((victim, _)) = made.victim else { return };
        let was =
            |&kind: &Kind| victim.is(Flag::Promoted) && rules.spec.piece(kind).promotion.kinds.contains(victim.kind());
        pos.add_to_hand(pos.turn.seat, rules.spec.kinds().find(was).unwrap_or(victim.kind()), 1);
    }
}
