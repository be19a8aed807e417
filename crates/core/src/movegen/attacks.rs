//! Attacks, found by looking outward from the cell that is attacked.

use super::sliders::{DIAGONAL, STRAIGHT};
use super::{FAMILIES, Tables, Way};
use crate::board::{Army, Cell, Cells};
use crate::cpu::{rarely, tuned};
use crate::piece::{Flag, Man};
use crate::position::{MoveClass, Position};

/// The checks and pins against a royal man.
#[derive(Clone, Copy, Debug)]
pub struct Threats<const W: usize> {
    pub checkers: Cells<W>,
    /// Where another man must land to answer the check; everywhere if there is none.
    pub check_mask: Cells<W>,
    /// Sliders that one man keeps from the royal man.
    pub pinners: Cells<W>,
    /// The men, of either side, that keep a pinner from the royal man.
    pub pinned: Cells<W>,
    /// A hopper or a lame leaper could give check, or lines overlap, so checkers and pins do not tell which moves are safe.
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
        let mut attackers = self.leaper_attackers(pos, cell) & men;
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            let sliders = pos.of_class(class) & men;
            // On one word, a look-up costs less than the branch that would save it.
            if W == 1 || self.sliders.open(family, cell).intersects(sliders) {
                attackers |= self.sliders.reach(family, cell, blockers) & sliders;
            }
        }

        let odd = pos.of_class(MoveClass::Odd) & men & self.odd_attack_origins[cell];
        if rarely(odd.any()) { attackers | self.odd_attackers(pos, cell, odd, blockers) } else { attackers }
    }

    /// Those of `men` that would check a royal man on `cell`.
    #[inline(always)]
    pub fn checkers(&self, pos: &Position<W>, cell: Cell, men: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        let attackers = self.attackers(pos, cell, men, blockers);
        if rarely(self.has_glare) { attackers | self.glarers(pos, cell, men, blockers) } else { attackers }
    }

    /// Those of `men` that glare at `cell` along an open line.
    #[inline]
    pub fn glarers(&self, pos: &Position<W>, cell: Cell, men: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        let in_line = men & pos.flagged(Flag::Royal) & self.sliders.open(STRAIGHT, cell);
        let sees = |from: Cell| !self.sliders.between(from, cell).intersects(blockers);
        in_line.select(|from| self.move_table(pos.at(from)).glares && sees(from))
    }

    /// The cells that a move has to leave or to enter to let a hopper or a lame leaper of `foes` check `royal`.
    #[inline]
    pub fn tricky_ways(&self, pos: &Position<W>, royal: Cell, foes: Cells<W>) -> Way<W> {
        tuned(
            #[inline(always)]
            move || self.tricky_ways_kernel(pos, royal, foes),
        )
    }

    #[inline(always)]
    fn tricky_ways_kernel(&self, pos: &Position<W>, royal: Cell, foes: Cells<W>) -> Way<W> {
        if W == 4 && self.lines_overlap {
            return Way { leaving: Cells::NONE, entering: Cells::ALL };
        }

        let mut ways = Way::default();
        for from in pos.of_class(MoveClass::Odd) & foes & self.odd_attack_origins[royal] {
            let move_table = self.move_table(pos.at(from));
            if move_table.tricky_threats[from].contains(royal) {
                let way = move_table.way_to(&self.sliders, from, royal, pos.occupied());
                ways.leaving |= way.leaving;
                ways.entering |= way.entering;
            }
        }
        ways
    }

    /// What the regular ones among `men` attack. They are all of one army.
    #[inline(always)]
    pub fn regular_attacks(&self, pos: &Position<W>, army: Army, men: Cells<W>) -> Cells<W> {
        let mut attacks = self.pawns[army].attacks(men & pos.of_class(MoveClass::Pawn));
        for (leaps, class) in self.leaps.iter().zip(MoveClass::LEAPS) {
            for from in men & pos.of_class(class) {
                attacks |= leaps[from];
            }
        }
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            for from in men & pos.of_class(class) {
                attacks |= self.sliders.reach(family, from, pos.occupied());
            }
        }
        attacks
    }

    /// Checks and pins by `foes` against a man on `royal`.
    #[inline(always)]
    pub fn threats(&self, pos: &Position<W>, royal: Cell, foes: Cells<W>) -> Threats<W> {
        let mut threats = Threats { checkers: self.leaper_attackers(pos, royal) & foes, ..Threats::NONE };

        // Snipers are the sliders that would give check on an empty board.
        let straight = self.sliders.open(STRAIGHT, royal) & pos.of_class(MoveClass::Straight);
        let diagonal = self.sliders.open(DIAGONAL, royal) & pos.of_class(MoveClass::Diagonal);
        let mut snipers = (straight | diagonal) & foes;

        let odd = pos.of_class(MoveClass::Odd) & foes & self.odd_attack_origins[royal];
        if rarely(odd.any()) {
            snipers |= self.sort_odd_threats(pos, royal, odd, &mut threats);
        }

        let mut check_rays = Cells::NONE;
        for sniper in snipers {
            let between = self.sliders.between(royal, sniper);
            let blockers = between & pos.occupied();
            if blockers.is_empty() {
                threats.checkers |= Cells::one(sniper);
                check_rays |= between;
            } else if blockers.count() == 1 {
                threats.pinners |= Cells::one(sniper);
                threats.pinned |= blockers;
            }
        }

        if W == 4 && self.lines_overlap {
            threats.uncertain |=
                snipers.intersects(odd) || threats.checkers.any() || threats.pinners.count() > threats.pinned.count();
        }

        if rarely(threats.checkers.any()) {
            let is_single_check = threats.checkers.count() == 1;
            threats.check_mask = (threats.checkers | check_rays).when(is_single_check);
        }
        threats
    }

    /// Notes the checks that `odd` men give by leaps and tricks, and returns those of the men that are snipers.
    #[inline(always)]
    fn sort_odd_threats(&self, pos: &Position<W>, royal: Cell, odd: Cells<W>, threats: &mut Threats<W>) -> Cells<W> {
        let mut snipers = Cells::NONE;
        let mut tricksters = Cells::NONE;
        for from in odd {
            let move_table = self.move_table(pos.at(from));
            if move_table.leap_attacks[from].contains(royal) {
                threats.checkers |= Cells::one(from);
            } else {
                snipers |= Cells::one(from).when(move_table.line_checks[from].contains(royal));
                tricksters |= Cells::one(from).when(move_table.tricky_threats[from].contains(royal));
            }
        }
        if tricksters.any() {
            threats.checkers |= self.odd_attackers(pos, royal, tricksters, pos.occupied());
            threats.uncertain = true;
        }
        snipers
    }

    /// Where the man on `from`, which is regular and does not promote, would check `royal`.
    #[inline(always)]
    pub fn direct_checks(&self, pos: &Position<W>, from: Cell, royal: Cell) -> Cells<W> {
        let is_pawn = pos.of_class(MoveClass::Pawn).contains(from);
        let mut checks = self.pawns[pos.at(from).army()].attackers[royal].when(is_pawn);
        for (leaps, class) in self.leaps.iter().zip(MoveClass::LEAPS) {
            checks |= leaps[royal].when(pos.of_class(class).contains(from));
        }
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            if pos.of_class(class).contains(from) {
                checks |= self.sliders.reach(family, royal, pos.occupied() ^ Cells::one(from));
            }
        }
        checks
    }

    /// Cells such that a move by regular `men` can check `royal` only if it leaves the first or enters the second.
    #[inline(always)]
    pub fn checking_cells(&self, pos: &Position<W>, royal: Cell, men: Cells<W>) -> (Cells<W>, Cells<W>) {
        let seat = pos.turn.seat;
        let discovered_check_candidates = self.threats(pos, royal, pos.army(seat)).pinned;
        let promoting_pawns = pos.of_class(MoveClass::Pawn) & self.pawns[seat].near_promotion;

        let mut check_cells = self.pawns[seat].attackers[royal];
        for (leaps, class) in self.leaps.iter().zip(MoveClass::LEAPS) {
            check_cells |= leaps[royal].when(men.intersects(pos.of_class(class)));
        }
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            let sliders = men & pos.of_class(class);
            check_cells |= self.sliders.reach(family, royal, pos.occupied() ^ sliders).when(sliders.any());
        }
        (discovered_check_candidates | promoting_pawns, check_cells)
    }

    /// The pawns and regular leapers, of any army, that attack `cell`.
    #[inline(always)]
    fn leaper_attackers(&self, pos: &Position<W>, cell: Cell) -> Cells<W> {
        let mut pawns = self.pawn_candidates(pos, Army::WHITE, cell) | self.pawn_candidates(pos, Army::BLACK, cell);
        if W > 1 && self.has_more_than_two_armies {
            pawns |= self.pawn_candidates(pos, Army(2), cell) | self.pawn_candidates(pos, Army(3), cell);
        }

        let mut leapers = pawns & pos.of_class(MoveClass::Pawn);
        for (leaps, class) in self.leaps.iter().zip(MoveClass::LEAPS) {
            leapers |= leaps[cell] & pos.of_class(class);
        }
        leapers
    }

    /// An army's men that stand where its pawn would attack `cell`.
    #[inline(always)]
    fn pawn_candidates(&self, pos: &Position<W>, army: Army, cell: Cell) -> Cells<W> {
        self.pawns[army].attackers[cell] & pos.army(army)
    }

    /// Those of `odd` that attack `cell`. Their moves need not be reversible, so each is tried from its own cell.
    #[inline(never)]
    fn odd_attackers(&self, pos: &Position<W>, cell: Cell, odd: Cells<W>, blockers: Cells<W>) -> Cells<W> {
        tuned(
            #[inline(always)]
            || {
                // Few can attack it at all. They are picked out first, without a branch for each man.
                let mut suspects = Cells::<W>::NONE;
                for from in odd {
                    let threatens = self.move_table(pos.at(from)).threats[from].contains(cell);
                    suspects |= Cells::one(from) & Cells::all_if(threatens);
                }

                let mut attackers = Cells::NONE;
                for from in suspects {
                    attackers |= Cells::one(from).when(self.does_attack(pos.at(from), from, cell, blockers));
                }
                attackers
            },
        )
    }

    /// For a man on `from` whose threats include `cell`.
    #[inline(always)]
    fn does_attack(&self, man: Man, from: Cell, cell: Cell, blockers: Cells<W>) -> bool {
        let move_table = self.move_table(man);
        if move_table.tricky_threats[from].contains(cell) || (W == 4 && self.lines_overlap) {
            return move_table.attacks(&self.sliders, man, from, blockers).contains(cell);
        }
        move_table.leap_attacks[from].contains(cell) | !self.sliders.between(from, cell).intersects(blockers)
    }
}
