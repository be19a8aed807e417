//! Each side starts with men in hand.

use super::prelude::*;
use crate::english::indefinite;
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

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    let men = settings.require("men")?;
    let kinds = spec.read_kinds(men)?;
    let lift = settings.read_or("lift", false, Setting::switch)?;
    if let Some(&kind) = kinds.iter().find(|&&kind| spec.piece(kind).royal) {
        return Err(men.error(format!("the {} is royal, so it cannot be held", spec.piece(kind).name)));
    }

    let names: Vec<String> = kinds.iter().map(|&kind| indefinite(&spec.piece(kind).name)).collect();
    let men = list(&names, "and");
    let source = if lift { "taken from its usual array" } else { "besides its usual array" };
    spec.explain(format!("Each side starts with {men} in hand, {source}."));
    Ok(Arc::new(Pocket { kinds, lift }))
}

impl<const W: usize> Rule<W> for Pocket {
    fn open(&self, rules: &Ruleset<W>, pos: &mut Position<W>) {
        let board = &rules.spec.board;
        for army in board.armies() {
            for &kind in &self.kinds {
                if self.lift {
                    let men = pos.of_kind(rules.move_classes(), kind, pos.army(army));
                    let Some(cell) = men.iter().min_by_key(|&cell| board.point(cell)[0]) else { continue };
                    pos.remove(rules.move_classes(), cell);
                }
                pos.add_to_hand(army, kind, 1);
            }
        }
    }
}
