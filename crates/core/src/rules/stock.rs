//! Promotion only to a kind that the army has lost.

use super::prelude::*;
use crate::board::MAX_ARMIES;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::PROMOTIONS,
    keeps: Shortcuts::all(),
    allows_many_armies: true,
    ..Declaration::new("stock", build)
};

struct Stock {
    /// How many men began the game, by `Man::code`.
    at_start: Vec<u32>,
}

fn build(_: &Setting, spec: &mut Spec) -> Built {
    let mut at_start = vec![0; spec.pieces.len() * MAX_ARMIES];
    for (_, man) in &spec.array {
        at_start[man.code()] += 1;
    }
    spec.explain(
        "A man promotes only to a kind of which its army has fewer on the board than it began with. It gives check on a \
         cell where it would have to promote even with none to take, but unless it may wait there, it cannot enter.",
    );
    Ok(Arc::new(Stock { at_start }))
}

impl<const W: usize> Rule<W> for Stock {
    fn promotions(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {
        let army = pos.at(step.from()).army();
        let has_lost = |&kind: &Kind| {
            let on_board = pos.of_kind(rules.move_classes(), kind, pos.army(army)).count();
            on_board < self.at_start[Man::new(army, kind).code()]
        };
        choices.kinds = choices.kinds.filter(has_lost).collect();
    }
}
