//! Taking all of the opponent's men but the king wins.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, EVAL_TERM),
    keeps: Shortcuts::TACTICS,
    owns: &[Aspect::LastMan],
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("bare_king", build)
};

/// For a side with one man. With more men it is divided by their number.
const BARENESS: i32 = -900;

struct BareKing;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.explain("A player who is left with only the king loses at once, even if stalemated.");
    Ok(Arc::new(BareKing))
}

impl<const W: usize> Rule<W> for BareKing {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| rules.has_only(pos, seat.opponent(), pos.flagged(Flag::Royal)), "bare king")
    }

    /// The last few men are worth more than they move, so the side that has more of them should trade.
    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        BARENESS / rules.men_of(pos, seat).count().max(1) as i32
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} has only the {} left", end.loser(), end.losers_king()))
    }
}
