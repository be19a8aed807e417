//! The royal men may not face each other, as the generals of xiangqi may not.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    keeps: Shortcuts::TACTICS,
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("flying_general", build)
};

fn build(_: &Setting, spec: &mut Spec) -> Built {
    for piece in &mut spec.pieces {
        piece.glares = piece.royal;
    }
    spec.explain("No move may leave the two kings facing each other on an open file or rank.");
    Ok(Arc::new(NoHooks))
}
