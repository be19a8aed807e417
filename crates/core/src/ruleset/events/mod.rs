//! What a step has done, in sentences for a person. No search comes here.
//!
//! The step is made again, one rule's effect at a time, and the positions are compared. So whatever a rule does to the
//! men is told, in any combination, and the rule only gives the words that are its own.

mod changes;
mod deed;
mod dice;
mod end;
mod seats;

use super::{Hooks, Made, Ruleset, SlotForm, VerbForm};
use crate::board::{Army, Cell};
use crate::position::{Position, Slot, Step, Tag};
use deed::Deed;

pub use dice::{Die, DieState};
pub use end::End;

/// One thing that has happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub kind: EventKind,
    pub sentence: String,
    /// The step that was carried out on the board, if this event is one.
    pub step: Option<Step>,
    /// The cells that have changed otherwise than the step's own text says.
    pub marks: Vec<(Cell, Mark)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Roll,
    /// A move, a drop or a wall that takes no man.
    Move,
    Capture,
    /// What a rule lets follow from a move, such as an explosion.
    Effect,
    /// A pass, a proposal, its answer, or another step that moves no man.
    Decision,
    /// A die, a move or a turn that a seat does not get to play.
    Forfeit,
    /// A seat goes out, or is frozen or freed.
    Seat,
    Check,
    /// What the umpire tells both players.
    Announcement,
}

/// What has happened on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A man has come or gone along with the mover, as a rook does in castling.
    Moved,
    Removed,
    Arrived,
    /// The man has another side or kind.
    Changed,
}

/// The words for what one rule's effect does.
pub struct Wording {
    /// After the men that leave the board.
    pub removed: &'static str,
    /// Between a man and the cell that it comes to.
    pub arrived: &'static str,
    /// Stands for all that the effect has changed, in place of a sentence for each man.
    pub sentence: Option<String>,
}

impl Wording {
    pub const PLAIN: Self = Self { removed: "left the board", arrived: "was put on", sentence: None };
    pub const REBIRTH: Self = Self { removed: "left the board", arrived: "was reborn on", sentence: None };
    /// For one who sees what becomes of their own men, but not why.
    const UNEXPLAINED: Self = Self { removed: "was lost", arrived: "appeared on", sentence: None };

    pub fn sentence(sentence: impl Into<String>) -> Self {
        Self { sentence: Some(sentence.into()), ..Self::PLAIN }
    }
}

impl Event {
    pub fn new(kind: EventKind, sentence: String) -> Self {
        Self { kind, sentence, step: None, marks: Vec::new() }
    }
}

impl<const W: usize> Ruleset<W> {
    /// What the last step of a `turn` has done, which has led to `after`. The turn begins with its roll, if it has one.
    /// A `viewer` is told only of its own men.
    pub fn events(&self, turn: &[(Position<W>, Step)], after: &Position<W>, viewer: Option<Army>) -> Vec<Event> {
        let Some((before, step)) = turn.last() else { return Vec::new() };
        let mut teller = Teller { rules: self, viewer, events: Vec::new() };
        if viewer.is_some() {
            teller.tell_blindly(before, *step, after);
            return teller.events;
        }

        teller.tell_step(before, *step, after);
        teller.tell_dice(turn, after);
        teller.events
    }

    /// The proposal or the refusal that a position holds, for a game that starts from it.
    pub fn standing_events(&self, pos: &Position<W>) -> Vec<Event> {
        let mut teller = Teller { rules: self, viewer: None, events: Vec::new() };
        match self.held_step(pos) {
            Some((_, step)) if pos.turn.to_act() == pos.turn.seat => teller.tell_refusal(pos, step),
            Some((_, step)) => teller.tell_proposal(pos, step),
            None => {}
        }
        teller.events
    }

    /// The provisional move that awaits its answer, or has been cancelled.
    fn held_step(&self, pos: &Position<W>) -> Option<(Slot, Step)> {
        let (slot, _) =
            self.spec.each_slot().find(|&(slot, spec)| spec.form == SlotForm::Step && pos.slot(slot) != 0)?;
        Some((slot, Step::from_bits(pos.slot(slot))))
    }
}

/// Collects the events of one step.
struct Teller<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    /// The seat that sees only its own men, if the events are for one.
    viewer: Option<Army>,
    events: Vec<Event>,
}

impl<'a, const W: usize> Teller<'a, W> {
    fn name(&self, seat: Army) -> &'a str {
        self.rules.spec.board.army_name(seat)
    }

    fn say(&mut self, kind: EventKind, sentence: String) {
        self.events.push(Event::new(kind, sentence));
    }

    fn tell_step(&mut self, before: &Position<W>, step: Step, after: &Position<W>) {
        if step == Step::NONE {
            return self.say(EventKind::Decision, format!("{} let the turn go by.", self.name(before.turn.seat)));
        }
        if before.turn.is_placing {
            return self.tell_placing(before, step);
        }
        match (self.rules.held_step(before), self.rules.held_step(after), step.tag()) {
            (_, _, Tag::Roll) => {}
            (Some(proposal), _, Tag::Verb) => self.tell_answer(before, step, proposal, after),
            (_, _, Tag::Verb) => self.tell_verb(before, step, after),
            (None, Some(_), _) => self.tell_proposal(before, step),
            _ => self.tell_move(before, step, after),
        }
    }

    fn tell_move(&mut self, before: &Position<W>, step: Step, after: &Position<W>) {
        let rules = self.rules;
        self.events.push(Deed::of(self, before, step).done());

        let mut pos = *before;
        let victim = rules.make_bare_move(&mut pos, before, step);
        let moved = pos;
        for rule in rules.rules_with(Hooks::EFFECT) {
            let earlier = pos;
            rule.effect(rules, &mut pos, &Made { before, step, victim });
            self.tell_changes(&earlier, &pos, rule.wording(&rules.spec));
        }
        self.tell_hands(&moved, after);

        let judged = rules.make_step(before, step);
        self.tell_checks(before, &judged);
        self.tell_seats(before, &judged, after);
        self.tell_changes(&pos, after, Wording::PLAIN);
    }

    /// Nothing here may depend on where the other side's men are.
    fn tell_blindly(&mut self, before: &Position<W>, step: Step, after: &Position<W>) {
        let seat = before.turn.seat;
        let is_own_deed = self.viewer == Some(seat) && step != Step::NONE && step.tag() != Tag::Verb;
        if before.turn.is_set_up() || (is_own_deed && before.turn.is_placing) {
            return self.tell_placing(before, step);
        }

        let mut pos = *before;
        if is_own_deed {
            self.events.push(Deed::of(self, before, step).done());
            self.rules.make_bare_move(&mut pos, before, step);
        } else {
            self.say(EventKind::Move, format!("{} moved.", self.name(seat)));
        }
        self.tell_changes(&pos, after, Wording::UNEXPLAINED);
    }

    fn tell_placing(&mut self, before: &Position<W>, step: Step) {
        if !before.turn.is_set_up() {
            self.events.push(Deed::of(self, before, step).done());
        } else if before.turn.left() == 1 {
            self.say(EventKind::Decision, format!("{} set up the men.", self.name(before.turn.seat)));
        }
    }

    fn tell_proposal(&mut self, pos: &Position<W>, step: Step) {
        let deed = Deed::of(self, pos, step).infinitive();
        self.say(EventKind::Decision, format!("{} proposed to {deed}.", self.name(pos.turn.seat)));
    }

    fn tell_refusal(&mut self, pos: &Position<W>, step: Step) {
        let deed = Deed::of(self, pos, step).infinitive();
        let mover = self.name(pos.turn.seat);
        let opponent = self.name(pos.turn.seat.opponent());
        self.say(EventKind::Decision, format!("{opponent} refused to let {mover} {deed}."));
    }

    fn tell_answer(&mut self, before: &Position<W>, answer: Step, (slot, proposal): (Slot, Step), after: &Position<W>) {
        if self.rules.spec.answers.is_some_and(|answers| answers.cancel == answer) {
            return self.tell_refusal(before, proposal);
        }
        self.say(EventKind::Decision, format!("{} accepted.", self.name(before.turn.to_act())));

        let mut pos = *before;
        pos.set_slot(slot, 0);
        pos.turn.actor = Some(pos.turn.seat);
        self.tell_move(&pos, proposal, after);
    }

    fn tell_verb(&mut self, before: &Position<W>, step: Step, after: &Position<W>) {
        let spec = &self.rules.spec;
        let verb = &spec.verbs[usize::from(step.via())];
        let seat = self.name(before.turn.seat);
        let cell = spec.board.name(step.to());

        let mut pos = *before;
        let mut event = match spec.scenery.wall_name {
            Some(wall) if verb.form == VerbForm::TwoCells => {
                pos.toggle_wall(step.to());
                Event::new(EventKind::Move, format!("{seat} placed the {wall} on {cell}."))
            }
            _ if verb.form == VerbForm::WordAndCell => {
                Event::new(EventKind::Decision, format!("{seat} chose to {} {cell}.", verb.word))
            }
            _ if self.rules.count_steps(before) == 1 => {
                Event::new(EventKind::Forfeit, format!("{seat} had to {}.", verb.word))
            }
            _ => Event::new(EventKind::Decision, format!("{seat} chose to {}.", verb.word)),
        };
        event.step = Some(step);
        self.events.push(event);
        self.tell_changes(&pos, after, Wording::PLAIN);
    }
}
