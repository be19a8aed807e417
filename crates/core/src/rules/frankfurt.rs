//! A man that captures takes its victim's type.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, PROMOTIONS, EFFECT, VETO),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Captor],
    house_rules: &["A castling right, once lost, never returns."],
    ..Declaration::new("frankfurt", build)
};

struct Frankfurt;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.flags.push(Flag::Royal);
    spec.pawns_can_stray = true;
    spec.profile.twist().captors_change_kind = true;
    spec.explain(
        "A man that captures turns into the kind that it has captured, and keeps its colour. A king changes too, \
         and must still be kept out of check.",
    );
    spec.explain_detail(
        "A pawn that captures never promotes, since it has changed already. A king that has become a pawn may not \
         double-step past a cell that an enemy pawn attacks.",
    );
    Ok(Arc::new(Frankfurt))
}

impl<const W: usize> Rule<W> for Frankfurt {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if let Some(royal) = scope.royal
            && rules.is_pawn(pos.at(royal))
        {
            scope.doubt_from |= Cells::one(royal);
        }
    }

    fn promotions(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {
        if rules.victim(pos, step).is_some() {
            *choices = Choices::STAY;
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if let Some((victim, _)) = made.victim {
            let cell = made.step.to();
            pos.replace(rules.move_classes(), cell, pos.at(cell).as_kind(victim.kind()));
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, _: &Position<W>) -> bool {
        if step.tag() != Tag::DoubleStep || !before.at(step.from()).is(Flag::Royal) {
            return false;
        }
        let crossed = step.via();
        let foes = rules.foes_of(before, before.turn.seat);
        foes.iter().any(|foe| rules.tables.move_table(before.at(foe)).ep_attacks[foe].contains(crossed))
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "a royal pawn may not pass a cell that a pawn attacks".into()
    }
}
