//! Questions about men: what they are, where they can stand, and which of them a position has.

use super::Ruleset;
use crate::board::{Army, Cell, Cells};
use crate::cpu::rarely;
use crate::piece::{Flag, Kind, Kinds, Man};
use crate::position::{MoveClass, Position};

impl<const W: usize> Ruleset<W> {
    #[inline]
    pub fn is_pawn(&self, man: Man) -> bool {
        self.pawn_kinds.contains(man.kind())
    }

    /// Those of `men` that are of one of `kinds`.
    #[inline(always)]
    pub fn of_kinds(&self, pos: &Position<W>, kinds: Kinds, men: Cells<W>) -> Cells<W> {
        let mut found = Cells::NONE;
        for kind in kinds {
            found |= pos.of_kind(self.move_classes(), kind, men);
        }
        found
    }

    /// How many men of some kinds a seat has, on the board and in hand.
    #[inline]
    pub fn count_with_hand(&self, pos: &Position<W>, seat: Army, kinds: Kinds) -> u32 {
        let held = pos.held(seat).filter(|&(kind, _)| kinds.contains(kind)).map(|(_, count)| u32::from(count));
        self.men_of_kinds(pos, seat, kinds).count() + held.sum::<u32>()
    }

    /// A seat's men of some kinds.
    #[inline]
    pub fn men_of_kinds(&self, pos: &Position<W>, seat: Army, kinds: Kinds) -> Cells<W> {
        let men = self.men_of(pos, seat);
        if kinds.count() == self.spec.pieces.len() { men } else { self.of_kinds(pos, kinds, men) }
    }

    /// Whether a seat has no man, on the board or in hand, besides those on `cells`.
    #[inline(always)]
    pub fn has_only(&self, pos: &Position<W>, seat: Army, cells: Cells<W>) -> bool {
        !self.men_of(pos, seat).intersects(!cells) && !pos.holds_men(seat)
    }

    /// Where the man stands whose loss would lose the game: the royal one, or one of a vital kind.
    #[inline(always)]
    pub fn king_of(&self, pos: &Position<W>, army: Army) -> Option<Cell> {
        let vital = self.spec.profile.vital;
        if rarely(vital != Kinds::NONE) {
            // Most such games have one vital kind, and then its class has the answer.
            return match (pos.of_class(MoveClass::Vital) & pos.army(army)).first() {
                Some(cell) if vital == Kinds::NONE.with(pos.at(cell).kind()) => Some(cell),
                _ => self.find_vital_man(pos, army),
            };
        }
        pos.royal(army)
    }

    #[cold]
    fn find_vital_man(&self, pos: &Position<W>, army: Army) -> Option<Cell> {
        let mut vital = self.spec.profile.vital;
        vital.find_map(|kind| pos.of_kind(self.move_classes(), kind, pos.army(army)).first())
    }

    /// A man as it comes onto `cell` from off the board.
    pub fn newcomer(&self, army: Army, kind: Kind, cell: Cell) -> Man {
        let man = Man::new(army, kind);
        let is_unmoved = self.tables.move_table(man).needs_unmoved && self.spec.homes(army, kind).contains(cell);
        man.with(Flag::Royal, self.spec.piece(kind).royal).with(Flag::Unmoved, is_unmoved)
    }

    /// The cells on which a man can stand. A pawn's leave out both back ranks.
    #[inline]
    pub fn habitat(&self, man: Man) -> Cells<W> {
        self.habitats[man.code()]
    }

    pub(super) fn find_habitat(&self, man: Man) -> Cells<W> {
        let spec = &self.spec;
        let piece = spec.piece(man.kind());
        let mut habitat = self.natural_habitat(man);
        if piece.promotion.skips_en_passant {
            habitat |= spec.en_passant[man.army().opponent()].resized();
        }
        // A man that promotes by where it starts can end anywhere.
        if spec.pieces.iter().any(|other| other.promotion.kinds.contains(man.kind())) {
            if piece.base.is_some() || spec.is_demoted_to(man.kind()) {
                return self.tables.cells;
            }
        } else if let Some(cells) = piece.confined_to {
            habitat &= (cells[man.army()] | spec.homes(man.army(), man.kind())).resized();
        }
        piece.drop_on.map_or(habitat, |cells| habitat | cells[man.army()].resized())
    }

    /// The cells on which a man can stand without having had to promote.
    pub(super) fn natural_habitat(&self, man: Man) -> Cells<W> {
        let piece = self.spec.piece(man.kind());
        if piece.promotion.origins(man.army()).any() {
            let can_move = |cell: Cell| self.tables.reach(man, cell, Cells::NONE).moves.any();
            let is_stranded = |cell: Cell| piece.promotion.compulsory[man.army()].contains(cell) && !can_move(cell);
            return self.tables.cells.select(|cell| !is_stranded(cell));
        }

        let must_promote = &piece.promotion.compulsory;
        let habitat = self.tables.cells & !must_promote[man.army()].resized();
        if !piece.pawn || self.is_multiplayer() {
            return habitat;
        }

        // A pawn can stand on its own back rank only where it can walk.
        let back_rank = must_promote[man.army().opponent()].resized();
        habitat & (self.walkable_cells(man) | !back_rank)
    }

    /// Whether a man's moves can count as progress, though it can take some of them back.
    pub(super) fn is_reversible_pawn(&self, man: Man) -> bool {
        let leaps = &self.tables.move_table(man).leap_moves;
        let can_return = |from: Cell| leaps[from].iter().any(|to| leaps[to].contains(from));
        self.progress_kinds.contains(man.kind()) && self.tables.cells.iter().any(can_return)
    }

    /// The cells that a pawn can get to from those on which it can start.
    fn walkable_cells(&self, pawn: Man) -> Cells<W> {
        let first_move_from = self.spec.piece(pawn.kind()).first_move_from.unwrap_or_default();
        let starts = self.spec.homes(pawn.army(), pawn.kind()) | first_move_from[pawn.army()];

        let mut walkable = Cells::NONE;
        let mut frontier: Cells<W> = starts.resized();
        while let Some(from) = frontier.first() {
            let reach = self.tables.reach(pawn.with(Flag::Unmoved, true), from, Cells::NONE);
            let captures = self.tables.move_table(pawn).threats[from];
            walkable |= Cells::one(from);
            frontier = (frontier | reach.moves | reach.doubles | captures) & !walkable;
        }
        walkable
    }
}
