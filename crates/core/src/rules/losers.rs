//! Being mated, stalemated or bared wins.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::VERDICT,
    keeps: all_of!(Shortcuts: FUTILITY, LATE_PRUNING, IRREVERSIBLE),
    owns: &[Aspect::NoMove, Aspect::LastMan],
    needs: &[Aspect::Check],
    ..Declaration::new("losers", build)
};

struct Losers;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.profile.material = -10;
    spec.profile.promotion = 0;
    spec.profile.king_danger = 0;
    spec.explain("Check must be met as usual. A player wins by being mated, stalemated, or left with only the king.");
    Ok(Arc::new(Losers))
}

impl<const W: usize> Rule<W> for Losers {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| rules.has_only(pos, seat, pos.flagged(Flag::Royal)), "bare king")
    }

    fn stuck(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let seat = pos.turn.seat;
        let reason = if rules.in_check(pos, seat) { "checkmate" } else { "stalemate" };
        Some(Outcome::win(seat, reason))
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        self.verdict(end.rules, end.pos)?;
        Some(format!("{} has only the {} left", end.winner(), end.winners_king()))
    }
}
