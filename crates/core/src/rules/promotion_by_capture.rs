//! Only a capture promotes.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::PROMOTIONS,
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE, BARE_KINGS),
    allows_many_armies: true,
    ..Declaration::new("promotion_by_capture", build)
};

struct PromotionByCapture;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.pawns_can_stray = true;
    spec.explain("A man is turned over, or back, only when it captures.");
    for kind in spec.kinds() {
        if spec.piece(kind).promotion.kinds != Kinds::NONE {
            spec.explain_piece(kind, "That happens only if the move captures.");
        }
    }
    Ok(Arc::new(PromotionByCapture))
}

impl<const W: usize> Rule<W> for PromotionByCapture {
    fn promotions(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {
        let changes_form = |kind: Kind| rules.form_sign(step.with_kind(kind)).is_some();
        if rules.victim(pos, step).is_none() && choices.kinds.into_iter().any(changes_form) {
            *choices = Choices::STAY;
        }
    }
}
