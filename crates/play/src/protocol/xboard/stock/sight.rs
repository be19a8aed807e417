//! What the screen should show of a game.

use super::layout::Layout;
use super::screen::Screen;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::ruleset::Secrets;

/// The steps that accept and that refuse a proposed move, if an answer is due.
pub fn answers(game: &Game) -> Option<[Step; 2]> {
    let answers = game.variant.spec().answers.filter(|_| game.seat_to_act() != game.turn().seat)?;
    game.steps().contains(&answers.confirm).then_some([answers.confirm, answers.cancel])
}

/// All the men. A proposed move is shown as made.
pub fn open_screen(layout: &Layout, game: &Game) -> Screen {
    let men = answers(game).map_or_else(
        || game.men(),
        |[acceptance, _]| {
            let mut accepted = game.clone();
            accepted.play(&[acceptance]);
            accepted.men()
        },
    );
    layout.screen(game.variant.spec(), &men, game.side_to_act())
}

/// What one side may see while the game has secrets. Before a secret set-up, the enemy's fixed men are no secret.
pub fn private_screen(layout: &Layout, game: &Game, side: Army) -> Screen {
    let spec = game.variant.spec();
    let mut men = game.men();
    men.retain(|(_, man)| man.army() == side);
    if spec.secrets == Secrets::Array {
        men.extend(game.as_after(0).men().into_iter().filter(|(_, man)| man.army() != side));
    }
    layout.screen(spec, &men, game.side_to_act())
}
