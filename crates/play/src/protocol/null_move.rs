//! Null moves, which a GUI sends to see what the other side threatens.

use hensoku_core::game::{Game, GameTooLong};
use hensoku_core::position::Step;

#[derive(Debug, thiserror::Error)]
pub enum NullMoveError {
    #[error("a null move cannot be made in check")]
    InCheck,
    #[error("a null move cannot be made while men are hidden or being placed")]
    HiddenOrPlacing,
    #[error("a null move cannot be made when the game is over")]
    GameOver,
    #[error(transparent)]
    TooLong(#[from] GameTooLong),
}

/// Lets the turn go by.
pub fn play(game: &mut Game) -> Result<(), NullMoveError> {
    game.ensure_room()?;
    if game.has_secrets() || game.turn().is_placing {
        return Err(NullMoveError::HiddenOrPlacing);
    }
    if game.steps().is_empty() {
        return Err(NullMoveError::GameOver);
    }
    if game.is_in_check() {
        return Err(NullMoveError::InCheck);
    }
    game.play(&[Step::NONE]);
    Ok(())
}
