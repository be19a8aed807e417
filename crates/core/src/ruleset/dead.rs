//! Insufficient material: positions in which no sequence of steps can win.
//! What can mate is worked out from how the men move.

use super::{Ruleset, Shortcuts, WHOLE};
use crate::board::{Army, Cell, Cells};
use crate::cpu::rarely;
use crate::piece::{Flag, Kind, Kinds, Man};
use crate::position::{MoveClass, Position};

impl<const W: usize> Ruleset<W> {
    /// Whether the game is drawn because neither seat has the men to mate.
    #[inline(always)]
    pub fn is_dead(&self, pos: &Position<W>) -> bool {
        let men = pos.occupied() & !pos.flagged(Flag::Royal);
        let pawns_and_majors = pos.of_class(MoveClass::Pawn) | pos.of_class(MoveClass::Straight);
        rarely(!men.intersects(pawns_and_majors))
            && self.spec.has_dead_positions
            && self.keeps(Shortcuts::BARE_KINGS)
            && self.cannot_mate(pos, men)
    }

    /// Whether a man of this kind and its king can never mate a bare king.
    pub fn is_harmless(&self, kind: Kind) -> bool {
        self.harmless.get_or_init(|| self.find_harmless()).contains(kind)
    }

    /// Whether the kings and the other `men` are too few for any mate.
    fn cannot_mate(&self, pos: &Position<W>, men: Cells<W>) -> bool {
        let board = &self.spec.board;
        let royals = pos.flagged(Flag::Royal);
        let has_men_in_hand = board.armies().any(|army| pos.holds_men(army));
        let are_kings = royals.count() == 2 && royals.iter().all(|cell| Some(pos.at(cell).kind()) == self.king_kind());
        if has_men_in_hand || !are_kings || self.spec.stalemate_share != WHOLE / 2 {
            return false;
        }
        let Some(first) = men.first() else { return true };

        // On an orthodox board, any number of bishops on one colour can do no more than one.
        let is_orthodox = board.is_flat_square() && board.holes.is_empty();
        let is_like_first =
            |cell: Cell| self.is_bishop(pos.at(cell).kind()) && board.colour(cell) == board.colour(first);
        self.keeps(Shortcuts::DEAD_MATERIAL)
            && (men.count() == 1 || (is_orthodox && men.iter().all(is_like_first)))
            && self.is_harmless(pos.at(first).kind())
    }

    /// Whether a kind slides diagonally and does nothing else.
    fn is_bishop(&self, kind: Kind) -> bool {
        self.move_classes().ways(kind)[..2] == [MoveClass::Diagonal, MoveClass::Spare]
    }

    /// The royal kind, if there is just one and it steps as a king does.
    fn king_kind(&self) -> Option<Kind> {
        let mut royals = self.spec.kinds().filter(|&kind| self.spec.piece(kind).royal);
        let kind = royals.next()?;
        let is_only_one = royals.next().is_none();
        (is_only_one && self.spec.piece(kind).notation == "K").then_some(kind)
    }

    fn find_harmless(&self) -> Kinds {
        let Some(king) = self.king_kind() else { return Kinds::NONE };
        let may_mate = |man: Man| self.tables.move_table(man).promotion_zone.any() || self.could_mate(man, king);
        let is_harmless = |&kind: &Kind| !self.spec.board.armies().any(|army| may_mate(Man::new(army, kind)));
        self.spec.kinds().filter(is_harmless).collect()
    }

    /// Looks for a mate by `man` and its king as if nothing could block the man, so it errs only towards playing on.
    fn could_mate(&self, man: Man, king: Kind) -> bool {
        let king_attacks = &self.tables.move_table(Man::new(Army::WHITE, king)).leap_attacks;
        let attacks = &self.tables.move_table(man).threats;
        let attacked_from = attacks.reversed();

        for bare_king in self.tables.cells {
            for own_king in self.tables.cells & !king_attacks[bare_king] & !Cells::one(bare_king) {
                let flights = king_attacks[bare_king] & !king_attacks[own_king];
                let mates_from = |from: Cell| from != own_king && (flights & !attacks[from]).is_empty();
                if attacked_from[bare_king].iter().any(mates_from) {
                    return true;
                }
            }
        }
        false
    }
}
