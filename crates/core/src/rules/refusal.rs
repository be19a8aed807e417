//! The opponent may refuse the first move that a player proposes.

use super::prelude::*;
use crate::ruleset::Answers;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, OWN_STEPS, INTERCEPT, SETTLE, VETO),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE, BARE_KINGS, DEAD_MATERIAL),
    owns: &[Aspect::Turn],
    house: &["A move that would end the game can be refused like any other."],
    ..Declaration::new("refusal", build)
};

struct Refusal {
    proposed: Slot,
    barred: Slot,
    accept: Step,
    refuse: Step,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.explain(
        "A player proposes a move, and the opponent answers accept or refuse. After a refusal the player makes another \
         move, which stands. Promotions to different kinds are different moves. An only move stands at once.",
    );
    let [accept, refuse] = ["accept", "refuse"].map(|word| spec.reserve_verb(word, false));
    spec.answers = Some(Answers { confirm: accept, cancel: refuse });
    let [proposed, barred] = ["proposed", "barred"].map(|name| spec.reserve_slot(settings, name, SlotForm::Step));
    Ok(Arc::new(Refusal { proposed: proposed?, barred: barred?, accept, refuse }))
}

impl<const W: usize> Rule<W> for Refusal {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), String> {
        let is_proposed = pos.slot(self.proposed) != 0;
        pos.turn.actor = Some(if is_proposed { pos.turn.seat.opponent() } else { pos.turn.seat });
        match pos.slot(self.barred) != 0 {
            _ if pos.turn.length > 1 => Err("a turn has one move in this game".into()),
            true if is_proposed || !rules.has_step(pos) => {
                Err("after a refusal another move must be left, and it stands".into())
            }
            _ => Ok(()),
        }
    }

    fn is_provisional(&self, pos: &Position<W>) -> bool {
        pos.slot(self.barred) == 0 && pos.slot(self.proposed) == 0
    }

    fn intercepts(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) -> bool {
        let is_proposal = self.is_provisional(pos) && rules.count_steps(pos) > 1;
        if is_proposal {
            pos.set_slot(self.proposed, step.bits());
            pos.turn.actor = Some(pos.turn.seat.opponent());
        }
        is_proposal
    }

    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if pos.slot(self.proposed) != 0 {
            scope.hold_men();
        } else if pos.slot(self.barred) != 0 {
            scope.doubt_to |= Cells::one(Step::from_bits(pos.slot(self.barred)).to());
        }
    }

    fn add_steps(&self, _: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        if pos.slot(self.proposed) != 0 {
            sink.one(self.accept);
            sink.one(self.refuse);
        }
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        let proposal = pos.slot(self.proposed);
        if proposal != 0 {
            pos.set_slot(self.proposed, 0);
            pos.turn.actor = Some(pos.turn.seat);
            if step == self.accept {
                *pos = rules.make_step(pos, Step::from_bits(proposal))
            } else {
                pos.set_slot(self.barred, proposal)
            }
        }
    }

    fn settle(&self, _: &Ruleset<W>, pos: &mut Position<W>, _: &Made<W>) {
        pos.set_slot(self.barred, 0);
    }

    fn vetoes(&self, _: &Ruleset<W>, before: &Position<W>, step: Step, _: &Position<W>) -> bool {
        step.bits() == before.slot(self.barred)
    }

    fn objection(&self, _: &Ruleset<W>, pos: &Position<W>) -> String {
        if pos.slot(self.proposed) != 0 {
            "the proposal must first be answered with accept or refuse"
        } else {
            "it has been refused"
        }
        .into()
    }
}
