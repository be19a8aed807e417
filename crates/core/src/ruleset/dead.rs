//! Positions in which no sequence of steps can win. What can mate is worked out from how the men move.

use super::{Ruleset, Shortcuts, WHOLE};
use crate::board::{Army, Cell, Cells};
use crate::cpu::rarely;
use crate::piece::{Flag, Kind, Kinds, Man};
use crate::position::{MoveClass, Position};

impl<const W: usize> Ruleset<W> {
    #[inline(always)]
    pub fn is_dead(&self, pos: &Position<W>) -> bool {
        let men = pos.occupied() & !pos.flagged(Flag::Royal);
        let are_few =
            !men.intersects(pos.of_class(MoveClass::Pawn) | pos.of_class(MoveClass::Straight)) || men.is_empty();
        rarely(are_few)
            && self.spec.has_dead_positions
            && self.keeps(Shortcuts::BARE_KINGS)
            && self.cannot_mate(pos, men)
    }

    /// Whether a man of this kind and its king can never mate a bare king.
    pub fn is_harmless(&self, kind: Kind) -> bool {
        self.harmless.get_or_init(|| self.find_harmless()).contains(kind)
    }

    fn cannot_mate(&self, pos: &Position<W>, men: Cells<W>) -> bool {
        let royals = pos.flagged(Flag::Royal);
        let holds_men = self.spec.board.armies().any(|army| pos.holds_men(army));
        let are_kings = royals.count() == 2 && royals.iter().all(|cell| Some(pos.at(cell).kind()) == self.king());
        if holds_men || !are_kings || self.spec.stalemate_share != WHOLE / 2 {
            return false;
        }
        let Some(first) = men.first() else { return true };
        let board = &self.spec.board;
        let is_like_bishop = |cell: Cell| {
            self.move_classes().ways(pos.at(cell).kind())[..2] == [MoveClass::Diagonal, MoveClass::Spare]
                && board.colour(cell) == board.colour(first)
        };
        let is_orthodox = board.is_flat_square() && board.holes.is_empty();
        self.keeps(Shortcuts::DEAD_MATERIAL)
            && (men.count() == 1 || is_orthodox && men.iter().all(is_like_bishop))
            && self.is_harmless(pos.at(first).kind())
    }

    /// The royal kind, if there is just one and it steps as a king does.
    fn king(&self) -> Option<Kind> {
        let mut royals = self.spec.kinds().filter(|&kind| self.spec.piece(kind).royal);
        royals.next().filter(|&kind| self.spec.piece(kind).notation == "K" && royals.next().is_none())
    }

    fn find_harmless(&self) -> Kinds {
        let Some(king) = self.king() else { return Kinds::NONE };
        let may_mate = |man: Man| self.tables.move_table(man).promotion_zone.any() || self.could_mate(man, king);
        self.spec.kinds().filter(|&kind| !self.spec.board.armies().any(|army| may_mate(Man::new(army, kind)))).collect()
    }

    /// Looks for a mate as if nothing could block the man, so it errs only towards playing on.
    fn could_mate(&self, man: Man, king: Kind) -> bool {
        let (steps, threats) =
            (&self.tables.move_table(Man::new(Army::WHITE, king)).leap_attacks, &self.tables.move_table(man).threats);
        let checkers = threats.reversed();
        self.tables.cells.iter().any(|victim| {
            let helpers = self.tables.cells & !steps[victim] & !Cells::one(victim);
            helpers.iter().any(|helper| {
                let flights = steps[victim] & !steps[helper];
                checkers[victim].iter().any(|from| from != helper && (flights & !threats[from]).is_empty())
            })
        })
    }
}
