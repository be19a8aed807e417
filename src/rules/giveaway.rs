//! The king is an ordinary man, and a player with no move wins.

use super::prelude::*;
use std::cmp::Ordering;

pub const RULE: Declaration = Declaration {
    settings: &["castling", "promote_to_king", "stalemate"],
    hooks: all_of!(Hooks: VERDICT),
    keeps: all_of!(Shortcuts: FUTILITY, LATE_PRUNING, IRREVERSIBLE),
    owns: &[Aspect::NoMove, Aspect::LastMan],
    abolishes: &[Aspect::Check],
    ..Declaration::new("giveaway", build)
};

struct Giveaway {
    fewer_men_win: bool,
}

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    let kings = game.dethrone();
    if settings.read_or("promote_to_king", true, Entry::switch)? {
        for piece in game.pieces.iter_mut().filter(|piece| piece.promotion.kinds != Kinds::NONE) {
            piece.promotion.kinds = piece.promotion.kinds.chain(kings).collect();
        }
    }
    if !settings.read_or("castling", true, Entry::switch)? {
        game.castling = None;
    }
    let fewer_men_win =
        settings.read_or("stalemate", false, |entry| entry.choice(&[("wins", false), ("fewer", true)]))?;
    (game.profile.material, game.profile.promotion) = (-10, 0);
    game.explain(match fewer_men_win {
        false => "There is no check, and the king is taken like any man. A player with no men, or no move, wins.",
        true => {
            "There is no check, and the king is taken like any man. A player with no men wins. When a player cannot \
             move, the side with fewer men wins, and equal numbers draw."
        }
    });
    Ok(Arc::new(Giveaway { fewer_men_win }))
}

impl<const W: usize> Rule<W> for Giveaway {
    fn verdict(&self, game: &Game<W>, pos: &Position<W>) -> Option<Outcome> {
        Outcome::first_to(|seat| game.has_only(pos, seat, Cells::NONE), "no men left")
    }

    fn stuck(&self, game: &Game<W>, pos: &Position<W>) -> Option<Outcome> {
        let seat = pos.turn.seat;
        Some(match game.men_of(pos, seat).size().cmp(&game.foes_of(pos, seat).size()) {
            Ordering::Equal if self.fewer_men_win => Outcome::draw("stalemate"),
            Ordering::Greater if self.fewer_men_win => Outcome::loss(seat, "stalemate"),
            _ => Outcome::win(seat, "stalemate"),
        })
    }
}
