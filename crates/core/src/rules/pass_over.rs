//! Men pass over others, and remove the friends that they pass.

use super::prelude::*;
use crate::ruleset::View;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VIEWS, SWEEP),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Attacks, Aspect::Captor],
    abolishes: &[Aspect::PlainMoves],
    house: &["No man passes over its own king."],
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
        "Rooks, bishops and queens pass over any men, and so does a pawn's double step, so a check along a line cannot \
         be blocked. Enemy men that are passed over stay, and the mover's own are removed. A knight's leap removes \
         nothing. En passant needs the crossed cell empty once the double step is over.",
    );
    Ok(Arc::new(PassOver { kings: spec.kinds().filter(|&kind| spec.piece(kind).royal).collect() }))
}

impl<const W: usize> Rule<W> for PassOver {
    fn views(&self, rules: &Ruleset<W>, pos: &Position<W>) -> [View<W>; 2] {
        let is_royal = rules.spec.profile.vital == Kinds::NONE;
        let kings = if is_royal { pos.flagged(Flag::Royal) } else { rules.of_kinds(pos, self.kings, pos.occupied()) };
        [Army::WHITE, Army::BLACK].map(|army| View {
            men: pos.army(army),
            solid: kings & pos.army(army),
            ..View::PLAIN
        })
    }

    fn swept(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Cells<W> {
        let passed = rules.tables.sliders.between(step.from(), step.to()) & pos.army(pos.turn.seat);
        (passed & !pos.flagged(Flag::Royal)).when(matches!(step.tag(), Tag::Move | Tag::DoubleStep))
    }
}
