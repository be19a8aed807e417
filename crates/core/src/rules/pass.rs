//! A player may pass. Two passes in a row end the game.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    settings: &["when"],
    hooks: all_of!(Hooks: OWN_STEPS, EFFECT, VERDICT),
    keeps: Shortcuts::TACTICS,
    owns: &[Aspect::Turn],
    ..Declaration::new("pass", build)
};

/// The names of the verb and of the slot, by which other rules find them.
pub(super) const VERB: &str = "pass";
pub(super) const SLOT: &str = "passes";

const PASSES_TO_END: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    Always,
    /// Only for want of any other step.
    Stalemated,
    Never,
}

const WHEN: [(&str, When); 3] = [("always", When::Always), ("stalemated", When::Stalemated), ("never", When::Never)];

struct Pass {
    when: [When; 2],
    verb: Step,
    /// How many passes have just been made in a row.
    passes: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let read = |army: Army| settings.read_or("when", When::Always, |when| spec.part_for(army, when)?.choice(&WHEN));
    let when = [read(Army::WHITE)?, read(Army::BLACK)?];

    let who = |army: Army| match when[army.index()] {
        When::Always => "may pass, unless in check",
        When::Stalemated => "must pass when no move is left",
        When::Never => "may not pass",
    };
    let rights = if when[0] == when[1] {
        format!("A player {}", who(Army::WHITE))
    } else {
        format!("White {}, and Black {}", who(Army::WHITE), who(Army::BLACK))
    };
    spec.explain(format!("{rights}. Two passes in a row end the game."));
    spec.explain_detail("A game that ends by two passes is drawn, unless another rule decides it.");
    spec.explain_notation("A pass is written as e1e1, or as pass.");

    let verb = spec.reserve_verb(VERB, VerbForm::CellTwice);
    let passes = spec.reserve_slot(settings, SLOT, SlotForm::Number { max: PASSES_TO_END })?;
    spec.slots[usize::from(passes.0)].is_fleeting = true;
    Ok(Arc::new(Pass { when, verb, passes }))
}

/// The pass of the seat to move, which names its king or else its first man. A seat with no men has none.
pub(super) fn step_for<const W: usize>(verb: Step, pos: &Position<W>) -> Option<Step> {
    let seat = pos.turn.seat;
    let cell = pos.royal(seat).or(pos.army(seat).first())?;
    Some(verb.with_from(cell).with_to(cell))
}

impl<const W: usize> Rule<W> for Pass {
    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        let seat = pos.turn.seat;
        let is_allowed = match self.when[seat.index()] {
            When::Always => true,
            When::Stalemated => !rules.has_step_in(pos, &Scope { specials: false, ..rules.scope(pos) }),
            When::Never => false,
        };
        if is_allowed
            && !rules.in_check(pos, seat)
            && let Some(step) = step_for(self.verb, pos)
        {
            sink.one(step);
        }
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        if step.with_from(0).with_to(0) == self.verb {
            pos.set_slot(self.passes, pos.slot(self.passes) + 1);
            rules.skip_turn(pos);
        }
    }

    fn effect(&self, _: &Ruleset<W>, pos: &mut Position<W>, _: &Made<W>) {
        pos.set_slot(self.passes, 0);
    }

    fn verdict(&self, _: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        (pos.slot(self.passes) >= PASSES_TO_END).then(|| Outcome::draw("two passes"))
    }

    fn tell_end(&self, _: &End<W>) -> Option<String> {
        Some("both players passed".into())
    }
}
