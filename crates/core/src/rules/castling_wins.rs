//! Castling wins, and losing the right to castle loses.

use super::prelude::*;
use crate::words::{list, quoted};

pub const RULE: Declaration = Declaration {
    settings: &["rights"],
    hooks: all_of!(Hooks: EFFECT, VERDICT),
    keeps: all_of!(Shortcuts: LATE_PRUNING, IRREVERSIBLE),
    ..Declaration::new("castling_wins", build)
};

/// Each army's letters, by the index of the wing.
const LETTERS: [[char; 2]; 2] = [['K', 'Q'], ['k', 'q']];

struct CastlingWins {
    /// For each army, the wings on which castling wins.
    wings: [Vec<usize>; 2],
    /// The seat that has castled there.
    castled: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let setting = settings.require("rights")?;
    let rights = setting.text()?;
    if rights.is_empty() || !rights.chars().all(|letter| LETTERS.as_flattened().contains(&letter)) {
        return Err(setting.error(format!("{} is not some of the letters KQkq", quoted(rights))));
    }
    let wings = LETTERS.map(|letters| (0..letters.len()).filter(|&wing| rights.contains(letters[wing])).collect());

    let describe = |letter: char| {
        let army = spec.board.army_name(if letter.is_uppercase() { Army::WHITE } else { Army::BLACK });
        let wing = if letter.eq_ignore_ascii_case(&'k') { "king's" } else { "queen's" };
        format!("{army} on the {wing} side")
    };
    let ways = list(&rights.chars().map(describe).collect::<Vec<_>>(), "or");
    spec.explain(format!(
        "Castling wins the game for {ways}. A player who could have won so, and has lost every such right, loses."
    ));
    let castled = spec.reserve_slot(settings, "castled", SlotForm::Seats)?;
    Ok(Arc::new(CastlingWins { wings, castled }))
}

impl<const W: usize> Rule<W> for CastlingWins {
    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let seat = pos.turn.seat;
        if rules.castling_wing(made.step).is_some_and(|wing| self.wings[seat.index()].contains(&wing)) {
            pos.set_seat_in(self.castled, seat, true);
        }
    }

    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        let has_forfeited = |seat: Army| {
            let wings = &self.wings[seat.index()];
            !wings.is_empty() && wings.iter().all(|&wing| rules.castling_rook(pos, seat, wing).is_none())
        };
        Outcome::first_to(|seat| pos.has_seat_in(self.castled, seat), "castling")
            .or_else(|| Outcome::first_to(|seat| has_forfeited(seat.opponent()), "castling right lost"))
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        if end.pos.slot(self.castled) != 0 {
            return Some(format!("{} castled", end.winner()));
        }
        Some(format!("{} lost the right to castle", end.loser()))
    }
}
