//! A pawn promotes as a move of its own, where it stands or a step away, as in sittuyin.

use super::prelude::*;
use crate::piece::Promotion;
use std::mem::take;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, MOVES, VETO),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS, DEAD_MATERIAL),
    abolishes: &[Aspect::PlainMoves],
    ..Declaration::new("late_promotion", build)
};

struct LatePromotion {
    pawns: Kinds,
    /// Where each army's pawns have to stand to promote.
    zones: PerArmy<Region>,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let mut pawns = Kinds::NONE;
    let mut zones = PerArmy::<Region>::default();
    for (kind, piece) in (0..).zip(&mut spec.pieces) {
        if !piece.pawn || piece.promotion.kinds == Kinds::NONE {
            continue;
        }
        // With its zones gone, the pawn does not promote by its usual moves.
        let usual = take(&mut piece.promotion);
        for army in spec.board.armies() {
            zones[army] |= usual.compulsory[army] | usual.optional[army] | usual.origins(army);
        }
        piece.promotion = Promotion { kinds: usual.kinds, barred: usual.barred, ..Promotion::default() };
        pawns = pawns.with(kind);
    }
    if pawns == Kinds::NONE {
        return Err(settings.error("the rule late_promotion needs a pawn that promotes"));
    }

    let zone = spec.board.zone_in_words(zones);
    spec.explain("A pawn does not promote as it arrives, but later, as a move of its own.");
    for kind in pawns {
        spec.explain_piece(kind, format!(
        "It does so where it stands, or by one move of the new piece to an empty cell. It must stand on {zone}, or \
         be its side's last pawn. The new piece may not attack an enemy man, and the move may not uncover a check."
    ));
    }
    spec.explain_notation("A promotion is d5d5f where the pawn stands, and d5e6f with a move.");
    Ok(Arc::new(LatePromotion { pawns, zones }))
}

impl LatePromotion {
    /// Those of `movers` that may promote.
    fn promoters<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, movers: Cells<W>) -> Cells<W> {
        let seat = pos.turn.seat;
        let pawns = rules.of_kinds(pos, self.pawns, pos.army(seat));
        let zone = if pawns.count() == 1 { Cells::ALL } else { self.zones[seat].resized() };
        pawns & movers & zone
    }
}

impl<const W: usize> Rule<W> for LatePromotion {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_from |= self.promoters(rules, pos, scope.movers);
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for from in self.promoters(rules, pos, scope.movers) {
            let pawn = pos.at(from);
            let mut choices = Choices { kinds: rules.tables.move_table(pawn).promotes_to, may_stay: false };
            rules.edit_promotions(pos, Step::plain(from, from), &mut choices);

            for kind in choices.kinds {
                let moves = rules.tables.reach(Man::new(pawn.army(), kind), from, pos.occupied()).moves;
                for to in (moves & scope.targets.promoting) | Cells::one(from).when(scope.quiets) {
                    put(Step::plain(from, to).with_kind(kind));
                }
            }
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, after: &Position<W>) -> bool {
        if !step.is_move() || step.kind().is_none() || !self.pawns.contains(before.at(step.from()).kind()) {
            return false;
        }
        let opponent = before.turn.seat.opponent();
        // Another rule may have taken the new piece away.
        let attacks =
            after.men().contains(step.to()) && rules.reach(after, step.to()).attacks.intersects(after.army(opponent));
        attacks || rules.in_check(after, opponent)
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "a promotion may not attack an enemy man, or uncover a check".into()
    }
}
