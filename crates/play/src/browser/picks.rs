//! Spots that a person has picked, and that match none of the scene's gestures.

use super::gestures::hand_spot;
use super::study::study_of;
use super::{ActionError, Room};
use crate::sitting::{Response, Sitting};
use hensoku_core::game::Game;
use hensoku_core::ruleset::Attempt;

impl Room {
    /// The error says why the spots make no step. Under an umpire they may still be a try, whose text is returned.
    pub(super) fn judge_picks(&self, spots: &[String], at: usize) -> Result<Option<String>, ActionError> {
        let present = self.sitting();
        if at == present.truth().played() {
            return judge(present, spots);
        }
        let earlier = present.truth().truncated(at);
        if earlier.has_secrets() {
            return Err(ActionError::Secrets);
        }
        judge(&study_of(earlier), spots)
    }
}

fn judge(sitting: &Sitting, spots: &[String]) -> Result<Option<String>, ActionError> {
    if sitting.outcome().is_some() {
        return Err(ActionError::NoStep("the game is over".into()));
    }
    if sitting.is_engine_due() {
        return Err(ActionError::EnginesTurn);
    }
    match sitting.respond_to(attempt_of(sitting.truth(), spots)?)? {
        Response::Nothing => Ok(None),
        Response::Reason(reason) => Err(ActionError::NoStep(reason)),
        Response::Try(step) => Ok(Some(sitting.truth().step_text(step))),
    }
}

/// It looks at no man, so the game may be the true one.
fn attempt_of(game: &Game, spots: &[String]) -> Result<Attempt, ActionError> {
    let spec = game.variant.spec();
    let cell = |name: &String| spec.board.cell_named(name).ok_or(ActionError::UnknownSpots);
    let (first, to) = match spots {
        [first] => (first, None),
        [first, second] => (first, Some(cell(second)?)),
        _ => return Err(ActionError::UnknownSpots),
    };

    let Some(held) = spec.men().into_iter().find(|&man| hand_spot(spec, man) == *first) else {
        let from = cell(first)?;
        return Ok(to.map_or(Attempt::Cell(from), |to| Attempt::Move { from, to }));
    };
    if held.army() != game.turn().seat {
        let owner = spec.board.army_name(held.army());
        let seat = spec.board.army_name(game.seat_to_act());
        return Err(ActionError::NoStep(format!("that hand is {owner}'s, and it is {seat}'s turn")));
    }
    let kind = held.kind();
    Ok(to.map_or(Attempt::Hand(kind), |to| Attempt::Drop { kind, to }))
}
