//! A person's secret set-up: by changing an array that an engine proposes, or by placing a man at a time.

use super::{Arrangement, ArrangementError, Sitting};
use hensoku_core::board::Army;
use hensoku_core::position::Step;
use hensoku_core::ruleset::Secrets;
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

    /// Offers the person the array that they have taken back, or else the one that a search of the true game has found.
    pub fn propose_array(&mut self, report: &Report) {
        debug_assert!(self.needs_array());
        let turn = self.game.turn();
        let fits = |(seat, steps): &&(Army, Vec<Step>)| *seat == turn.seat && steps.len() == usize::from(turn.left());
        let steps = self.former_arrays.iter().find(fits).map_or(&report.lines[0].steps, |(_, steps)| steps);
        self.arrangement = Some(Arrangement::new(steps.clone()));
    }

    /// The secret arrays that people have made since so many steps had been played.
    pub(super) fn arrays_since(&self, played: usize) -> Vec<(Army, Vec<Step>)> {
        if self.game.variant.spec().secrets != Secrets::Array {
            return Vec::new();
        }
        let mut arrays = Vec::new();
        for steps in self.game.turns_since(played) {
            let turn = self.game.truncated(steps.start).turn();
            if !turn.is_placing {
                break;
            }
            if self.has_person_at(turn.seat) {
                arrays.push((turn.seat, self.game.steps_in(steps)));
            }
        }
        arrays
    }

    /// Whether going back to the start leaves a lone person no wiser, since the engine would make a new array.
    pub(super) fn can_set_up_afresh(&self) -> bool {
        let start = self.game.truncated(0).turn();
        let is_empty = start.is_placing && start.seat == Army::WHITE && start.made == 0;
        is_empty && self.persons.len() == 1 && self.game.variant.spec().secrets == Secrets::Array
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
