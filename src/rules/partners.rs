//! Four players in two teams. A mated player is frozen, and a team wins by mating both opponents at once.

use super::prelude::*;
use crate::cpu::tuned;
use crate::game::Probe;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, NARROW, VETO, SUCCESSION),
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

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    if game.board.armies().len() != SEATS {
        return Err(settings.error("the rule partners needs four armies"));
    }
    game.has_teams = true;
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|army| game.board.army_name(Army(army)));
    game.explain(format!(
        "{first} and {third} are partners against {second} and {fourth}, and a result gives their share first. Nobody captures a \
         partner's man or a king. A move may not leave the mover's king attacked, nor open a new attack on the king of \
         a partner who is not frozen."
    ));
    game.explain(
        "A player who has no move is skipped, and if in check is mated and frozen until their next turn: their men attack \
         nothing and cannot be captured, but still block. A team wins when a player is frozen whose partner is frozen \
         already, and is still attacked and without a move. Four skips in a row draw.",
    );
    Ok(Arc::new(Partners { winners: game.reserve_slot(settings, "winners", SlotForm::Seats)? }))
}

/// The king that the seat to move may not expose.
fn ward<const W: usize>(pos: &Position<W>) -> Option<Cell> {
    let partner = pos.turn.seat.partner();
    pos.royal(partner).filter(|_| !pos.seats().frozen[partner])
}

fn is_mated<const W: usize>(game: &Game<W>, mut pos: Position<W>, seat: Army) -> bool {
    pos.turn = Turn::of(seat);
    game.in_check(&pos, seat) && !game.has_step(&pos)
}

impl<const W: usize> Rule<W> for Partners {
    fn verdict(&self, game: &Game<W>, pos: &Position<W>) -> Option<Outcome> {
        game.decided(pos, self.winners, ["checkmate", "stalemate"])
    }

    fn narrow(&self, game: &Game<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.targets.prey &= !pos.flagged(Flag::Royal);
        if let Some(king) = ward(pos) {
            let threats = tuned(
                #[inline(always)]
                || game.tables.threats(pos, king, game.foes_of(pos, pos.turn.seat)),
            );
            scope.doubt_from |= threats.pinned & scope.movers;
            scope.doubt_to |= Cells::ALL.when(threats.uncertain);
        }
    }

    fn vetoes(&self, game: &Game<W>, before: &Position<W>, _: Step, after: &Position<W>) -> bool {
        ward(before).is_some_and(|cell| {
            let attackers = |pos: &Position<W>| {
                game.attackers(pos, Probe { cell, men: game.foes_of(pos, before.turn.seat), blockers: pos.occupied() })
            };
            let now = attackers(after);
            now.any() && now.meets(!attackers(before))
        })
    }

    fn succeed(&self, game: &Game<W>, pos: &mut Position<W>, _: Army) {
        if game.is_over(pos) {
            return;
        }
        for _ in 0..SEATS {
            let seat = pos.turn.seat;
            if pos.seats().frozen[seat] {
                pos.change_seats(|seats| seats.frozen[seat] = false);
            }
            if game.can_move(pos) {
                return;
            }
            if game.in_check(pos, seat) {
                pos.change_seats(|seats| seats.frozen[seat] = true);
                if pos.seats().frozen[seat.partner()] && is_mated(game, *pos, seat.partner()) {
                    return pos.set_seat_in(self.winners, game.spec.side_of(seat).opponent(), true);
                }
            }
            game.skip_turn(pos);
        }
        [Army::WHITE, Army::BLACK].into_iter().for_each(|side| pos.set_seat_in(self.winners, side, true));
    }

    fn objection(&self, _: &Game<W>, pos: &Position<W>) -> String {
        if ward(pos).is_some() {
            "no move may capture a king, or open an attack on the partner's"
        } else {
            "no move may capture a king"
        }
        .into()
    }
}
