//! There is no check, and capturing the king wins.

use super::prelude::*;
use crate::words::list;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, PROMOTIONS, EFFECT),
    settings: &["bare"],
    keeps: Shortcuts::TACTICS,
    needs: &[Aspect::Check],
    abolishes: &[Aspect::Check],
    house: &["A player with no move at all draws, and castling, where there is any, ignores attacks."],
    ..Declaration::new("regicide", build)
};

struct Regicide {
    has_king: [bool; 2],
    /// Capturing all the other men wins too.
    bare_loses: bool,
}

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    let bare_loses = settings.read_or("bare", false, Entry::switch)?;
    let has_king = [Army::WHITE, Army::BLACK].map(|army| game.starts_with_royal(army));
    game.profile.vital = game.dethrone();
    let king = list(&game.names_of(game.profile.vital), "or");
    let bare = if bare_loses { " So does capturing all the other men." } else { "" };
    let promotes = game.pieces.iter().any(|piece| piece.promotion.kinds != Kinds::NONE);
    let pawn = if promotes { " A pawn that captures it does not promote." } else { "" };
    let blast =
        if game.royals_can_fall { " A move may then destroy one's own, which loses, or draws if both go." } else { "" };
    game.explain(format!("There is no check, and capturing the {king} wins at once.{blast}{pawn}{bare}"));
    Ok(Arc::new(Regicide { has_king, bare_loses }))
}

impl<const W: usize> Rule<W> for Regicide {
    fn verdict(&self, game: &Game<W>, pos: &Position<W>) -> Option<Outcome> {
        let has_lost = |seat: Army| self.has_king[seat.index()] && game.king_of(pos, seat).is_none();
        let is_bare = |seat: Army| self.bare_loses && game.men_of(pos, seat).size() == 1;
        Outcome::first_to(|seat| has_lost(seat.opponent()), "king captured")
            .or_else(|| Outcome::first_to(|seat| is_bare(seat.opponent()), "bare king"))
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
