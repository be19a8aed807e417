//! Judging an answer that comes as text, and the umpire's part in that.

use super::{IllegalMove, SeatError};
use hensoku_core::game::Game;
use hensoku_core::ruleset::Secrets;

/// A try that the umpire has turned down.
#[derive(PartialEq)]
pub struct FailedTry {
    /// How many steps had been played.
    pub played: usize,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Judge {
    failed_tries: Vec<FailedTry>,
}

impl Judge {
    pub fn failed_tries(&self) -> &[FailedTry] {
        &self.failed_tries
    }

    /// Plays an answer, and says whether it has ended the turn. After an error the game is as it was.
    pub fn play(&mut self, game: &mut Game, text: &str, may_be_partial: bool) -> Result<bool, SeatError> {
        let played = game.played();
        self.play_steps(game, text, may_be_partial).map_err(|reason| {
            game.go_back_to(played);
            SeatError::IllegalMove { text: text.into(), reason }
        })
    }

    fn play_steps(&mut self, game: &mut Game, text: &str, may_be_partial: bool) -> Result<bool, IllegalMove> {
        let mover = game.seat_to_act();
        let first_step = game.played();
        let secrets = game.variant.spec().secrets;
        let has_umpire = matches!(secrets, Secrets::Men { .. });
        let began_in_set_up = secrets == Secrets::Array && game.turn().is_placing;

        for word in text.split(',') {
            // The first move must wait until the mover has been shown the other array.
            let has_ended_set_up = began_in_set_up && !game.turn().is_placing;
            if game.turn().actor != Some(mover) || has_ended_set_up {
                return Err(IllegalMove::TooManySteps);
            }
            match game.read_step(word) {
                Ok(step) => game.play(&[step]),
                Err(_) if has_umpire && game.played() == first_step => {
                    self.turn_down(game, text)?;
                    return Ok(false);
                }
                Err(error) => return Err(IllegalMove::Step(error)),
            }
        }

        let ends_turn = game.begins_turn(game.played()) || game.outcome().is_some();
        if !ends_turn && !may_be_partial {
            return Err(IllegalMove::TooFewSteps);
        }
        Ok(ends_turn)
    }

    /// An illegal try costs nothing, if the mover could not know that it is illegal.
    fn turn_down(&mut self, game: &Game, text: &str) -> Result<(), IllegalMove> {
        let tries = game.tries();
        let mut possible = tries.likely.into_iter().chain(tries.unlikely).map(|step| game.step_text(step));
        let text = possible.find(|known| known.eq_ignore_ascii_case(text)).ok_or(IllegalMove::ImpossibleTry)?;
        let failed = FailedTry { played: game.played(), text };
        if self.failed_tries.contains(&failed) {
            return Err(IllegalMove::RepeatedTry);
        }
        self.failed_tries.push(failed);
        Ok(())
    }
}
