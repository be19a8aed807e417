//! Four players in two teams. A mated player is frozen, and a team wins by mating both opponents at once.

use super::prelude::*;
use crate::cpu::tuned;
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, NARROW, VETO, HAND_OVER),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Seats, Aspect::NoMove],
    needs: &[Aspect::Check],
    seats_many: true,
    ..Declaration::new("partners", build)
};

const SEATS: usize = 4;

struct Partners {
    winners: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if spec.board.armies().len() != SEATS {
        return Err(settings.error("the rule partners needs four armies"));
    }
    spec.has_teams = true;
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|army| spec.board.army_name(Army(army)));
    spec.explain(format!(
        "{first} and {third} are partners against {second} and {fourth}, and a result gives their share first. Nobody captures a \
         partner's man or a king. A move may not leave the mover's king attacked, nor open a new attack on the king of \
         a partner who is not frozen."
    ));
    spec.explain(
        "A player who has no move is skipped, and if in check is mated and frozen until their next turn: their men attack \
         nothing and cannot be captured, but still block. A team wins when a player is frozen whose partner is frozen \
         already, and is still attacked and without a move. Four skips in a row draw.",
    );
    Ok(Arc::new(Partners { winners: spec.reserve_slot(settings, "winners", SlotForm::Seats)? }))
}

/// The king that the seat to move may not expose.
fn ward<const W: usize>(pos: &Position<W>) -> Option<Cell> {
    let partner = pos.turn.seat.partner();
    pos.royal(partner).filter(|_| !pos.seats().frozen[partner])
}

fn is_mated<const W: usize>(rules: &Ruleset<W>, mut pos: Position<W>, seat: Army) -> bool {
    pos.turn = Turn::of(seat);
    rules.in_check(&pos, seat) && !rules.has_step(&pos)
}

impl<const W: usize> Rule<W> for Partners {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        rules.decided(pos, self.winners, ["checkmate", "stalemate"])
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.targets.victims &= !pos.flagged(Flag::Royal);
        if let Some(king) = ward(pos) {
            let threats = tuned(
                #[inline(always)]
                || rules.tables.threats(pos, king, rules.foes_of(pos, pos.turn.seat)),
            );
            scope.doubt_from |= threats.pinned & scope.movers;
            scope.doubt_to |= Cells::ALL.when(threats.uncertain);
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, _: Step, after: &Position<W>) -> bool {
        ward(before).is_some_and(|cell| {
            let attackers = |pos: &Position<W>| {
                rules
                    .attackers(pos, Probe { cell, men: rules.foes_of(pos, before.turn.seat), blockers: pos.occupied() })
            };
            let now = attackers(after);
            now.any() && now.intersects(!attackers(before))
        })
    }

    fn hand_over(&self, rules: &Ruleset<W>, pos: &mut Position<W>, _: Army) {
        if rules.is_over(pos) {
            return;
        }
        for _ in 0..SEATS {
            let seat = pos.turn.seat;
            if pos.seats().frozen[seat] {
                pos.change_seats(|seats| seats.frozen[seat] = false);
            }
            if rules.can_move(pos) {
                return;
            }
            if rules.in_check(pos, seat) {
                pos.change_seats(|seats| seats.frozen[seat] = true);
                if pos.seats().frozen[seat.partner()] && is_mated(rules, *pos, seat.partner()) {
                    return pos.set_seat_in(self.winners, rules.spec.side_of(seat).opponent(), true);
                }
            }
            rules.skip_turn(pos);
        }
        [Army::WHITE, Army::BLACK].into_iter().for_each(|side| pos.set_seat_in(self.winners, side, true));
    }

    fn objection(&self, _: &Ruleset<W>, pos: &Position<W>) -> String {
        if ward(pos).is_some() {
            "no move may capture a king, or open an attack on the partner's"
        } else {
            "no move may capture a king"
        }
        .into()
    }
}
