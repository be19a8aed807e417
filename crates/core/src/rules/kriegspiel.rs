//! Each player sees only its own men, and an umpire tells what the rules allow it to know.

use super::prelude::*;
use crate::ruleset::Secrets;

pub const RULE: Declaration = Declaration {
    settings: &["umpire"],
    keeps: Shortcuts::all(),
    owns: &[Aspect::Turn, Aspect::Secrets],
    needs: &[Aspect::PlainMoves],
    ..Declaration::new("kriegspiel", build)
};

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let is_sparse =
        settings.read_or("umpire", false, |setting| setting.choice(&[("full", false), ("sparse", true)]))?;
    spec.secrets = Secrets::Men { is_sparse };
    spec.explain(
        "Each player sees only their own men, and tries moves until the umpire accepts one. An illegal try costs \
         nothing.",
    );
    spec.explain_detail("Nobody is told of the opponent's promotion.");
    if is_sparse {
        spec.explain(
            "The umpire tells both players of each illegal try, each check, and each capture by a pawn or en passant, \
             but not where.",
        );
    } else {
        spec.explain("The umpire announces captures and checks, and how many pawn captures the player to move has.");
        spec.explain_detail(
            "Both players hear the cell of each capture and whether a pawn or a piece fell, and the direction of each \
         check: rank, file, long diagonal, short diagonal or knight. Only the mover hears of an illegal try.",
        );
    }
    Ok(Arc::new(NoHooks))
}
