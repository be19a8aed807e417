//! A man that captures leaves the board with its victim.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, PROMOTIONS, EFFECT),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Captor],
    ..Declaration::new("kamikaze", build)
};

struct Kamikaze;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.explain("A man that captures leaves the board together with its victim, so a king cannot capture.");
    spec.explain_detail(
        "A pawn that captures never promotes. Check is given as usual, and the mover's king must be safe with both \
         men gone.",
    );
    spec.profile.captors_perish = true;
    Ok(Arc::new(Kamikaze))
}

impl<const W: usize> Rule<W> for Kamikaze {
    fn narrow(&self, _: &Ruleset<W>, _: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_captures();
    }

    fn promotions(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {
        if rules.victim(pos, step).is_some() {
            *choices = Choices::STAY;
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.victim.is_some() {
            pos.remove(rules.move_classes(), made.step.to());
        }
    }
}
