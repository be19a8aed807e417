//! A man may capture its friends too.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::NARROW,
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Victim, Aspect::Captive],
    abolishes: &[Aspect::PlainMoves],
    ..Declaration::new("self_capture", build)
};

struct SelfCapture;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.explain("A man may capture men of its own side too, but never its own king.");
    Ok(Arc::new(SelfCapture))
}

impl<const W: usize> Rule<W> for SelfCapture {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let king = rules.king_of(pos, pos.turn.seat).map_or(Cells::NONE, Cells::one);
        let friends = pos.army(pos.turn.seat) & !king;
        // A pawn that has just made a double step is spared, or its friends could take it en passant.
        let ep_victims: Cells<W> = pos.ep_targets.as_slice().iter().map(|ep_target| ep_target.victim).collect();
        scope.targets.victims |= friends & !ep_victims;
        scope.doubt_to |= friends;
    }
}
