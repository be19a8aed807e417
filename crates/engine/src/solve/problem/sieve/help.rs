//! Which moves can help the other side to a mate. The move of a man other than the king opens the lines through one
//! cell, and on one other it blocks a flight or offers a capture.

use super::net::Hunt;
use super::{Sieve, Sieves};
use hensoku_core::board::{Cell, Cells};
use hensoku_core::position::{MoveClass, Position};

impl<const W: usize> Sieves<'_, W> {
    #[inline(always)]
    pub(super) fn helping_moves(&self, pos: &Position<W>, king: Cell) -> Sieve<W> {
        let hunt = Hunt { baits: !pos.army(pos.turn.seat), is_helped: true, ..self.hunt(pos, king) };
        if self.checking_castler(pos, hunt.hunter, king).any() {
            return Sieve::ALL;
        }
        let mut free = Cells::one(king) | self.castler(pos, pos.turn.seat) | self.en_passant_baits(pos);
        let mut targets = self.fateful_victims(pos);

        // Mostly no net is closed even if all the helpers are out of the way at once.
        let helpers = hunt.victims;
        let unhindered = self.nets(pos, Hunt { blockers: hunt.blockers & !helpers, ..hunt });
        if unhindered.closed.is_empty() {
            return Sieve::new(free, targets | unhindered.holes);
        }

        for from in helpers & !free {
            let helper = Cells::one(from);
            let without_helper = Hunt {
                blockers: hunt.blockers ^ helper,
                flights: hunt.flights | (hunt.zone & helper),
                victims: hunt.victims ^ helper,
                ..hunt
            };
            let nets = self.nets(pos, without_helper);
            if nets.closed.any() {
                free |= helper;
            } else {
                targets |= nets.holes;
            }
        }
        Sieve::new(free, targets)
    }

    /// The mover's pawns whose double step could be taken en passant.
    #[inline(always)]
    fn en_passant_baits(&self, pos: &Position<W>) -> Cells<W> {
        let tables = &self.rules.tables;
        let foes = pos.army(pos.turn.seat.opponent());
        let pawns = pos.army(pos.turn.seat) & pos.of_class(MoveClass::Pawn);
        pawns.select(|from| {
            let mut doubles = tables.move_table(pos.at(from)).doubles[from].iter();
            doubles.any(|double| tables.ep_captors[double.crossed].intersects(foes))
        })
    }
}
