//! Giving check so many times wins.

use super::prelude::*;
use crate::english::number;

pub const RULE: Declaration = Declaration {
    settings: &["to_win"],
    hooks: all_of!(Hooks: VERDICT, EFFECT, EVAL_TERM),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Checking],
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("checks", build)
};

/// For a side that needs one more check. If it needs more, this is divided by their number.
const LAST_CHECK: i32 = 900;

struct Checks {
    to_win: u32,
    /// How many checks each army has given.
    given: [Slot; 2],
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let to_win = settings.read_or("to_win", 3, |setting| setting.number(1..=99))? as u32;
    let mut reserve = || spec.reserve_slot(settings, "checks", SlotForm::Countdown { from: to_win });
    let given = [reserve()?, reserve()?];

    spec.profile.king_danger = 300;
    spec.profile.checks_matter = true;
    spec.explain(match to_win {
        1 => "The first player to give check wins.".into(),
        _ => format!("The first player to give {} checks wins.", number(to_win as usize)),
    });
    Ok(Arc::new(Checks { to_win, given }))
}

impl Checks {
    /// How many more checks a seat needs.
    fn left<const W: usize>(&self, pos: &Position<W>, seat: Army) -> u32 {
        self.to_win - pos.slot(self.given[seat.index()])
    }
}

impl<const W: usize> Rule<W> for Checks {
    /// With one check to win, a king in check shows that it has been given, whatever a plain FEN leaves out.
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        if self.to_win == 1 && rules.in_check(pos, pos.turn.seat) {
            pos.set_slot(self.given[pos.turn.seat.opponent().index()], 1);
        }
        Ok(())
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, _: &Made<W>) {
        let seat = pos.turn.seat;
        if rules.in_check(pos, seat.opponent()) {
            let slot = self.given[seat.index()];
            pos.set_slot(slot, self.to_win.min(pos.slot(slot) + 1));
        }
    }

    fn verdict(&self, _: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let reason = if self.to_win == 1 { "first check" } else { "last check" };
        Outcome::first_to(|seat| self.left(pos, seat) == 0, reason)
    }

    fn eval_term(&self, _: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        LAST_CHECK / self.left(pos, seat).max(1) as i32
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        let times = if self.to_win == 1 { "first".into() } else { format!("{} times", self.to_win) };
        Some(format!("{} gave check {times}", end.winner()))
    }
}
