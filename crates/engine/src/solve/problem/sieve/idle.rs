//! Idle moves: a side that keeps a harmless move is not stalemated, and cannot be compelled to mate.

use super::{Sieve, Sieves};
use hensoku_core::board::{Cell, Cells};
use hensoku_core::movegen::FAMILIES;
use hensoku_core::position::Position;

impl<const W: usize> Sieves<'_, W> {
    #[inline(always)]
    pub(super) fn stalemating_moves(&self, pos: &Position<W>, king: Cell) -> Sieve<W> {
        let unpinnable = pos.army(pos.turn.seat.opponent()) & !self.lines[king] & !Cells::one(king);
        let mut targets = self.stopping_cells(pos, unpinnable.when(self.insight.quiet_moves), None);
        if targets.any() {
            targets &= self.confining_cells(pos, king);
        }
        Sieve::new(self.castler(pos, pos.turn.seat), targets | self.fateful_victims(pos))
    }

    /// A move that compels a mate gives check, moves the king that is to be mated, or stops every idle move. The
    /// other king's flights are idle too, unless it can uncover a check.
    #[inline(always)]
    pub(super) fn compelling_moves(&self, pos: &Position<W>, own_king: Cell, other_king: Cell) -> Sieve<W> {
        let seat = pos.turn.seat;
        let bystanders = pos.army(seat.opponent()) & !self.lines[own_king] & !self.lines[other_king];
        let stops = self.stopping_cells(pos, bystanders & !Cells::one(other_king), Some(own_king));
        let (uncovering, checks) = self.rules.tables.checking_cells(pos, other_king, pos.army(seat));

        let royal = self.rules.tables.reach(pos.at(own_king), own_king, Cells::NONE);
        let refuges = royal.moves | royal.doubles | royal.attacks | Cells::one(own_king);
        let mut targets = stops | checks | refuges;
        for from in uncovering & pos.army(seat) {
            let reach = self.rules.tables.reach(pos.at(from), from, pos.occupied());
            targets |= reach.moves | reach.doubles | reach.attacks;
        }
        let are_kings_alike = pos.at(own_king).kind() == pos.at(other_king).kind();
        if are_kings_alike && !self.screens_any(pos, other_king, refuges) {
            targets &= self.confining_cells(pos, other_king);
        }
        Sieve::new(self.castler(pos, seat), targets | self.fateful_victims(pos))
    }

    /// Whether a man stands on a line from one of its own sliders to one of `cells`.
    #[inline(always)]
    fn screens_any(&self, pos: &Position<W>, screen: Cell, cells: Cells<W>) -> bool {
        let sliders = &self.rules.tables.sliders;
        for (family, (_, class)) in FAMILIES.into_iter().enumerate() {
            for sniper in pos.of_class(class) & pos.army(pos.at(screen).army()) {
                let aims = sliders.open(family, sniper) & cells;
                if aims.iter().any(|aim| sliders.between(sniper, aim).contains(screen)) {
                    return true;
                }
            }
        }
        false
    }

    /// The cells on which a move takes or blocks each of `men` that has a quiet move. With a king to spare, only moves
    /// that cannot check it count.
    #[inline(always)]
    fn stopping_cells(&self, pos: &Position<W>, men: Cells<W>, spared: Option<Cell>) -> Cells<W> {
        let tables = &self.rules.tables;
        let mut stops = Cells::ALL;
        for from in men {
            let man = pos.at(from);
            let table = tables.move_table(man);
            let mut moves = table.reach(&tables.sliders, man, from, pos.occupied()).moves & !pos.occupied();
            if let Some(king) = spared {
                moves &= !self.origins(man, king, Cells::NONE) & !table.zone_from(from);
            }

            let mut blocks = stops;
            for to in moves {
                blocks &= tables.sliders.between(from, to) | Cells::one(to);
                if blocks.is_empty() {
                    break;
                }
            }
            stops &= blocks | Cells::one(from);
            if stops.is_empty() {
                break;
            }
        }
        stops
    }
}
