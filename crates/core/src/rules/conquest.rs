//! Whoever captures a king commands its men, and the last two players play to mate.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, NARROW, EFFECT, HAND_OVER),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Seats, Aspect::NoMove],
    needs: &[Aspect::Check],
    allows_many_armies: true,
    ..Declaration::new("conquest", build)
};

struct Conquest;

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if !spec.board.is_multiplayer() {
        return Err(settings.error("the rule conquest needs three or four armies"));
    }
    spec.profile.has_selfish_seats = true;
    spec.explain(
        "There are no teams. A player whose king is captured is out, and the captor takes command of the men. The \
         last two play to mate.",
    );
    spec.explain_detail(
        "A move must leave the mover's king unattacked by every opponent. While more than two play, one who has no \
         move is skipped, and a king can be captured even before its owner has had a turn. Men that change hands \
         keep their direction, and their stock for promotion.",
    );
    spec.explain_detail(
        "Stalemate between the last two players is a draw, and so is a round of skips. Those still in the game \
         share a draw.",
    );
    Ok(Arc::new(Conquest))
}

impl<const W: usize> Rule<W> for Conquest {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        (rules.seat_count(pos) == 1).then(|| rules.shared(pos, "king captured"))
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let kings = scope.targets.victims & pos.flagged(Flag::Royal);
        // The men that change sides no longer check or pin, so the capture of a king has to be played to be judged.
        if scope.in_check()
            || scope.threats.pinned.any()
            || scope.royal.is_some_and(|royal| rules.reach(pos, royal).attacks.intersects(kings))
        {
            scope.doubt_to |= kings;
        }
    }

    fn effect(&self, _: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if let Some((victim, _)) = made.victim
            && victim.is(Flag::Royal)
        {
            let captor = pos.turn.seat;
            pos.change_seats(|seats| seats.bequeath(victim.army(), captor));
        }
    }

    fn hand_over(&self, rules: &Ruleset<W>, pos: &mut Position<W>, _: Army) {
        if rules.seat_count(pos) <= 2 || rules.can_move(pos) {
            return;
        }

        // If nobody can move, the position stays as it is, and `stuck` judges it.
        let mut later = *pos;
        for _ in 1..rules.seat_count(pos) {
            rules.skip_turn(&mut later);
            if rules.can_move(&later) {
                *pos = later;
                return;
            }
        }
    }

    fn stuck(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        if rules.seat_count(pos) == 2 && rules.in_check(pos, pos.turn.seat) {
            let winner = rules.next_seat(pos);
            return Some(Outcome::among(rules.spec.sides(), |side| side == winner, "checkmate"));
        }
        Some(rules.shared(pos, "stalemate"))
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        match end.rules.seat_count(end.pos) {
            1 => Some(format!("{} captured the last enemy {}", end.winner(), end.losers_king())),
            2 => None,
            _ => Some("no player had a legal move".into()),
        }
    }
}
