//! A man in hand may be put on an empty cell.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::DROPS,
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS, DEAD_MATERIAL, KNOWN_ENDINGS),
    owns: &[Aspect::Hands],
    looks_orthodox: true,
    ..Declaration::new("drops", build)
};

struct Drops;

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    spec.explain(
        "Instead of moving, a player may put a man from the hand on any empty cell, even to check, mate or block. A \
         pawn may not go on either back rank.",
    );
    Ok(Arc::new(Drops))
}

impl<const W: usize> Rule<W> for Drops {
    fn drops(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, cells: Cells<W>, sink: &mut dyn Sink<W>) {
        let seat = pos.turn.seat;
        for (kind, _) in pos.held(seat).filter(|&(kind, _)| scope.droppable.contains(kind)) {
            sink.spread(Step::drop(kind, 0), cells & rules.habitat(Man::new(seat, kind)));
        }
    }
}
