//! A player who cannot move is out, and an opponent takes over the men.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, NARROW, HAND_OVER),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Seats, Aspect::NoMove],
    needs: &[Aspect::Check],
    allows_many_armies: true,
    house_rules: &[
        "The men of a player who is out go to the opponent who attacks the king or, if several or none do, to the one \
         who made the last move.",
    ],
    ..Declaration::new("takeover", build)
};

struct Takeover;

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if !spec.board.is_multiplayer() {
        return Err(settings.error("the rule takeover needs three or four armies"));
    }
    spec.explain(
        "There are no teams. A player who has no move, in check or not, is out: the king is removed, and an opponent \
         takes command of the other men. The last player left wins.",
    );
    spec.explain_detail(
        "A move must leave the mover's king unattacked by every opponent, and nobody captures a king. Men that \
         change hands keep their direction. Those still in the game share a draw.",
    );
    Ok(Arc::new(Takeover))
}

/// Who takes over the men of the seat to move, which has no move after the step by `mover`.
fn find_heir<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, mover: Army) -> Army {
    let seat = pos.turn.seat;
    let checkers = rules.checkers(pos, seat);
    if checkers.any()
        && let Some(sole_checker) = rules.survivors(pos).find(|&other| !checkers.intersects(!rules.men_of(pos, other)))
    {
        return sole_checker;
    }
    if mover != seat && !pos.seats().is_out(mover) {
        return mover;
    }
    rules.next_seat(pos)
}

impl<const W: usize> Rule<W> for Takeover {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        (rules.seat_count(pos) == 1).then(|| rules.shared(pos, "last king"))
    }

    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.targets.victims &= !pos.flagged(Flag::Royal);
    }

    fn hand_over(&self, rules: &Ruleset<W>, pos: &mut Position<W>, mover: Army) {
        while rules.seat_count(pos) > 1 && !rules.can_move(pos) {
            let seat = pos.turn.seat;
            let heir = find_heir(rules, pos, mover);
            if let Some(king) = pos.royal(seat) {
                pos.remove(rules.move_classes(), king);
            }
            pos.change_seats(|seats| seats.bequeath(seat, heir));
            rules.forget_lost_rights(pos);
            rules.end_turn(pos);
            pos.halfmove_clock = 0;
        }
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "no move may capture a king".into()
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} is the last player left", end.winner()))
    }
}
