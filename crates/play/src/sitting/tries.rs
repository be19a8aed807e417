//! The tries of a person who cannot see the other side.

use super::{Sitting, SittingError};
use hensoku_core::game::{Game, with_history};
use hensoku_core::position::{Step, Tag};
use hensoku_core::ruleset::Hooks;
use hensoku_core::umpire::Tries;

impl Sitting {
    /// The illegal tries since the last move.
    pub(crate) fn failed_tries(&self) -> &[Step] {
        &self.failed_tries
    }

    /// Whether the umpire has refused a try, or one that differs only in a promotion that cannot matter.
    pub(super) fn has_failed(&self, attempt: Step) -> bool {
        let judging_hooks = Hooks::VETO | Hooks::CHECK | Hooks::CHECKERS;
        let may_promotion_matter = with_history!(self.game.history(), history => history.rules.has_hook(judging_hooks));
        let cells = |step: Step| (step.tag() == Tag::Move).then(|| [step.from(), step.to()]);
        let is_alike =
            |failed: Step| !may_promotion_matter && cells(failed).is_some() && cells(failed) == cells(attempt);
        self.failed_tries.iter().any(|&failed| failed == attempt || is_alike(failed))
    }

    /// Puts a step of the person's view to the umpire, who plays it if it is legal.
    pub(crate) fn try_step(&mut self, attempt: Step) -> Result<(), SittingError> {
        let text = self.game.step_text(attempt);
        let Ok(step) = self.game.read_step(&text) else {
            if !self.has_failed(attempt) {
                self.failed_tries.push(attempt);
            }
            return Err(SittingError::FailedTry { step: text });
        };
        self.play(&[step]);
        Ok(())
    }
}

/// The legal steps, or the likely tries if the game is a view under an umpire.
pub(crate) fn candidate_steps(view: &Game) -> Vec<Step> {
    if !view.is_blind() {
        return view.steps();
    }
    view.tries().likely
}

/// The try that a person means by a text. Nothing but that person's own men decides it.
pub(super) fn read_try(view: &Game, text: &str) -> Result<Step, SittingError> {
    let Tries { likely, unlikely } = view.tries();
    let among_own_men = view.read_step(text);
    let wanted = match among_own_men {
        Ok(step) => view.step_text(step),
        Err(_) => text.replace(['x', '=', '+', '#', '-'], "").to_lowercase(),
    };
    if let Some(&step) = likely.iter().chain(&unlikely).find(|&&step| view.step_text(step) == wanted) {
        return Ok(step);
    }

    // A pawn's capture, such as exd5, has no victim in the view.
    if text.starts_with(char::is_lowercase)
        && let Some(&step) = likely.iter().find(|&&step| is_pawn_capture(view, step, &wanted))
    {
        return Ok(step);
    }

    let reason = among_own_men.err().map(|error| error.reason).unwrap_or_default();
    Err(SittingError::ImpossibleTry { text: text.into(), reason })
}

/// Whether a step is a pawn's that SAN without its signs, such as `ed5`, stands for.
fn is_pawn_capture(view: &Game, step: Step, bare_san: &str) -> bool {
    let spec = view.variant.spec();
    let is_pawn = view.men().iter().any(|&(cell, man)| cell == step.from() && spec.piece(man.kind()).pawn);
    if !step.is_move() || !is_pawn {
        return false;
    }
    let (file, destination) = bare_san.split_at_checked(1).unwrap_or_default();
    let from = spec.board.name(step.from());
    from.starts_with(file) && view.step_text(step)[from.len()..] == *destination
}
