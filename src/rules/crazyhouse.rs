//! A captured man goes to its captor's hand.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: EFFECT),
    keeps: all_of!(Shortcuts: PRUNING, EXCHANGES),
    owns: &[Aspect::Victim],
    ..Declaration::new("crazyhouse", build)
};

struct Crazyhouse;

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    game.give_hands(settings)?;
    game.flags.push(Flag::Promoted);
    (game.profile.king_danger, game.profile.promotion) = (250, 50);
    game.explain("A captured man changes sides and goes to its captor's hand. A promoted man goes there as a pawn.");
    Ok(Arc::new(Crazyhouse))
}

impl<const W: usize> Rule<W> for Crazyhouse {
    fn effect(&self, game: &Game<W>, pos: &mut Position<W>, made: &Made<W>) {
        let Some((victim, _)) = made.victim else { return };
        let was = |&kind: &Kind| victim.is(Flag::Promoted) && game.spec.piece(kind).promotion.kinds.has(victim.kind());
        pos.add_to_hand(pos.turn.seat, game.spec.kinds().find(was).unwrap_or(victim.kind()), 1);
    }
}
