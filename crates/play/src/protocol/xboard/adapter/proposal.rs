//! A move that the other seat may refuse. XBoard shows it as made while it awaits its answer.

use hensoku_core::game::Game;
use hensoku_core::ruleset::Answers;

/// The steps that accept and that refuse a proposed move, if an answer is due.
pub fn due_answers(game: &Game) -> Option<Answers> {
    let answers = game.variant.spec().answers?;
    let is_due = game.seat_to_act() != game.turn().seat && game.steps().contains(&answers.confirm);
    is_due.then_some(answers)
}

/// The game once the proposed move is accepted, if there is one.
pub fn accepted(game: &Game) -> Option<Game> {
    let answers = due_answers(game)?;
    let mut later = game.clone();
    later.play(&[answers.confirm]);
    Some(later)
}
