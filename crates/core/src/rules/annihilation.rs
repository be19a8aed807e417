//! A player with no men loses.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, CANNOT_WIN),
    keeps: all_of!(Shortcuts: TACTICS, KNOWN_ENDINGS),
    owns: &[Aspect::LastMan],
    looks_orthodox: true,
    ..Declaration::new("annihilation", build)
};

struct Annihilation;

fn build(_: &Setting, spec: &mut Spec) -> Built {
    spec.explain("A player who has no men left loses.");
    Ok(Arc::new(Annihilation))
}

impl<const W: usize> Rule<W> for Annihilation {
    fn verdict(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| rules.has_only(pos, seat.opponent(), Cells::NONE), "no men left")
    }

    /// An army with no king wins only by mate.
    fn cannot_win(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> bool {
        let Some([own, other]) = rules.census(pos, seat) else { return false };
        !own.has_king && other.has_king && !can_mate(own, other)
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        Some(format!("{} has no men left", end.loser()))
    }
}

/// Whether men with no king can mate, if the defender's men help by taking their own king's flights.
fn can_mate(mut attacker: Census, defender: Census) -> bool {
    // A third bishop on one colour guards nothing more.
    attacker.bishops_on = attacker.bishops_on.map(|count| count.min(2));
    match attacker.men() {
        0 => false,
        1 => one_can_mate(attacker, defender),
        2 => two_can_mate(attacker, defender),
        3 if attacker.knights == 1 && attacker.bishops_on.contains(&2) => defender.men() > 0,
        _ => true,
    }
}

fn one_can_mate(attacker: Census, defender: Census) -> bool {
    let Census { pawns, knights, rooks, .. } = defender;
    if let Some(colour) = attacker.bishop_colour() {
        return pawns + defender.bishops_on[1 - colour] >= 2;
    }
    if attacker.rooks == 1 {
        return pawns + knights.min(1) + rooks.min(1) >= 2;
    }

    // A pawn can become either.
    let as_queen = attacker.knights == 0 && (pawns + rooks > 0 || defender.bishops_on.iter().any(|&count| count >= 2));
    let as_knight = attacker.queens == 0 && can_be_smothered(defender);
    as_queen || as_knight
}

/// Whether three men can stand round their king in a corner, with none able to take a knight that checks.
fn can_be_smothered(defender: Census) -> bool {
    let walls = defender.pawns + defender.knights + defender.rooks.min(1) + defender.bishops().min(1);
    let spare_bishops: u32 = defender.bishops_on.iter().map(|count| count.saturating_sub(1)).max().unwrap_or(0);
    walls >= 2 && defender.men() - spare_bishops >= 3
}

fn two_can_mate(attacker: Census, defender: Census) -> bool {
    let Census { pawns, knights, .. } = defender;
    let Some(colour) = attacker.bishop_colour() else {
        if attacker.knights == 2 {
            return pawns + knights + defender.bishops() > 0;
        }
        if attacker.bishops() == 2 {
            return pawns + defender.bishops() > 0 || (knights > 0 && defender.rooks + defender.queens > 0);
        }
        return true;
    };

    // The squares that the bishop cannot guard have to be blocked.
    let opposite_bishops = defender.bishops_on[1 - colour];
    let blockers = defender.men() - defender.bishops_on[colour];
    if attacker.bishops() == 2 {
        pawns + knights + opposite_bishops >= 2
    } else if attacker.knights == 1 {
        pawns + opposite_bishops > 0 || blockers >= 2
    } else {
        attacker.rooks == 0 || blockers > 0
    }
}
