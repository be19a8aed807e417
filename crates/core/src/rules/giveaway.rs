//! The king is an ordinary man, and a player with no move wins.

use super::prelude::*;
use std::cmp::Ordering;

pub const RULE: Declaration = Declaration {
    settings: &["castling", "promote_to_king", "stalemate"],
    hooks: all_of!(Hooks: VERDICT, CANNOT_WIN),
    keeps: all_of!(Shortcuts: FUTILITY, LATE_PRUNING, IRREVERSIBLE, KNOWN_ENDINGS),
    owns: &[Aspect::NoMove, Aspect::LastMan],
    abolishes: &[Aspect::Check, Aspect::Royalty],
    ..Declaration::new("giveaway", build)
};

struct Giveaway {
    /// Stalemate is won by the side with fewer men, and not by the side that cannot move.
    fewer_men_win: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kings = spec.dethrone();
    if settings.read_or("promote_to_king", true, Setting::switch)? {
        spec.allow_promotion_to(kings);
    }
    if !settings.read_or("castling", true, Setting::switch)? {
        spec.castling = None;
    }
    let fewer_men_win =
        settings.read_or("stalemate", false, |setting| setting.choice(&[("wins", false), ("fewer", true)]))?;

    spec.profile.material = -10;
    spec.profile.promotion = 0;
    if fewer_men_win {
        spec.explain(
            "There is no check, and the king is captured like any other man. A player who loses every man wins. When a \
         player cannot move, the side with fewer men wins, and equal numbers draw.",
        );
    } else {
        spec.explain(
            "There is no check, and the king is captured like any other man. A player wins by losing every man, or by \
         having no move.",
        );
    }
    Ok(Arc::new(Giveaway { fewer_men_win }))
}

impl<const W: usize> Rule<W> for Giveaway {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| rules.has_only(pos, seat, Cells::NONE), "no men left")
    }

    fn cannot_win(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        let Some([own, other]) = rules.census(pos, seat) else { return false };
        if own.has_only_bishops() && other.has_only_bishops() {
            // A bishop on the colour that the opponent lacks is never taken.
            return other.bishop_colour().is_some_and(|colour| own.bishops_on[1 - colour] > 0);
        }
        if pos.occupied().count() != 2 || own.knights != 1 || other.knights != 1 {
            return false;
        }

        // A knight changes colour at each move, so only one of the two can ever take the other.
        let share_a_colour = pos.occupied().select(|cell| rules.spec.board.colour(cell) == 0).count() != 1;
        let captor = if share_a_colour { pos.turn.seat.opponent() } else { pos.turn.seat };
        seat == captor
    }

    fn stuck(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let seat = pos.turn.seat;
        if !self.fewer_men_win {
            return Some(Outcome::win(seat, "stalemate"));
        }
        Some(match rules.men_of(pos, seat).count().cmp(&rules.foes_of(pos, seat).count()) {
            Ordering::Less => Outcome::win(seat, "stalemate"),
            Ordering::Equal => Outcome::draw("stalemate"),
            Ordering::Greater => Outcome::loss(seat, "stalemate"),
        })
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        if self.verdict(end.rules, end.pos).is_some() {
            return Some(format!("{} has no men left", end.winner()));
        }
        self.fewer_men_win.then(|| end.head_count("fewer"))
    }
}
