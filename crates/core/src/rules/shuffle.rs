//! Castling from any array, as in Chess960.

use super::prelude::*;

pub const RULE: Declaration = Declaration { keeps: Shortcuts::all(), ..Declaration::new("shuffle", build) };

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let Some(castling) = &mut spec.castling else {
        return Err(settings.error("the rule shuffle needs castling"));
    };
    castling.shuffled = true;
    spec.explain(
        "The pieces of the first rank are shuffled, alike for both sides, with the king between the rooks and the bishops on different colours. Castling \
         puts king and rook on their usual cells.",
    );
    spec.explain_notation("Castling is written as the king taking the rook.");
    Ok(Arc::new(NoHooks))
}
