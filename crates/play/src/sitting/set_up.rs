//! A person's secret set-up: by changing an array that an engine proposes, or by placing a man at a time.

use super::{Arrangement, ArrangementError, Sitting};
use hensoku_core::position::Step;
use hensoku_engine::search::Report;

impl Sitting {
    /// Whether a person has to make a secret array now.
    pub(crate) fn is_set_up_due(&self) -> bool {
        self.game.turn().is_placing && self.viewer() == Some(self.game.seat_to_act())
    }

    /// Whether a person has begun one.
    pub fn is_arranging(&self) -> bool {
        self.arrangement.is_some()
    }

    /// Whether a person waits for an array to start from, which [`Self::propose_array`] gives.
    pub fn needs_array(&self) -> bool {
        self.is_set_up_due() && !self.is_arranging()
    }

    /// Offers the person the array that a search of the true game has found.
    pub fn propose_array(&mut self, report: &Report) {
        debug_assert!(self.needs_array());
        self.arrangement = Some(Arrangement::new(report.lines[0].steps.clone()));
    }

    /// Takes the changes that a person has typed.
    pub(super) fn rearrange(&mut self, text: &str) -> Result<(), ArrangementError> {
        let mut arrangement = self.present_arrangement();
        arrangement.change(&self.game, text)?;
        self.adopt(arrangement);
        Ok(())
    }

    /// Whether [`Self::place`] would take a drop.
    pub(crate) fn can_place(&self, drop: Step) -> bool {
        self.present_arrangement().place(&self.game, drop).is_ok()
    }

    /// Adds a man to those that the person has placed. The last man ends the set-up.
    pub(crate) fn place(&mut self, drop: Step) -> Result<(), ArrangementError> {
        let mut arrangement = self.present_arrangement();
        arrangement.place(&self.game, drop)?;
        self.adopt(arrangement);
        Ok(())
    }

    fn present_arrangement(&self) -> Arrangement {
        self.arrangement.clone().unwrap_or_else(|| Arrangement::any(&self.game))
    }

    fn adopt(&mut self, arrangement: Arrangement) {
        if arrangement.is_finished() {
            self.play(arrangement.steps());
        } else {
            self.arrangement = Some(arrangement);
        }
    }
}
