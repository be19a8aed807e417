//! Games with an umpire, from the umpire's side and from a player's.

use super::{AnyCourse, Record};
use crate::board::Army;
use crate::game::Secrets;
use crate::hidden;
use crate::position::Step;

impl Record {
    /// What the umpire has last told both players, in a game that has one.
    pub fn announcement(&self) -> Option<String> {
        with!(&self.course, course => hidden::announcement(course.game(), (&course.past, &course.now)))
    }

    /// The line that tells a seat what it may know when so many steps have been played.
    pub fn umpire_message(&self, played: usize, seat: Army) -> String {
        with!(&self.course, course => hidden::message(course.game(), (&course.past, &course.now), played, seat))
    }

    /// Takes in such a line. From then on the record holds only the seat's own men.
    pub fn hear(&mut self, seat: Army, event: &str, text: &str) -> Result<(), String> {
        with!(&mut self.course, course => course.hear(seat, event, text))
    }

    /// A record that holds only what a seat knows. `failed` are its illegal tries since the last move.
    pub fn view_for(&self, seat: Army, failed: &[Step]) -> Result<Self, String> {
        let mut view = self.as_after(0);
        if self.variant.spec().secrets == Secrets::Array {
            view = self.clone();
            with!(&mut view.course, course => course.start_from(hidden::sight(course.game(), &course.now, seat)));
            return Ok(view);
        }
        let moves = (0..=self.played()).map(|played| self.umpire_message(played, seat));
        for line in moves.chain(failed.iter().map(|&step| format!("illegal step={}", self.step_text(step)))) {
            let (event, rest) = line.split_once(' ').unwrap_or((&line, ""));
            view.hear(seat, event, rest)?;
        }
        Ok(view)
    }

    /// Whether one side may not see the other's men now.
    pub fn has_secrets(&self) -> bool {
        match self.variant.spec().secrets {
            Secrets::Array => self.turn().is_placing,
            secrets => secrets != Secrets::None,
        }
    }

    pub fn is_blind(&self) -> bool {
        with!(&self.course, course => course.testimony.is_some())
    }

    /// What the mover can try, to judge by its own men alone: the likely steps, and all others.
    pub fn tries(&self) -> [Vec<Step>; 2] {
        with!(&self.course, course => hidden::tries(course.game(), &course.now))
    }
}
