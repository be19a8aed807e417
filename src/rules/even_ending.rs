//! Small, equal armies draw sooner.

use super::prelude::*;

pub const RULE: Declaration =
    Declaration { settings: &["men", "steps"], keeps: Shortcuts::all(), ..Declaration::new("even_ending", build) };

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    let (men, steps) = (settings.require("men")?.number(1..=128)?, settings.require("steps")?.number(1..=10_000)?);
    game.even_ending = Some((men as u32, steps as u16));
    game.explain(format!(
        "If both sides have {men} men or fewer, {steps} steps without progress draw. House: they must have the same \
         number of each kind."
    ));
    Ok(Arc::new(NoHooks))
}
