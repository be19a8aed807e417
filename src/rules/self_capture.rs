//! A man may capture its friends too.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Victim],
    abolishes: &[Aspect::PlainMoves],
    ..Declaration::new("self_capture", build)
};

struct SelfCapture;

fn build(_: &Entry, game: &mut Blueprint) -> Built {
    game.explain("A man may capture men of its own side too, but never its own king.");
    Ok(Arc::new(SelfCapture))
}

impl<const W: usize> Rule<W> for SelfCapture {
    fn narrow(&self, game: &Game<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let king = game.king_of(pos, pos.turn.seat).map_or(Cells::NONE, Cells::one);
        let friends = pos.army(pos.turn.seat) & !king;
        // A pawn that has just made a double step is no prey, or its friends could take it en passant.
        let passers = pos.passings.as_slice().iter().map(|passing| passing.victim).collect::<Cells<W>>();
        scope.targets.prey |= friends & !passers;
        scope.doubt_to |= friends;
    }
}
