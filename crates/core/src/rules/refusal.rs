//! The opponent may refuse the first move that a player proposes.

use super::prelude::*;
use crate::ruleset::Answers;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, OWN_STEPS, INTERCEPT, SETTLE, VETO),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS, DEAD_MATERIAL),
    owns: &[Aspect::Turn],
    house_rules: &["A move that would end the game can be refused like any other."],
    ..Declaration::new("refusal", build)
};

struct Refusal {
    /// The move that awaits an answer.
    proposed: Slot,
    /// The move that has been refused in this turn.
    barred: Slot,
    accept: Step,
    refuse: Step,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.explain(
        "A player proposes a move, and the opponent may accept or refuse it. After a refusal the player makes \
         another move, which stands.",
    );
    spec.explain_detail("Promotions to different kinds are different moves. An only move cannot be refused.");
    spec.explain_notation("The answers are typed as accept and refuse.");
    let accept = spec.reserve_verb("accept", VerbForm::Word);
    let refuse = spec.reserve_verb("refuse", VerbForm::Word);
    spec.profile.twist().allows_refusal = true;
    spec.answers = Some(Answers { confirm: accept, cancel: refuse });

    let proposed = spec.reserve_slot(settings, "proposed", SlotForm::Step)?;
    let barred = spec.reserve_slot(settings, "barred", SlotForm::Step)?;
    Ok(Arc::new(Refusal { proposed, barred, accept, refuse }))
}

impl Refusal {
    fn proposal<const W: usize>(&self, pos: &Position<W>) -> Option<Step> {
        step_in(pos, self.proposed)
    }

    fn barred_move<const W: usize>(&self, pos: &Position<W>) -> Option<Step> {
        step_in(pos, self.barred)
    }
}

fn step_in<const W: usize>(pos: &Position<W>, slot: Slot) -> Option<Step> {
    match pos.slot(slot) {
        0 => None,
        bits => Some(Step::from_bits(bits)),
    }
}

impl<const W: usize> Rule<W> for Refusal {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        let is_proposed = self.proposal(pos).is_some();
        pos.turn.actor = Some(if is_proposed { pos.turn.seat.opponent() } else { pos.turn.seat });

        if pos.turn.length > 1 {
            return Err(InvalidState::new("a turn has one move in this game"));
        }
        if self.barred_move(pos).is_some() && (is_proposed || !rules.has_step(pos)) {
            return Err(InvalidState::new("after a refusal another move must be left, and it stands"));
        }
        Ok(())
    }

    fn is_provisional(&self, pos: &Position<W>) -> bool {
        self.barred_move(pos).is_none() && self.proposal(pos).is_none()
    }

    fn intercepts(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) -> bool {
        // An only move stands at once.
        if !self.is_provisional(pos) || !rules.has_choice_in(pos, &rules.scope(pos)) {
            return false;
        }
        pos.set_slot(self.proposed, step.bits());
        pos.turn.actor = Some(pos.turn.seat.opponent());
        true
    }

    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if self.proposal(pos).is_some() {
            scope.hold_men();
        } else if let Some(barred) = self.barred_move(pos) {
            scope.doubt_to |= Cells::one(barred.to());
        }
    }

    fn add_steps(&self, _: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        if self.proposal(pos).is_some() {
            sink.one(self.accept);
            sink.one(self.refuse);
        }
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        let Some(proposal) = self.proposal(pos) else { return };
        pos.set_slot(self.proposed, 0);
        pos.turn.actor = Some(pos.turn.seat);
        if step == self.accept {
            *pos = rules.make_step(pos, proposal);
        } else {
            pos.set_slot(self.barred, proposal.bits());
        }
    }

    fn settle(&self, _: &Ruleset<W>, pos: &mut Position<W>, _: &Made<W>) {
        pos.set_slot(self.barred, 0);
    }

    fn vetoes(&self, _: &Ruleset<W>, before: &Position<W>, step: Step, _: &Position<W>) -> bool {
        step.bits() == before.slot(self.barred)
    }

    fn objection(&self, _: &Ruleset<W>, pos: &Position<W>) -> String {
        match self.proposal(pos) {
            Some(_) => "the proposal must first be answered with accept or refuse".into(),
            None => "it has been refused".into(),
        }
    }
}
