//! There is no check, and the king is a man like any other.

use super::prelude::*;
use crate::ruleset::RESULTS;

pub const RULE: Declaration = Declaration {
    settings: &["promote_to_king", "stalemate"],
    keeps: Shortcuts::TACTICS,
    needs: &[Aspect::Check],
    abolishes: &[Aspect::Check],
    ..Declaration::new("commoner", build)
};

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kings = spec.dethrone();
    if settings.read_or("promote_to_king", false, Setting::switch)? {
        spec.allow_promotion_to(kings);
    }
    spec.stalemate_share = settings.read_or("stalemate", spec.stalemate_share, |result| result.choice(&RESULTS))?;
    spec.explain("There is no check, and the king is captured like any other man.");
    if spec.castling.is_some() {
        spec.explain_detail("A king may castle out of, through or into an attack.");
    }
    Ok(Arc::new(NoHooks))
}
