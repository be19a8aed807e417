//! Games with hidden men: a seat's own view, its tries, and the umpire's news.

use super::{Error, Game, Variant};
use hensoku_core::board::Army;
use hensoku_core::game::{History, with_history};
use hensoku_core::position::Step;
use hensoku_core::umpire::{Announcement, Capture, Tries};
use hensoku_core::words::split_word;
use hensoku_play::sitting::{Sitting, SittingError};
use serde::{Deserialize, Serialize};

/// What the umpire has said after a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct News {
    /// The seat that made the step.
    pub seat: String,
    /// The step. A view has only its own seat's.
    pub step: Option<String>,
    /// The umpire's words, such as `pawn taken on d5, 1 pawn try`.
    pub text: String,
    /// Where a man was taken, if that is told.
    pub capture: Option<String>,
    /// Whether the step gives check.
    pub is_check: bool,
    /// How many captures the other side's pawns now have, if that is told.
    pub pawn_tries: u8,
}

/// All that a view is made from.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Knowledge {
    seat: u8,
    /// The FEN of the seat's men in a secret set-up.
    set_up: Option<String>,
    /// The umpire's, as the extended protocol has them.
    messages: Vec<String>,
    news: Vec<News>,
    pub is_check: bool,
}

impl Knowledge {
    pub fn seat(&self) -> Army {
        Army(self.seat)
    }
}

impl Game {
    /// The game as a seat knows it. A `Game` is otherwise the umpire's, and shows everything.
    ///
    /// While men are hidden, the view holds only the seat's own men and the news. It can be read, drawn, saved and
    /// searched, but not played in. If nothing is hidden or the game is over, it is a copy. It never has the seed.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("kriegspiel")?;
    /// game.play("e4 d5")?;
    /// let view = game.view("White")?;
    /// assert_eq!(view.men().len(), 16);
    /// assert_eq!(view.news()[1].text, "1 pawn try");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn view(&self, seat: &str) -> Result<Self, Error> {
        let seat = self.variant.seat_named(seat)?;
        if self.knowledge.as_ref().is_some_and(|knowledge| knowledge.seat() != seat) {
            return Err(Error::new("a view has only its own seat's knowledge"));
        }
        if self.knowledge.is_some() || !self.game.has_secrets() || self.ending().is_some() {
            return Ok(Self { seed: None, ..self.clone() });
        }

        let refused = if seat == self.game.seat_to_act() { self.refused.clone() } else { Vec::new() };
        Self::from_knowledge(&self.variant, self.knowledge_of(seat)?, refused)
    }

    fn knowledge_of(&self, seat: Army) -> Result<Knowledge, Error> {
        if !self.variant.has_umpire() {
            let set_up = Some(self.game.view_for(seat, &[]).map_err(Error::new)?.fen());
            return Ok(Knowledge { seat: seat.0, set_up, messages: Vec::new(), news: Vec::new(), is_check: false });
        }

        let own_name = self.variant.seat_name(seat);
        let mut news = self.news();
        for item in news.iter_mut().filter(|item| item.seat != own_name) {
            item.step = None;
        }
        let messages = (0..=self.game.played()).map(|played| self.game.umpire_message(played, seat)).collect();
        let is_check =
            with_history!(self.game.history(), history => Announcement::of(&history.rules, &history.now).checks != 0);
        Ok(Knowledge { seat: seat.0, set_up: None, messages, news, is_check })
    }

    pub(super) fn from_knowledge(variant: &Variant, knowledge: Knowledge, refused: Vec<String>) -> Result<Self, Error> {
        let seat = knowledge.seat();
        if !variant.has_secrets() || !variant.spec().board.armies().any(|army| army == seat) {
            return Err(Error(format!("{} has no such view", variant.name())));
        }

        let mut game = variant.start().clone();
        for message in &knowledge.messages {
            let (event, text) = split_word(message);
            game.hear(seat, &event, text).map_err(Error::new)?;
        }
        for step in &refused {
            game.hear(seat, "illegal", &format!("step={step}")).map_err(Error::new)?;
        }
        if let Some(fen) = &knowledge.set_up {
            game.set_view_of_set_up(fen).map_err(Error::new)?;
        }
        Ok(Self { refused, knowledge: Some(knowledge), ..Self::from_history(variant, game) })
    }

    /// What the umpire has said after each step. A game without an umpire has no news.
    pub fn news(&self) -> Vec<News> {
        if let Some(knowledge) = &self.knowledge {
            return knowledge.news.clone();
        }
        if !self.variant.has_umpire() {
            return Vec::new();
        }
        with_history!(self.game.history(), history => {
            (0..history.past.len()).map(|index| self.news_of_step(history, index)).collect()
        })
    }

    fn news_of_step<const W: usize>(&self, history: &History<W>, index: usize) -> News {
        let (before, step) = &history.past[index];
        let announcement = Announcement::after(&history.rules, before, *step, history.after(index + 1));
        News {
            seat: self.variant.seat_name(before.turn.to_act()),
            step: Some(self.game.step_text(*step)),
            text: announcement.in_words(&history.rules),
            capture: match announcement.capture {
                Capture::On { cell, .. } => Some(self.cell_name(cell)),
                _ => None,
            },
            is_check: announcement.checks != 0,
            pawn_tries: announcement.pawn_tries,
        }
    }

    /// Puts a step to the umpire, who plays it if it is legal, and says no more than whether it was. An error means
    /// that the seat's own men rule it out. Without an umpire, this is [`play`](Self::play).
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("kriegspiel")?;
    /// game.play("e4 e5")?;
    /// assert!(!game.try_step("e4e5")?);
    /// assert_eq!(game.view("White")?.refused(), ["e4e5"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn try_step(&mut self, step: &str) -> Result<bool, Error> {
        self.ensure_whole("be played in")?;
        if !self.variant.has_umpire() {
            return self.play(step).map(|()| true);
        }

        self.game.ensure_room().map_err(Error::new)?;
        let mut sitting = Sitting::new(self.game.clone(), vec![self.game.seat_to_act()]);
        match sitting.submit(step.trim()) {
            Ok(()) => {
                self.game = sitting.truth().clone();
                self.note_change();
                Ok(true)
            }
            Err(SittingError::FailedTry { step }) => {
                if !self.refused.contains(&step) {
                    self.refused.push(step);
                }
                Ok(false)
            }
            Err(error) => Err(Error::new(error)),
        }
    }

    /// The tries that the umpire has refused since the last step. A view has only its own seat's.
    pub fn refused(&self) -> &[String] {
        &self.refused
    }

    /// What the seat of a view can try. The unlikely tries come up only when all others have been refused.
    pub(super) fn tries_of(&self, seat: Army) -> Vec<Step> {
        if seat != self.game.seat_to_act() {
            return Vec::new();
        }
        if !self.game.is_blind() {
            return self.game.steps();
        }

        let Tries { mut likely, mut unlikely } = self.game.tries();
        let is_untried = |&step: &Step| !self.refused.contains(&self.game.step_text(step));
        likely.retain(is_untried);
        if !likely.is_empty() {
            return likely;
        }
        unlikely.retain(is_untried);
        unlikely
    }

    /// Refuses what only the umpire's game can do.
    pub(super) fn ensure_whole(&self, deed: &str) -> Result<(), Error> {
        if self.knowledge.is_some() {
            return Err(Error(format!("a view lacks the hidden men, so only the game that it came from can {deed}")));
        }
        Ok(())
    }
}
