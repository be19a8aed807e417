//! A captured man goes to its captor's hand.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: EFFECT, CANNOT_WIN),
    keeps: all_of!(Shortcuts: PRUNING, EXCHANGES, KNOWN_ENDINGS),
    owns: &[Aspect::Victim],
    ..Declaration::new("crazyhouse", build)
};

struct Crazyhouse;

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    spec.flags.push(Flag::Promoted);
    // No capture is for good, so there is no progress to count.
    if !spec.is_no_progress_given {
        spec.no_progress = None;
    }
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

    /// Any man can change sides, so neither seat can win if there is just one, and it cannot mate.
    fn cannot_win(&self, rules: &Ruleset<W>, pos: &Position<W>, _: Army) -> bool {
        let men = pos.occupied() & !pos.flagged(Flag::Royal);
        let held = pos.held(Army::WHITE).chain(pos.held(Army::BLACK));
        let in_hand = held.flat_map(|(kind, count)| std::iter::repeat_n(kind, count.into()));
        if men.count() > 1 || men.intersects(pos.flagged(Flag::Promoted)) || !rules.has_two_kings(pos) {
            return false;
        }

        let mut kinds = men.iter().map(|cell| pos.at(cell).kind()).chain(in_hand);
        let Some(kind) = kinds.next() else { return true };
        kinds.next().is_none() && rules.is_harmless(kind)
    }
}
