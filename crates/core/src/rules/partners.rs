//! Four players in two teams. A mated player is frozen, and a team wins by mating both opponents at once.

use super::prelude::*;
use crate::cpu::tuned;
use crate::ruleset::Probe;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, NARROW, VETO, HAND_OVER),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Seats, Aspect::NoMove],
    needs: &[Aspect::Check],
    allows_many_armies: true,
    ..Declaration::new("partners", build)
};

const SEATS: usize = 4;

struct Partners {
    /// The sides that share the point, once the game is over.
    winners: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if spec.board.armies().len() != SEATS {
        return Err(settings.error("the rule partners needs four armies"));
    }
    spec.has_teams = true;
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|army| spec.board.army_name(Army(army)).to_string());
    spec.explain(format!(
        "{first} and {third} are partners against {second} and {fourth}. A team wins when both its opponents are \
         mated at the same time."
    ));
    spec.explain_detail(
        "Nobody captures a partner's man or a king. A move may not leave the mover's king attacked, nor open a new \
         attack on the king of a partner who is not frozen.",
    );
    spec.explain_notation(format!("A result gives the share of {first} and {third} first."));
    spec.explain(
        "A mated player is frozen, and plays on if the mate is lifted. Frozen men attack nothing and cannot be \
         captured, but still block.",
    );
    spec.explain_detail(
        "A player who has no move is skipped, and if in check is frozen until their next turn. The game is won when \
         a player is frozen whose partner is frozen already, and is still attacked and without a move. Four skips \
         in a row draw.",
    );
    let winners = spec.reserve_slot(settings, "winners", SlotForm::Seats)?;
    Ok(Arc::new(Partners { winners }))
}

/// The partner's king, which the seat to move may not expose unless the partner is frozen.
fn partner_king<const W: usize>(pos: &Position<W>) -> Option<Cell> {
    let partner = pos.turn.seat.partner();
    if pos.seats().frozen[partner] { None } else { pos.royal(partner) }
}

/// Whether a seat would be mated if it were to move.
fn is_mated<const W: usize>(rules: &Ruleset<W>, mut pos: Position<W>, seat: Army) -> bool {
    pos.turn = Turn::of(seat);
    rules.in_check(&pos, seat) && !rules.has_step(&pos)
}

impl<const W: usize> Rule<W> for Partners {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        rules.outcome_in_slot(pos, self.winners, ["checkmate", "stalemate"])
    }

    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.targets.victims &= !pos.flagged(Flag::Royal);
        if let Some(king) = partner_king(pos) {
            let threats = tuned(
                #[inline(always)]
                || rules.tables.threats(pos, king, rules.foes_of(pos, pos.turn.seat)),
            );
            scope.doubt_from |= threats.pinned & scope.movers;
            scope.doubt_to |= Cells::ALL.when(threats.uncertain);
        }
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, _: Step, after: &Position<W>) -> bool {
        let Some(king) = partner_king(before) else { return false };
        let attackers = |pos: &Position<W>| {
            let foes = rules.foes_of(pos, before.turn.seat);
            rules.attackers(pos, Probe { cell: king, men: foes, blockers: pos.occupied() })
        };
        let attackers_after = attackers(after);
        attackers_after.any() && attackers_after.intersects(!attackers(before))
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
                    pos.set_seat_in(self.winners, rules.spec.side_of(seat).opponent(), true);
                    return;
                }
            }
            rules.skip_turn(pos);
        }

        // A whole round of skips draws.
        pos.set_seat_in(self.winners, Army::WHITE, true);
        pos.set_seat_in(self.winners, Army::BLACK, true);
    }

    fn objection(&self, _: &Ruleset<W>, pos: &Position<W>) -> String {
        match partner_king(pos) {
            Some(_) => "no move may capture a king, or open an attack on the partner's".into(),
            None => "no move may capture a king".into(),
        }
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        if end.is_draw() {
            return Some("no player had a legal move".into());
        }
        Some(format!("{} were both checkmated", end.loser()))
    }
}
