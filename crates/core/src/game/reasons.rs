//! What a person at a drawn board is told about the present position.

use super::{Game, with_history};
use crate::position::Step;
use crate::ruleset::{Attempt, Cost, Duty, Reason};

impl Game {
    /// Why an attempt of the seat to act neither makes a legal step nor begins one, if there is anything to say.
    pub fn why_not(&self, attempt: Attempt) -> Option<Reason> {
        with_history!(&self.history, history => history.rules.why_not(&history.now, attempt))
    }

    /// What has to be done before any man may move.
    pub fn duty(&self) -> Option<Duty> {
        with_history!(&self.history, history => history.rules.duty(&history.now))
    }

    /// What a legal step gives up: men of the mover's own, or something that it has only once.
    pub fn cost(&self, step: Step) -> Option<Cost> {
        with_history!(&self.history, history => history.rules.cost(&history.now, step))
    }
}
