//! Games with secrets, from the umpire's side and from a player's.

use super::{Game, History, with_history};
use crate::board::Army;
use crate::position::Step;
use crate::ruleset::Secrets;
use crate::ruleset::fen::FenError;
use crate::umpire::{self, Announcement, Sight, Testimony, Umpire, UmpireError};

impl Game {
    /// Whether one side may not see the other's men at present.
    pub fn has_secrets(&self) -> bool {
        match self.variant.spec().secrets {
            Secrets::None => false,
            Secrets::Array => self.turn().is_placing,
            Secrets::Men { .. } => true,
        }
    }

    /// Whether this game holds only what an umpire has told one seat.
    pub fn is_blind(&self) -> bool {
        with_history!(&self.history, history => history.testimony.is_some())
    }

    /// What the umpire has last told both players, in a game that has an umpire.
    pub fn announcement(&self) -> Option<String> {
        if !matches!(self.variant.spec().secrets, Secrets::Men { .. }) {
            return None;
        }
        Some(with_history!(&self.history, history => history.last_announcement().in_words(&history.rules)))
    }

    /// The line that tells a seat what it learns when `played` steps have been played.
    pub fn umpire_message(&self, played: usize, seat: Army) -> String {
        with_history!(&self.history, history => history.umpire_message(played, seat))
    }

    /// Takes in a line from an umpire, as its first word and the rest.
    /// From then on the game holds only the seat's own men.
    pub fn hear(&mut self, seat: Army, event: &str, text: &str) -> Result<(), UmpireError> {
        with_history!(&mut self.history, history => history.hear(seat, event, text))
    }

    /// A game that holds only what a seat knows. `failed` are the seat's illegal tries since the last move.
    pub fn view_for(&self, seat: Army, failed: &[Step]) -> Result<Self, UmpireError> {
        if self.variant.spec().secrets == Secrets::Array {
            let mut view = self.clone();
            with_history!(&mut view.history, history => history.hide_from(seat));
            return Ok(view);
        }

        let moves = (0..=self.played()).map(|played| self.umpire_message(played, seat));
        let refusal =
            |&step: &Step| with_history!(&self.history, history => umpire::illegal_line(&history.rules, step));
        let mut view = self.truncated(0);
        for line in moves.chain(failed.iter().map(refusal)) {
            let (event, rest) = line.split_once(' ').unwrap_or((&line, ""));
            view.hear(seat, event, rest)?;
        }
        Ok(view)
    }

    /// Starts afresh from the FEN of a view of a secret set-up, which `set_fen` refuses for the men that it lacks.
    pub fn set_view_of_set_up(&mut self, fen: &str) -> Result<(), FenError> {
        with_history!(&mut self.history, history => history.start_from(history.rules.read_view_of_set_up(fen)?));
        Ok(())
    }

    /// What the mover can try, to judge by its own men alone: the likely steps, and all others.
    pub fn tries(&self) -> umpire::Tries {
        with_history!(&self.history, history => umpire::tries(&history.rules, &history.now))
    }
}

impl<const W: usize> History<W> {
    fn last_announcement(&self) -> Announcement {
        match self.past.last() {
            Some((before, step)) => Announcement::after(&self.rules, before, *step, &self.now),
            None => Announcement::of(&self.rules, &self.now),
        }
    }

    fn umpire_message(&self, played: usize, seat: Army) -> String {
        let rules = &self.rules;
        if played == 0 {
            let briefing = Umpire::new(rules, *self.after(0)).brief(seat);
            return umpire::start_line(rules, &briefing);
        }
        let (before, step) = self.past[played - 1];
        let news = Umpire::new(rules, before).play(step, seat);
        umpire::moved_line(rules, &news)
    }

    fn hear(&mut self, seat: Army, event: &str, text: &str) -> Result<(), UmpireError> {
        let testimony = if event == "start" {
            self.testimony.insert(Testimony::start(&self.rules, seat, text)?)
        } else {
            let testimony = self.testimony.as_mut().ok_or(UmpireError::NotStarted)?;
            testimony.hear(&self.rules, event, text)?;
            testimony
        };
        self.now = *testimony.view();
        self.past.clear();
        Ok(())
    }

    /// Forgets the past, and all that `seat` cannot see of the present.
    fn hide_from(&mut self, seat: Army) {
        let sight = Sight::of(&self.rules, &self.now, seat);
        self.start_from(*sight.position());
    }
}
