//! A player who cannot move is out, and an opponent takes over the men.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, NARROW, SUCCESSION),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Seats, Aspect::NoMove],
    needs: &[Aspect::Check],
    seats_many: true,
    house: &[
        "The men go to the opponent who attacks the king or, if several or none do, to the one who made the last move.",
    ],
    ..Declaration::new("takeover", build)
};

struct Takeover;

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    if !game.board.is_crowded() {
        return Err(settings.error("the rule takeover needs three or four armies"));
    }
    game.explain(
        "A move must leave the mover's king unattacked by every opponent, and nobody captures a king. A player who has no \
         move, in check or not, is out: the king is removed, and the men pass to an opponent and keep their direction. The \
         last player left wins, and those still in the game share a draw.",
    );
    Ok(Arc::new(Takeover))
}

impl<const W: usize> Rule<W> for Takeover {
    fn verdict(&self, game: &Game<W>, pos: &Position<W>) -> Option<Outcome> {
        (game.seat_count(pos) == 1).then(|| game.shared(pos, "last king"))
    }

    fn narrow(&self, _: &Game<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.targets.prey &= !pos.flagged(Flag::Royal);
    }

    fn succeed(&self, game: &Game<W>, pos: &mut Position<W>, mover: Army) {
        while game.seat_count(pos) > 1 && !game.can_move(pos) {
            let (seat, checkers) = (pos.turn.seat, game.checkers(pos, pos.turn.seat));
            let sole_checker =
                game.survivors(pos).find(|&other| checkers.any() && !checkers.meets(!game.men_of(pos, other)));
            let heir = sole_checker
                .or(Some(mover).filter(|&mover| mover != seat && !pos.seats().is_out(mover)))
                .unwrap_or(game.next_seat(pos));
            if let Some(king) = pos.royal(seat) {
                pos.remove(game.roster(), king);
            }
            pos.change_seats(|seats| seats.bequeath(seat, heir));
            game.forget_lost_rights(pos);
            game.end_turn(pos);
            pos.idle_turns = 0;
        }
    }

    fn objection(&self, _: &Game<W>, _: &Position<W>) -> String {
        "no move may capture a king".into()
    }
}
