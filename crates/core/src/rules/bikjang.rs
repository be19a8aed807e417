//! A player whose king faces the other must break the line, or end the game by passing. This is janggi's bikjang.

use super::pass;
use super::prelude::*;
use crate::movegen::STRAIGHT;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, OWN_STEPS, VETO, VERDICT),
    keeps: Shortcuts::TACTICS,
    needs: &[Aspect::Check],
    ..Declaration::new("bikjang", build)
};

struct Bikjang {
    pass: Step,
    passes: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let (Some(pass), Some(passes)) = (spec.verb_named(pass::VERB), spec.slot_named(pass::SLOT)) else {
        return Err(settings.error("the rule bikjang needs the rule pass"));
    };
    let king = spec.king_name();
    spec.explain(format!(
        "If the two {king}s face each other on an open line, which is called bikjang, the player to move must break \
         the line, or pass and so end the game as a draw."
    ));
    spec.explain_detail("The pass that accepts bikjang is legal even in check.");
    Ok(Arc::new(Bikjang { pass, passes }))
}

fn kings_face<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> bool {
    let (Some(white), Some(black)) = (pos.royal(Army::WHITE), pos.royal(Army::BLACK)) else { return false };
    let sliders = &rules.tables.sliders;
    sliders.open(STRAIGHT, white).contains(black) && !sliders.between(white, black).intersects(pos.occupied())
}

impl<const W: usize> Rule<W> for Bikjang {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if kings_face(rules, pos) {
            scope.doubt_all();
        }
    }

    /// The rule `pass` gives the pass out of check, and performs both.
    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        if kings_face(rules, pos)
            && rules.in_check(pos, pos.turn.seat)
            && let Some(step) = pass::step_for(self.pass, pos)
        {
            sink.one(step);
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, _: Step, after: &Position<W>) -> bool {
        kings_face(rules, before) && kings_face(rules, after)
    }

    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        (pos.slot(self.passes) > 0 && kings_face(rules, pos)).then(|| Outcome::draw("bikjang"))
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "the kings face each other, so the line must be broken, or the player must pass".into()
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} passed while facing the enemy {} (bikjang)", end.last_mover(), end.losers_king()))
    }
}
