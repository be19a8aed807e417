//! There is no check, and capturing the king wins.

use super::prelude::*;
use crate::ruleset::WHOLE;
use crate::words::list;

pub const RULE: Declaration = Declaration {
    settings: &["bare"],
    hooks: all_of!(Hooks: VERDICT, PROMOTIONS, EFFECT),
    keeps: Shortcuts::TACTICS,
    needs: &[Aspect::Check],
    abolishes: &[Aspect::Check, Aspect::Royalty],
    house_rules: &["A player with no move at all draws, and castling, where there is any, ignores attacks."],
    ..Declaration::new("regicide", build)
};

const BARE_KING: &str = "bare king";

struct Regicide {
    /// Whether each army starts with a king.
    has_king: [bool; 2],
    /// Capturing all the other men wins too.
    bare_loses: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let bare_loses = settings.read_or("bare", false, Setting::switch)?;
    let has_king = [Army::WHITE, Army::BLACK].map(|army| spec.starts_with_royal(army));
    spec.profile.vital = spec.dethrone();

    let king = list(&spec.names_of(spec.profile.vital), "or");
    let bare = if bare_loses { " So does capturing all the other men." } else { "" };
    let promotes = spec.pieces.iter().any(|piece| piece.promotion.kinds != Kinds::NONE);

    spec.explain(format!("There is no check, and capturing the {king} wins at once.{bare}"));
    if promotes {
        spec.explain_detail(format!("A pawn that captures the {king} does not promote."));
    }
    if spec.royals_can_fall {
        spec.explain_detail(format!("A move may destroy the mover's own {king}. That loses, or draws if both go."));
    }
    Ok(Arc::new(Regicide { has_king, bare_loses }))
}

impl<const W: usize> Rule<W> for Regicide {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let has_lost = |seat: Army| self.has_king[seat.index()] && rules.king_of(pos, seat).is_none();
        let is_bare = |seat: Army| self.bare_loses && rules.men_of(pos, seat).count() == 1;
        Outcome::first_to(|seat| has_lost(seat.opponent()), "king captured")
            .or_else(|| Outcome::first_to(|seat| is_bare(seat.opponent()), BARE_KING))
    }

    fn promotions(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {
        if rules.victim(pos, step).is_some_and(|victim| rules.spec.profile.vital.contains(victim.kind())) {
            *choices = Choices::STAY;
        }
    }

    /// No other rule may bring a captured king back.
    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let Some((victim, _)) = made.victim else { return };
        if rules.spec.profile.vital.contains(victim.kind()) {
            for cell in pos.of_kind(rules.move_classes(), victim.kind(), pos.army(victim.army())) {
                pos.remove(rules.move_classes(), cell);
            }
        }
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        let End { rules, pos, outcome } = *end;
        let loser = end.loser();
        let king = end.losers_king();
        // A move can destroy its own side's king.
        let is_captured = outcome.share(rules.last_mover(pos)) == WHOLE;
        Some(match (outcome.reason, is_captured) {
            (BARE_KING, _) => format!("{loser} has only the {king} left"),
            (_, true) => format!("{loser}'s {king} was captured"),
            (_, false) => format!("{loser} lost the {king}"),
        })
    }
}
