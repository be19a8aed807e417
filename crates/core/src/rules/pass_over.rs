//! Men pass over others, and remove the friends that they pass.

use super::prelude::*;
use crate::ruleset::View;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VIEWS, SWEEP),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Attacks, Aspect::Captor],
    abolishes: &[Aspect::PlainMoves],
    house_rules: &["No man passes over its own king."],
    ..Declaration::new("pass_over", build)
};

struct PassOver {
    /// The kinds that stand in their own side's way.
    kings: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.sweepers = Kinds::ALL;
    if spec.pieces.iter().flat_map(|piece| &piece.motions).any(|motion| motion.tracer.is_some()) {
        return Err(settings.error("the rule pass_over needs straight lines"));
    }
    spec.profile.crowding = 45;
    spec.explain(
        "Rooks, bishops and queens pass over any men, so a check along a line cannot be blocked. Enemy men that are \
         passed over stay, but the mover's own are removed.",
    );
    spec.explain_detail(
        "A pawn's double step passes over a man too. A knight's leap removes nothing. En passant needs the crossed \
         cell empty once the double step is over.",
    );
    let kings = spec.kinds().filter(|&kind| spec.piece(kind).royal).collect();
    Ok(Arc::new(PassOver { kings }))
}

impl<const W: usize> Rule<W> for PassOver {
    fn views(&self, rules: &Ruleset<W>, pos: &Position<W>) -> [View<W>; 2] {
        // Where a later rule abolishes check, the kings are known only by their kind.
        let has_check = rules.spec.profile.vital == Kinds::NONE;
        let kings = if has_check { pos.flagged(Flag::Royal) } else { rules.of_kinds(pos, self.kings, pos.men()) };
        let view = |army: Army| View { men: pos.army(army), solid: kings & pos.army(army), ..View::PLAIN };
        [view(Army::WHITE), view(Army::BLACK)]
    }

    fn swept(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Cells<W> {
        if !matches!(step.tag(), Tag::Move | Tag::DoubleStep) {
            return Cells::NONE;
        }
        let passed = rules.tables.sliders.between(step.from(), step.to());
        passed & pos.army(pos.turn.seat) & !pos.flagged(Flag::Royal)
    }
}
