//! What has happened in a game, in words for a person.

use super::{Game, History, with_history};
use crate::board::Army;
use crate::position::{Position, Step, Tag, Turn};
use crate::ruleset::{Die, Event, EventKind, Mark, Secrets};
use crate::umpire::{Announcement, Capture};

impl Game {
    /// What the last of the first `played` steps has done. For none, it is what there is to say of the start.
    /// A `viewer` is told only of its own men, and what the umpire announces.
    pub fn events(&self, played: usize, viewer: Option<Army>) -> Vec<Event> {
        with_history!(&self.history, history => history.events(played.min(history.past.len()), viewer))
    }

    /// The dice of the present turn, with those that have been played or cannot be.
    pub fn dice(&self) -> Vec<Die> {
        with_history!(&self.history, history => history.dice(history.past.len(), &history.now))
    }

    /// The dice of the turn to which the last of the first `played` steps belongs.
    pub fn dice_after(&self, played: usize) -> Vec<Die> {
        with_history!(&self.history, history => history.dice(played, history.after(played.saturating_sub(1))))
    }

    /// How many moves the present turn has, with those whose dice cannot be played.
    pub fn moves_in_turn(&self) -> u8 {
        let dice = self.dice().iter().filter(|die| die.kind.is_some()).count();
        self.turn().length.max(dice as u8)
    }

    /// The state of the turn after the first `played` steps.
    pub fn turn_after(&self, played: usize) -> Turn {
        with_history!(&self.history, history => history.after(played).turn)
    }

    /// Whether a seat has dropped out of a game that others may go on with.
    pub fn is_out(&self, seat: Army) -> bool {
        with_history!(&self.history, history => history.now.seats().is_out(seat))
    }

    /// Why the game is over by its rules, as a clause such as "Black's commander was captured".
    pub fn end_in_words(&self) -> Option<String> {
        with_history!(&self.history, history => history.rules.end_in_words(&history.now, &history.past))
    }
}

impl<const W: usize> History<W> {
    fn events(&self, played: usize, viewer: Option<Army>) -> Vec<Event> {
        let rules = &self.rules;
        let after = self.after(played);
        let last = self.past[..played].last();
        let mut events = match last {
            Some((before, _)) => rules.events(self.turn_until(played, before), after, viewer),
            None => rules.standing_events(after),
        };

        if matches!(rules.spec.secrets, Secrets::Men { .. }) && self.testimony.is_none() {
            events.push(self.announced(match last {
                Some((before, step)) => Announcement::after(rules, before, *step, after),
                None => Announcement::of(rules, after),
            }));
        }
        events
    }

    fn announced(&self, announcement: Announcement) -> Event {
        let sentence = format!("The umpire: {}.", announcement.in_words(&self.rules));
        let mut event = Event::new(EventKind::Announcement, sentence);
        if let Capture::On { cell, .. } = announcement.capture {
            event.marks.push((cell, Mark::Removed));
        }
        event
    }

    fn dice(&self, played: usize, in_turn: &Position<W>) -> Vec<Die> {
        let played = played.min(self.past.len());
        if self.rules.spec.has_chance {
            self.rules.dice(self.turn_until(played, in_turn), self.after(played))
        } else {
            Vec::new()
        }
    }

    /// Those of the first `played` steps that are in one turn with a position, from its roll on.
    fn turn_until(&self, played: usize, in_turn: &Position<W>) -> &[(Position<W>, Step)] {
        let is_in_turn =
            |pos: &Position<W>| pos.is_in_turn_of(in_turn) && pos.turn.is_placing == in_turn.turn.is_placing;
        let length = self.past[..played].iter().rev().take_while(|(pos, _)| is_in_turn(pos)).count();
        let turn = &self.past[played - length..played];
        let roll = turn.iter().rposition(|(_, step)| step.tag() == Tag::Roll);
        &turn[roll.unwrap_or(0)..]
    }
}
