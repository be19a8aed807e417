//! Attacks, found by looking outward from the cell that is attacked.

use super::{FAMILIES, Tables};
use crate::board::{Army, Cell, Cells};
use crate::cpu::rarely;
use crate::position::{MoveClass, Position};

/// What bears on a royal man.
#[derive(Clone, Copy, Debug)]
pub struct Threats<const W: usize> {
    pub checkers: Cells<W>,
    /// Where another man must land to answer the check; everywhere if there is none.
    pub check_mask: Cells<W>,
    /// Sliders that one man keeps from the royal man.
    pub pinners: Cells<W>,
    /// The men that do so, of either side.
    pub pinned: Cells<W>,
    /// An odd man could attack it, or lines overlap, so checkers and pins do not tell which moves are safe.
    pub uncertain: bool,
}

impl<const W: usize> Threats<W> {
    pub const NONE: Self = Self {
        checkers: Cells::NONE,
        check_mask: Cells::ALL,
        pinners: Cells::NONE,
        pinned: Cells::NONE,
        uncertain: false,
    };
}

impl<const W: usize> Tables<W> {
    /// Those of `men` that attack `cell`.
    #[inline(always)]
    pub fn attackers(&self, pos: &Position<W>, cell: Cell, men: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        let mut attackers = self.leapers(pos, cell) & men;
        for (family, (_, way)) in FAMILIES.into_iter().enumerate() {
            let sliders = pos.of_class(way) & men;
            // A magic look-up costs less than the branch that would save it.
            if W == 1 || self.sliders.open(family, cell).intersects(sliders) {
                attackers |= self.sliders.reach(family, cell, blockers) & sliders;
            }
        }
        let odd = pos.of_class(MoveClass::Odd) & men & self.odd_posts[cell];
        if rarely(odd.any()) { attackers | self.odd_attackers(pos, cell, odd, blockers) } else { attackers }
    }

    /// Whether one of `men`, which are regular and of the army to move, attacks some of `prey`.
    #[inline(always)]
    pub fn attack_any(&self, pos: &Position<W>, men: Cells<W>, victims: Cells<W>) -> bool {
        let mut attacks = self.pawns[pos.turn.seat].attacks(men & pos.of_class(MoveClass::Pawn));
        for (leaps, way) in self.leaps.iter().zip(MoveClass::LEAPS) {
            for from in men & pos.of_class(way) {
                attacks |= leaps[from];
            }
        }
        for (family, (_, way)) in FAMILIES.into_iter().enumerate() {
            for from in men & pos.of_class(way) {
                attacks |= self.sliders.reach(family, from, pos.occupied());
            }
        }
        attacks.intersects(victims)
    }

    /// Checks and pins by `foes` against a man on `royal`.
    #[inline(always)]
    pub fn threats(&self, pos: &Position<W>, royal: Cell, foes: Cells<W>) -> Threats<W> {
        let mut threats = Threats { checkers: self.leapers(pos, royal) & foes, ..Threats::NONE };
        let mut lines = Cells::NONE;
        let snipers = self.sliders.open(0, royal) & pos.of_class(MoveClass::Straight)
            | self.sliders.open(1, royal) & pos.of_class(MoveClass::Diagonal);
        for sniper in snipers & foes {
            let between = self.sliders.between(royal, sniper);
            let shields = between & pos.occupied();
            if shields.is_empty() {
                threats.checkers |= Cells::one(sniper);
                lines |= between;
            } else if shields.count() == 1 {
                threats.pinners |= Cells::one(sniper);
                threats.pinned |= shields;
            }
        }
        let odd = pos.of_class(MoveClass::Odd) & foes & self.odd_posts[royal];
        if rarely(odd.any()) && odd.iter().any(|from| self.move_table(pos.at(from)).threats[from].contains(royal)) {
            threats.checkers |= self.odd_attackers(pos, royal, odd, pos.occupied());
            threats.uncertain = true;
        }
        if W == 4 && self.lines_overlap {
            threats.uncertain |= threats.checkers.any() || threats.pinners.count() > threats.pinned.count();
        }
        if rarely(threats.checkers.any()) {
            threats.check_mask = (threats.checkers | lines).when(threats.checkers.count() == 1);
        }
        threats
    }

    /// Where the man on `from`, which is regular and does not promote, would check `royal`.
    #[inline(always)]
    pub fn direct_checks(&self, pos: &Position<W>, from: Cell, royal: Cell) -> Cells<W> {
        let mut checks =
            self.pawns[pos.at(from).army()].attackers[royal].when(pos.of_class(MoveClass::Pawn).contains(from));
        for (leaps, way) in self.leaps.iter().zip(MoveClass::LEAPS) {
            checks |= leaps[royal].when(pos.of_class(way).contains(from));
        }
        for (family, (_, way)) in FAMILIES.into_iter().enumerate() {
            if pos.of_class(way).contains(from) {
                checks |= self.sliders.reach(family, royal, pos.occupied() ^ Cells::one(from));
            }
        }
        checks
    }

    /// Cells such that a move by regular `men` can check `royal` only if it leaves the first or enters the second.
    #[inline(always)]
    pub fn checking_cells(&self, pos: &Position<W>, royal: Cell, men: Cells<W>) -> (Cells<W>, Cells<W>) {
        let (seat, pawns) = (pos.turn.seat, pos.of_class(MoveClass::Pawn));
        let discoverers = self.threats(pos, royal, pos.army(seat)).pinned;
        let mut entries = self.pawns[seat].attackers[royal];
        for (leaps, way) in self.leaps.iter().zip(MoveClass::LEAPS) {
            entries |= leaps[royal].when(men.intersects(pos.of_class(way)));
        }
        for (family, (_, way)) in FAMILIES.into_iter().enumerate() {
            let sliders = men & pos.of_class(way);
            entries |= self.sliders.reach(family, royal, pos.occupied() ^ sliders).when(sliders.any());
        }
        (discoverers | pawns & self.pawns[seat].near_promotion, entries)
    }

    /// The pawns and regular leapers, of any army, that attack `cell`.
    #[inline(always)]
    fn leapers(&self, pos: &Position<W>, cell: Cell) -> Cells<W> {
        let mut pawns = self.pawn_posts(pos, Army::WHITE, cell) | self.pawn_posts(pos, Army::BLACK, cell);
        if W > 1 && self.has_more_than_two_armies {
            pawns |= self.pawn_posts(pos, Army(2), cell) | self.pawn_posts(pos, Army(3), cell);
        }
        let mut leapers = pawns & pos.of_class(MoveClass::Pawn);
        for (leaps, way) in self.leaps.iter().zip(MoveClass::LEAPS) {
            leapers |= leaps[cell] & pos.of_class(way);
        }
        leapers
    }

    /// An army's men that stand where its pawn would attack `cell`.
    #[inline(always)]
    fn pawn_posts(&self, pos: &Position<W>, army: Army, cell: Cell) -> Cells<W> {
        self.pawns[army].attackers[cell] & pos.army(army)
    }

    #[inline(never)]
    fn odd_attackers(&self, pos: &Position<W>, cell: Cell, odd: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        odd.select(|from| {
            let man = pos.at(from);
            self.move_table(man).threats[from].contains(cell) && self.reach(man, from, blockers).attacks.contains(cell)
        })
    }
}
