//! Why a person's attempt on a drawn board is no step. While men are hidden, the reason comes from their view alone.

use super::{Sitting, SittingError};
use hensoku_core::game::Game;
use hensoku_core::position::{Step, Tag};
use hensoku_core::ruleset::Attempt;
use hensoku_core::umpire::Tries;

/// What comes of an attempt that matches none of the offered steps.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Response {
    /// The person has picked an empty cell.
    Nothing,
    Reason(String),
    /// Men that the person cannot see could make this step legal, so only the umpire can judge it.
    Try(Step),
}

impl Sitting {
    pub(crate) fn respond_to(&self, attempt: Attempt) -> Result<Response, SittingError> {
        let reason = match &self.arrangement {
            Some(arrangement) => arrangement.why_not(&self.game, attempt),
            None => {
                let view = self.view()?;
                if view.is_blind() {
                    return Ok(self.respond_blind(&view, attempt));
                }
                view.why_not(attempt).map(|reason| reason.text)
            }
        };
        Ok(reason.map_or(Response::Nothing, Response::Reason))
    }

    fn respond_blind(&self, view: &Game, attempt: Attempt) -> Response {
        if self.failed_tries.iter().any(|&step| is_meant(attempt, step)) {
            let what = match attempt {
                Attempt::Cell(_) | Attempt::Hand(_) => "all that this man can try",
                Attempt::Move { .. } | Attempt::Drop { .. } => "that already",
            };
            return Response::Reason(format!("the umpire has refused {what}"));
        }
        let Some(reason) = view.why_not(attempt) else { return Response::Nothing };
        if reason.holds_unseen {
            return Response::Reason(reason.text);
        }

        let Tries { unlikely, .. } = view.tries();
        let whole_step = match attempt {
            Attempt::Move { from, to } => Some(Step::plain(from, to)),
            Attempt::Drop { kind, to } => Some(Step::drop(kind, to)),
            Attempt::Cell(_) | Attempt::Hand(_) => None,
        };
        match whole_step.filter(|step| unlikely.contains(step)) {
            Some(step) => Response::Try(step),
            None => Response::Reason(format!("as far as you can see, {}", reason.text)),
        }
    }
}

/// Whether an attempt makes a step, or begins it.
fn is_meant(attempt: Attempt, step: Step) -> bool {
    let drops = |kind| step.tag() == Tag::Drop && step.kind() == Some(kind);
    match attempt {
        Attempt::Cell(from) => step.is_move() && step.from() == from,
        Attempt::Move { from, to } => step.is_move() && step.from() == from && step.to() == to,
        Attempt::Hand(kind) => drops(kind),
        Attempt::Drop { kind, to } => drops(kind) && step.to() == to,
    }
}
