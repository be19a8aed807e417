//! There is no check, and capturing the king wins.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, PROMOTIONS, EFFECT),
    keeps: all_of!(Shortcuts: LATE_PRUNING, IRREVERSIBLE),
    needs: &[Aspect::Check],
    abolishes: &[Aspect::Check],
    house: &["A king may step into attack, castling ignores attacks, and a player with no move at all draws."],
    ..Declaration::new("regicide", build)
};

struct Regicide {
    has_king: [bool; 2],
}

fn build(_: &Entry, game: &mut Blueprint) -> Built {
    let has_king = [Army::WHITE, Army::BLACK].map(|army| game.starts_with_royal(army));
    game.profile.vital = game.dethrone();
    // A lead in men is worth little where one lucky roll takes the king.
    game.profile.confidence = 35;
    game.explain("There is no check, and capturing the king wins at once. A pawn that does so does not promote.");
    Ok(Arc::new(Regicide { has_king }))
}

impl<const W: usize> Rule<W> for Regicide {
    fn verdict(&self, game: &Game<W>, pos: &Position<W>) -> Option<Outcome> {
        let has_lost = |seat: Army| self.has_king[seat.index()] && game.king_of(pos, seat).is_none();
        Outcome::first_to(|seat| has_lost(seat.opponent()), "king captured")
    }

    fn promotions(&self, game: &Game<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {
        if game.victim(pos, step).is_some_and(|victim| game.spec.profile.vital.has(victim.kind())) {
            *choices = Choices::STAY;
        }
    }

    /// No other rule may bring a captured king back.
    fn effect(&self, game: &Game<W>, pos: &mut Position<W>, made: &Made<W>) {
        if let Some((victim, _)) = made.victim.filter(|(victim, _)| game.spec.profile.vital.has(victim.kind())) {
            for cell in pos.of_kind(game.roster(), victim.kind(), pos.army(victim.army())) {
                pos.remove(game.roster(), cell);
            }
        }
    }
}
