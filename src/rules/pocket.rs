//! Each side starts with men in hand.

use super::prelude::*;
use crate::words::list;

pub const RULE: Declaration = Declaration {
    settings: &["men", "lift"],
    keeps: Shortcuts::all(),
    looks_orthodox: true,
    ..Declaration::new("pocket", build)
};

struct Pocket {
    kinds: Vec<Kind>,
    /// The men are taken from the array, from the first file on, instead of being extra.
    lift: bool,
}

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    game.give_hands(settings)?;
    let men = settings.require("men")?;
    let (kinds, lift) = (game.read_kinds(men)?, settings.read_or("lift", false, Entry::switch)?);
    if let Some(&kind) = kinds.iter().find(|&&kind| game.piece(kind).royal) {
        return Err(men.error(format!("the {} is royal, so it cannot be held", game.piece(kind).name)));
    }
    let names: Vec<&str> = kinds.iter().map(|&kind| game.piece(kind).name.as_str()).collect();
    let source = if lift { "lifted from its array" } else { "besides its array" };
    game.explain(format!("Each side starts with men in hand, {source}: {}.", list(&names, "and")));
    Ok(Arc::new(Pocket { kinds, lift }))
}

impl<const W: usize> Rule<W> for Pocket {
    fn open(&self, game: &Game<W>, pos: &mut Position<W>) {
        for (army, &kind) in game.spec.board.armies().flat_map(|army| self.kinds.iter().map(move |kind| (army, kind))) {
            if self.lift {
                let men = pos.of_kind(game.roster(), kind, pos.army(army));
                let Some(cell) = men.iter().min_by_key(|&cell| game.spec.board.point(cell)[0]) else { continue };
                pos.remove(game.roster(), cell);
            }
            pos.add_to_hand(army, kind, 1);
        }
    }
}
