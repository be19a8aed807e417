//! Shatar's rules of mate: the checks that lead to it must include a shak, and a knight may not give it.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: Hooks::EFFECT,
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::NoMove],
    needs: &[Aspect::Check],
    ..Declaration::new("shak", build)
};

/// The moves of the men whose check is a shak: the bers, the rook and the knight.
const SHAK_MOVES: [&str; 3] = ["RF", "R", "N"];

struct Shak {
    givers: Kinds,
    knights: Kinds,
    /// For each army, 1 if its present series of checks has had a shak.
    has_given: [Slot; 2],
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let mut reserve = || spec.reserve_slot(settings, "shak", SlotForm::Memory);
    let has_given = [reserve()?, reserve()?];
    let givers = SHAK_MOVES.into_iter().flat_map(|moves| spec.kinds_moving_as(moves)).collect();

    spec.explain(
        "A check by a bers, a rook or a knight is called a shak. A mate wins only if it ends an unbroken series of \
         checks with a shak in it, and is otherwise a draw. A player who mates with a knight alone loses.",
    );
    Ok(Arc::new(Shak { givers, knights: spec.kinds_moving_as("N"), has_given }))
}

impl Shak {
    /// Continues or ends the series of checks by `seat`, which has just moved.
    fn note_check<const W: usize>(&self, rules: &Ruleset<W>, pos: &mut Position<W>, seat: Army) {
        let slot = self.has_given[seat.index()];
        let checkers = rules.checkers(pos, seat.opponent());
        let has_shak = checkers.any() && (pos.slot(slot) != 0 || rules.of_kinds(pos, self.givers, checkers).any());
        pos.set_unhashed_slot(slot, has_shak.into());
    }
}

impl<const W: usize> Rule<W> for Shak {
    /// A FEN shows only the last check of a series.
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        self.note_check(rules, pos, pos.turn.seat.opponent());
        Ok(())
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, _: &Made<W>) {
        self.note_check(rules, pos, pos.turn.seat);
    }

    fn stuck(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let mater = pos.turn.seat.opponent();
        let checkers = rules.checkers(pos, pos.turn.seat);
        if checkers.is_empty() {
            return None;
        }
        if rules.of_kinds(pos, self.knights, checkers) == checkers {
            return Some(Outcome::loss(mater, "mate by a knight"));
        }
        (pos.slot(self.has_given[mater.index()]) == 0).then(|| Outcome::draw("mate without a shak"))
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        if end.is_draw() {
            return Some(format!("{} gave mate, but none of the last checks was a shak", end.last_mover()));
        }
        Some(format!("{} gave mate with a knight alone", end.loser()))
    }
}
