//! A player who keeps moving one man to and fro loses, as in modern janggi. The position need not repeat.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: OWN_STEPS, EFFECT, LACKS_PROGRESS, TIEBREAK),
    keeps: Shortcuts::TACTICS,
    looks_orthodox: true,
    ..Declaration::new("shuttling", build)
};

/// The length of a run that brings its man to one cell for the third time.
const LOSING_LENGTH: u8 = 5;

/// A seat's latest moves, in which one man has come to a cell and then gone between that cell and another.
#[derive(Clone, Copy)]
struct Run {
    length: u8,
    /// The cells of the last move.
    from: Cell,
    to: Cell,
    /// The seat has passed since.
    has_passed: bool,
}

impl Run {
    const NONE: Self = Self { length: 0, from: 0, to: 0, has_passed: false };

    fn in_slot<const W: usize>(pos: &Position<W>, slot: Slot) -> Self {
        let [length, from, to, passes] = pos.slot(slot).to_le_bytes();
        Self { length, from, to, has_passed: passes != 0 }
    }

    fn put_in<const W: usize>(self, pos: &mut Position<W>, slot: Slot) {
        pos.set_unhashed_slot(slot, u32::from_le_bytes([self.length, self.from, self.to, self.has_passed.into()]));
    }

    /// The run after one more quiet move.
    fn after(self, step: Step) -> Self {
        let is_same_man = self.length > 0 && step.from() == self.to;
        let goes_back = is_same_man && step.to() == self.from;
        // A pass ends a run, unless it only puts off the move that loses.
        let length = if goes_back && (!self.has_passed || self.length >= LOSING_LENGTH - 1) {
            LOSING_LENGTH.min(self.length + 1)
        } else {
            1 + u8::from(is_same_man && !self.has_passed)
        };
        Self { length, from: step.from(), to: step.to(), has_passed: false }
    }

    fn after_pass(self) -> Self {
        if self.has_passed { Self::NONE } else { Self { has_passed: true, ..self } }
    }
}

struct Shuttling {
    /// Each army's run.
    runs: [Slot; 2],
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let mut reserve = || spec.reserve_slot(settings, "shuttle", SlotForm::Memory);
    let runs = [reserve()?, reserve()?];
    spec.explain("A player loses who moves one man to and fro until it comes to the same cell for the third time.");
    spec.explain_detail(
        "A capture or an answer to check starts the count of moves to and fro again. Men that are confined, as to a \
         palace, are exempt.",
    );
    Ok(Arc::new(Shuttling { runs }))
}

impl Shuttling {
    /// The seat whose last move has lost, if any.
    fn offender<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Army> {
        let mover = rules.last_mover(pos);
        let run = Run::in_slot(pos, self.runs[mover.index()]);
        (run.length == LOSING_LENGTH && !run.has_passed).then_some(mover)
    }
}

impl<const W: usize> Rule<W> for Shuttling {
    /// Notes a pass, which its own rule has performed already.
    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        if Some(step.with_from(0).with_to(0)) == rules.spec.verb_named(super::pass::VERB) {
            let slot = self.runs[rules.last_mover(pos).index()];
            Run::in_slot(pos, slot).after_pass().put_in(pos, slot);
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.victim.is_some() {
            for slot in self.runs {
                Run::NONE.put_in(pos, slot);
            }
            return;
        }

        let Made { before, step, .. } = *made;
        let seat = pos.turn.seat;
        let slot = self.runs[seat.index()];
        let counts = step.is_plain()
            && rules.spec.piece(before.at(step.from()).kind()).confined_to.is_none()
            && !rules.in_check(before, seat);
        let run = if counts { Run::in_slot(pos, slot).after(step) } else { Run::NONE };
        run.put_in(pos, slot);
    }

    /// The game ends as a draw would, so that the steps stay legal, and `break_tie` makes a loss of it.
    fn lacks_progress(&self, rules: &Ruleset<W>, pos: &Position<W>) -> bool {
        self.offender(rules, pos).is_some()
    }

    fn break_tie(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        Some(Outcome::loss(self.offender(rules, pos)?, "repeated moves"))
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} kept moving one man to and fro", end.loser()))
    }
}
