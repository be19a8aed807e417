//! A captured man goes to its captor's hand.

use super::prelude::*;
use crate::ruleset::Captives;

pub const RULE: Declaration = Declaration {
    settings: &["demote"],
    hooks: all_of!(Hooks: EFFECT, CANNOT_WIN),
    keeps: all_of!(Shortcuts: PRUNING, EXCHANGES, KNOWN_ENDINGS),
    owns: &[Aspect::Captive],
    ..Declaration::new("crazyhouse", build)
};

struct Crazyhouse;

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    let demotes = settings.read_or("demote", true, Setting::switch)?;
    spec.captives = if demotes { Captives::Demoted } else { Captives::Unchanged };
    // No capture is for good, so there is no progress to count.
    if !spec.is_no_progress_given {
        spec.no_progress = None;
    }
    spec.profile.king_danger = 250;
    spec.profile.promotion = 50;

    if demotes && has_plain_promotions(spec) {
        spec.flags.push(Flag::Promoted);
        spec.explain_detail("A promoted pawn that is captured goes to the hand as a pawn again.");
    }
    if !demotes && has_plain_promotions(spec) {
        spec.explain("A promoted pawn that is captured stays promoted.");
    }
    if spec.has_promoted_forms() {
        spec.explain_detail("A promoted man that is captured goes to the hand unpromoted.");
    }
    spec.explain_first("A captured man changes sides, and goes to its captor's hand.");
    Ok(Arc::new(Crazyhouse))
}

/// Whether a promotion can leave a man that does not show what it was.
fn has_plain_promotions(spec: &Spec) -> bool {
    let is_plain = |kind: Kind| spec.piece(kind).base.is_none();
    let mut choices = spec.kinds().filter(|&kind| is_plain(kind)).flat_map(|kind| spec.piece(kind).promotion.kinds);
    choices.any(is_plain) || !spec.has_promoted_forms()
}

impl<const W: usize> Rule<W> for Crazyhouse {
    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if let Some((victim, _)) = made.victim {
            rules.take_captive(pos, victim);
        }
    }

    /// Any man can change sides, so neither seat can win if there is just one, and it cannot mate.
    fn cannot_win(&self, rules: &Ruleset<W>, pos: &Position<W>, _: Army) -> bool {
        let men = pos.men() & !pos.flagged(Flag::Royal);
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
