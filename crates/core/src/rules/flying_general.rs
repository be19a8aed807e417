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
    spec.explain(format!(
        "No move may leave the two {}s facing each other on a file or rank with no man between them.",
        spec.king_name()
    ));
    Ok(Arc::new(NoHooks))
}
