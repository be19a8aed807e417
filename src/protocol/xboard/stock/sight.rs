//! What the screen should show of a game.

use super::layout::Layout;
use super::screen::Screen;
use crate::board::Army;
use crate::game::Secrets;
use crate::position::Step;
use crate::record::Record;

/// The steps that accept and that refuse a proposed move, if an answer is due.
pub fn answers(record: &Record) -> Option<[Step; 2]> {
    let refusal = record.variant.spec().profile.refusal.filter(|_| record.seat_to_act() != record.turn().seat)?;
    Some([record.steps().into_iter().find(|&step| step != refusal)?, refusal])
}

/// All the men. A proposed move is shown as made.
pub fn open_screen(layout: &Layout, record: &Record) -> Screen {
    let men = answers(record).map_or_else(
        || record.men(),
        |[acceptance, _]| {
            let mut accepted = record.clone();
            accepted.play(&[acceptance]);
            accepted.men()
        },
    );
    layout.screen(record.variant.spec(), &men, record.side_to_act())
}

/// What one side may see while the game has secrets. Before a secret set-up, the enemy's fixed men are no secret.
pub fn private_screen(layout: &Layout, record: &Record, side: Army) -> Screen {
    let spec = record.variant.spec();
    let mut men = record.men();
    men.retain(|(_, man)| man.army() == side);
    if spec.secrets == Secrets::Array {
        men.extend(record.as_after(0).men().into_iter().filter(|(_, man)| man.army() != side));
    }
    layout.screen(spec, &men, record.side_to_act())
}
