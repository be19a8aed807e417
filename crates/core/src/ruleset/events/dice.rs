//! The dice of a turn, and the moves that a turn loses.

use super::{EventKind, Teller};
use crate::piece::Kind;
use crate::position::{Position, Step, Tag};
use crate::ruleset::{Hooks, Ruleset};
use crate::words::list;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    pub face: u8,
    /// The kind that it lets move. Without one, it counts moves.
    pub kind: Option<Kind>,
    pub state: DieState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DieState {
    Open,
    Played,
    Unplayable,
}

impl Die {
    /// A face is one more than the kind that it names.
    pub fn naming_kind(face: u8) -> Self {
        Self { face, kind: face.checked_sub(1), state: DieState::Open }
    }

    pub fn counting(moves: u8) -> Self {
        Self { face: moves, kind: None, state: DieState::Open }
    }

    /// Gives a `state` to the open dice, but for the last ones that show `faces`.
    pub fn close_all_but(dice: &mut [Self], faces: &[u8], state: DieState) {
        let mut faces = faces.to_vec();
        for die in dice.iter_mut().rev().filter(|die| die.state == DieState::Open) {
            if let Some(index) = faces.iter().position(|&face| face == die.face) {
                faces.remove(index);
            } else {
                die.state = state;
            }
        }
    }
}

impl<const W: usize> Ruleset<W> {
    /// The dice of a `turn` whose steps have led to `now`. The turn begins with its roll, if that is known.
    pub fn dice(&self, turn: &[(Position<W>, Step)], now: &Position<W>) -> Vec<Die> {
        self.rules_with(Hooks::OWN_STEPS).iter().flat_map(|rule| rule.dice(self, turn, now)).collect()
    }
}

impl<const W: usize> Teller<'_, W> {
    pub(super) fn tell_dice(&mut self, turn: &[(Position<W>, Step)], after: &Position<W>) {
        let Some(((before, step), earlier)) = turn.split_last() else { return };
        let seat = self.name(before.turn.seat);
        let dice = self.rules.dice(turn, after);
        if step.tag() == Tag::Roll {
            let faces: Vec<String> = dice.iter().map(|&die| self.face_in_words(die)).collect();
            self.say(EventKind::Roll, format!("{seat} rolled {}.", list(&faces, "and")));
        }
        if self.rules.is_over(after) || before.turn.is_placing || *step == Step::NONE {
            return;
        }

        if dice.iter().all(|die| die.state == DieState::Open) {
            let unplayed = before.turn.left().saturating_sub(1);
            if unplayed > 0 && !after.is_in_turn_of(before) && self.rules.has_step(after) {
                self.say(EventKind::Forfeit, format!("That ended {seat}'s turn {} early.", moves_in_words(unplayed)));
            }
        } else if dice.iter().all(|die| die.state == DieState::Unplayable) {
            self.say(EventKind::Forfeit, format!("No die could be played, so {seat} lost the turn."));
        } else {
            self.tell_lost_dice(seat, &self.rules.dice(earlier, before), &dice);
        }
    }

    fn tell_lost_dice(&mut self, seat: &str, old: &[Die], new: &[Die]) {
        let is_lost = |dice: &[Die], index: usize| dice.get(index).is_some_and(|die| die.state == DieState::Unplayable);
        let lost = (0..new.len()).filter(|&index| is_lost(new, index) && !is_lost(old, index));
        let faces: Vec<String> = lost.map(|index| self.face_in_words(new[index])).collect();
        if !faces.is_empty() {
            let noun = if faces.len() == 1 { "die" } else { "dice" };
            self.say(EventKind::Forfeit, format!("{seat} could not play the {noun} for {}.", list(&faces, "and")));
        }
    }

    fn face_in_words(&self, die: Die) -> String {
        match die.kind {
            Some(kind) => self.rules.spec.piece(kind).name.clone(),
            None => moves_in_words(die.face),
        }
    }
}

fn moves_in_words(count: u8) -> String {
    if count == 1 { "1 move".into() } else { format!("{count} moves") }
}
