//! What a person who cannot see the other side means by a text. Nothing but that person's own men decides it.

use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::words::quoted;

pub fn attempt(view: &Game, text: &str) -> Result<Step, String> {
    let [likely, others] = view.tries();
    let by_own_men = view.read_step(text);
    let wanted = by_own_men
        .as_ref()
        .map_or(text.replace(['x', '=', '+', '#', '-'], "").to_lowercase(), |&step| view.step_text(step));
    if let Some(&step) = likely.iter().chain(&others).find(|&&step| view.step_text(step) == wanted) {
        return Ok(step);
    }
    // A pawn's capture, such as exd5, has no victim in the view.
    let (men, spec) = (view.men(), view.variant.spec());
    let is_capture = |step: &&Step| {
        let (file, cells) = wanted.split_at_checked(1).unwrap_or_default();
        let (from, full) = (spec.board.name(step.from()), view.step_text(**step));
        let is_pawn = men.iter().any(|&(cell, man)| cell == step.from() && spec.piece(man.kind()).pawn);
        step.is_move()
            && is_pawn
            && text.starts_with(char::is_lowercase)
            && from.starts_with(file)
            && full[from.len()..] == *cells
    };
    let reason = by_own_men.err().map(|error| error.reason).unwrap_or_default();
    likely.iter().find(is_capture).copied().ok_or_else(|| format!("{} is no try: {reason}", quoted(text)))
}
