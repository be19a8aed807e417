//! Listing, writing, playing and taking back steps.

use super::threads::{Stop, on_pool};
use super::{Error, Game, within};
use hensoku_core::position::{self, Tag};
use hensoku_engine::perft;
use hensoku_play::gesture::trail_names;
use serde::Serialize;

const MAX_PERFT_DEPTH: u32 = 64;

/// A step in its parts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// In coordinates, such as `e7e8q`.
    pub text: String,
    /// Such as `e8=Q+`. A view has coordinates here too, since SAN depends on the hidden men.
    pub san: String,
    /// The cells that it passes: two for a move, one for a drop, and none for a roll or an answer.
    pub cells: Vec<String>,
    /// The symbol of the piece that it drops, or promotes to.
    pub piece: Option<String>,
}

impl Game {
    /// The legal steps in coordinates, in no set order. In a [view](Self::view) they are what the seat can try.
    pub fn steps(&self) -> Vec<String> {
        self.choices().into_iter().map(|step| self.game.step_text(step)).collect()
    }

    /// The same steps in the same order, in their parts.
    ///
    /// ```
    /// # use hensoku::*;
    /// let steps = Game::new("chess")?.step_details();
    /// assert!(steps.iter().any(|step| step.san == "Nf3" && step.cells == ["g1", "f3"]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn step_details(&self) -> Vec<Step> {
        self.choices().into_iter().map(|step| self.describe(step)).collect()
    }

    fn choices(&self) -> Vec<position::Step> {
        match &self.knowledge {
            Some(knowledge) => self.tries_of(knowledge.seat()),
            None => self.game.steps(),
        }
    }

    fn describe(&self, step: position::Step) -> Step {
        let spec = self.variant.spec();
        let text = self.game.step_text(step);
        let san = if self.knowledge.is_some() { text.clone() } else { self.game.san(step).to_string() };
        let names_piece = step.is_move() || step.tag() == Tag::Drop;
        let kind = if names_piece { step.kind() } else { None };
        Step { text, san, cells: trail_names(spec, step), piece: kind.map(|kind| spec.piece(kind).symbol.clone()) }
    }

    /// Plays steps that are separated by spaces or commas, as coordinates or in SAN. After an error the game is as it
    /// was.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("chess")?;
    /// game.play("f2f3 e7e5")?;
    /// game.play("g4 Qh4#")?;
    /// assert_eq!(game.result().as_deref(), Some("0-1 {checkmate}"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn play(&mut self, steps: &str) -> Result<(), Error> {
        self.ensure_whole("be played in")?;
        let played = self.game.played();
        self.game.play_text(steps).map_err(Error::new)?;
        if self.game.played() != played {
            self.note_change();
        }
        Ok(())
    }

    /// Takes back the last step, if there is one, and returns it.
    ///
    /// ```
    /// # use hensoku::*;
    /// let mut game = Game::new("chess")?;
    /// game.play("e4 e5")?;
    /// assert_eq!(game.undo().as_deref(), Some("e7e5"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn undo(&mut self) -> Option<String> {
        self.take_back_to(self.game.played().checked_sub(1)?)
    }

    /// The same for the last turn with its roll, or for as much of the present one as has been played.
    pub fn undo_turn(&mut self) -> Option<String> {
        self.take_back_to(self.game.start_of_last_turn())
    }

    fn take_back_to(&mut self, played: usize) -> Option<String> {
        let steps = self.game.steps_in(played..self.game.played());
        if steps.is_empty() {
            return None;
        }
        self.game.go_back_to(played);
        self.note_change();
        Some(self.game.turn_text(&steps))
    }

    /// Forgets what held only for the last position.
    pub(super) fn note_change(&mut self) {
        self.refused.clear();
        self.record.cut_to(self.game.played());
    }

    /// Steps from this position in SAN, without playing them.
    ///
    /// ```
    /// # use hensoku::*;
    /// assert_eq!(Game::new("doublemove")?.san("e2e4 g1f3 e7e5")?, "e4,Nf3 e5");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn san(&self, steps: &str) -> Result<String, Error> {
        self.ensure_whole("write SAN")?;
        let mut later = self.game.clone();
        later.play_text(steps).map_err(Error::new)?;
        Ok(self.game.san_turns(&later.steps_in(self.game.played()..later.played())).join(" "))
    }

    /// The steps that have been played, in coordinates.
    pub fn history(&self) -> Vec<String> {
        self.game.steps_in(0..self.game.played()).into_iter().map(|step| self.game.step_text(step)).collect()
    }

    /// The same in SAN.
    pub fn san_history(&self) -> Vec<String> {
        let mut replay = self.game.truncated(0);
        let mut texts = Vec::new();
        for step in self.game.steps_in(0..self.game.played()) {
            // Only a PGN has null moves.
            let is_null_move = step == position::Step::NONE;
            texts.push(if is_null_move { replay.step_text(step) } else { replay.san(step).to_string() });
            replay.play(&[step]);
        }
        texts
    }

    /// The number of ways to play `depth` steps, counted on the current rayon pool.
    pub fn perft(&self, depth: u32) -> u64 {
        perft::perft(&self.game, depth)
    }

    /// The same on all cores, or `None` if it is stopped first.
    pub fn perft_until(&self, depth: u32, stop: &Stop) -> Result<Option<u64>, Error> {
        self.ensure_whole("count steps")?;
        if within("depth", depth, 0..=MAX_PERFT_DEPTH)? == 0 {
            return Ok(Some(1));
        }
        let counts = on_pool(None, || perft::divide_until(&self.game, depth, stop.flag()))?;
        Ok(counts.map(|counts| counts.iter().map(|(_, leaves)| leaves).sum()))
    }
}
