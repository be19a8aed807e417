//! Insufficient material: positions in which no sequence of steps can win.
//! What can mate is worked out from how the men move.

use super::{Census, Hooks, Rule, Ruleset, Shortcuts, WHOLE};
use crate::board::{Army, Cell, Cells};
use crate::cpu::rarely;
use crate::piece::{Flag, Kind, Kinds, Man};
use crate::position::{MoveClass, Position};

impl<const W: usize> Ruleset<W> {
    /// Whether the game is drawn because neither seat has the men to win.
    #[inline(always)]
    pub fn is_dead(&self, pos: &Position<W>) -> bool {
        let men = pos.men() & !pos.flagged(Flag::Royal);
        let pawns = pos.of_class(MoveClass::Pawn);
        if self.has_hook(Hooks::CANNOT_WIN) && pawns.is_empty() && self.is_dead_by_rule(pos) {
            return true;
        }
        rarely(!men.intersects(pawns | pos.of_class(MoveClass::Straight)))
            && self.spec.has_dead_positions
            && self.keeps(Shortcuts::BARE_KINGS)
            && self.cannot_mate(pos, men)
    }

    /// Whether the men that are left prove that no series of steps wins for a seat, whatever its opponent does.
    pub fn cannot_win(&self, pos: &Position<W>, seat: Army) -> bool {
        // In the middle of a turn, a man that is off the board may be about to come back.
        if !self.can_judge_material() || pos.turn.is_placing || pos.turn.made > 0 {
            return false;
        }
        if self.is_dead(pos) || self.is_helpless_king(pos, seat) {
            return true;
        }
        if self.has_hook(Hooks::CANNOT_WIN) {
            return self.material_judge().is_some_and(|rule| rule.cannot_win(self, pos, seat));
        }
        self.keeps(Shortcuts::KNOWN_ENDINGS | Shortcuts::DEAD_MATERIAL)
            && self.census(pos, seat).is_some_and(|[own, other]| lacks_helpmate(own, other))
    }

    /// The rule that knows which men can win, if there is one and no other rule upsets what it knows.
    pub(crate) fn material_judge(&self) -> Option<&dyn Rule<W>> {
        let [rule] = self.rules_with(Hooks::CANNOT_WIN) else { return None };
        (self.can_judge_material() && self.keeps(Shortcuts::KNOWN_ENDINGS)).then_some(&**rule)
    }

    /// Whether each seat's royal man is on the board, and is a plain king.
    pub fn has_two_kings(&self, pos: &Position<W>) -> bool {
        let royals = pos.flagged(Flag::Royal);
        royals.count() == 2 && royals.iter().all(|cell| Some(pos.at(cell).kind()) == self.king_kind())
    }

    /// Whether a man of this kind and its king can never mate a bare king.
    pub fn is_harmless(&self, kind: Kind) -> bool {
        self.harmless.get_or_init(|| self.find_harmless()).contains(kind)
    }

    /// Where stalemate scores, any man may be enough.
    fn can_judge_material(&self) -> bool {
        self.spec.has_dead_positions && self.spec.stalemate_share == WHOLE / 2 && self.spec.checkmate_share == 0
    }

    fn is_dead_by_rule(&self, pos: &Position<W>) -> bool {
        let Some(rule) = self.material_judge() else { return false };
        !pos.turn.is_placing && rule.cannot_win(self, pos, Army::WHITE) && rule.cannot_win(self, pos, Army::BLACK)
    }

    /// Whether a seat has only a king, which can never give check.
    fn is_helpless_king(&self, pos: &Position<W>, seat: Army) -> bool {
        let can_king_change_kind = self.spec.flags.contains(&Flag::Royal);
        self.keeps(Shortcuts::BARE_KINGS)
            && !can_king_change_kind
            && self.has_two_kings(pos)
            && self.has_only(pos, seat, pos.flagged(Flag::Royal))
    }

    /// Whether the kings and the other `men` are too few for any mate.
    fn cannot_mate(&self, pos: &Position<W>, men: Cells<W>) -> bool {
        let board = &self.spec.board;
        let has_men_in_hand = board.armies().any(|army| pos.holds_men(army));
        if has_men_in_hand || !self.has_two_kings(pos) || !self.can_judge_material() {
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
        let king = self.spec.piece(kind);
        (is_only_one && king.notation == "K" && king.confined_to.is_none() && !king.glares).then_some(kind)
    }

    fn find_harmless(&self) -> Kinds {
        let Some(king) = self.king_kind() else { return Kinds::NONE };
        let may_mate =
            |man: Man| self.spec.piece(man.kind()).promotion.kinds != Kinds::NONE || self.could_mate(man, king);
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

/// Whether an army cannot mate in chess, even if the other's men stand in their own king's way.
fn lacks_helpmate(own: Census, other: Census) -> bool {
    if !own.has_king || !other.has_king {
        return false;
    }
    if own.men() == 1 && own.knights == 1 {
        // A queen beside its king could take the knight.
        return other.men() == other.queens;
    }

    // A rook or a queen beside its king could take the bishop, or block it.
    let Some(colour) = own.bishop_colour() else { return false };
    own.has_only_bishops() && other.men() == other.queens + other.rooks + other.bishops_on[colour]
}
