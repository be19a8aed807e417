//! Games with an umpire, from the umpire's side and from a player's.

use super::{Game, with_history};
use crate::board::Army;
use crate::position::Step;
use crate::ruleset::Secrets;
use crate::umpire;

impl Game {
    /// What the umpire has last told both players, in a game that has one.
    pub fn announcement(&self) -> Option<String> {
        with_history!(&self.history, history => umpire::announcement(&history.rules, (&history.past, &history.now)))
    }

    /// The line that tells a seat what it may know when so many steps have been played.
    pub fn umpire_message(&self, played: usize, seat: Army) -> String {
        with_history!(&self.history, history => umpire::message(&history.rules, (&history.past, &history.now), played, seat))
    }

    /// Takes in such a line. From then on the record holds only the seat's own men.
    pub fn hear(&mut self, seat: Army, event: &str, text: &str) -> Result<(), umpire::UmpireError> {
        with_history!(&mut self.history, history => history.hear(seat, event, text))
    }

    /// A record that holds only what a seat knows. `failed` are its illegal tries since the last move.
    pub fn view_for(&self, seat: Army, failed: &[Step]) -> Result<Self, umpire::UmpireError> {
        let mut view = self.as_after(0);
        if self.variant.spec().secrets == Secrets::Array {
            view = self.clone();
            with_history!(&mut view.history, history => history.start_from(umpire::sight(&history.rules, &history.now, seat)));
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
        with_history!(&self.history, history => history.testimony.is_some())
    }

    /// What the mover can try, to judge by its own men alone: the likely steps, and all others.
    pub fn tries(&self) -> [Vec<Step>; 2] {
        with_history!(&self.history, history => umpire::tries(&history.rules, &history.now))
    }
}
