//! The static exchange: what a step wins if both sides go on capturing on its target.

use crate::board::Cells;
use crate::cpu::tuned;
use crate::eval::Evaluator;
use crate::piece::Man;
use crate::position::{Position, Step, Tag};

/// What a step wins at once, by capture and by promotion.
#[inline(always)]
pub fn gain<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step) -> i32 {
    let captured = evaluator.game.victim(pos, step).map_or(0, |victim| evaluator.worth(victim));
    let promotion = step.kind().filter(|_| step.is_move()).map_or(0, |kind| {
        let mover = pos.at(step.from());
        evaluator.worth(mover.as_kind(kind)) - evaluator.worth(mover)
    });
    captured + promotion
}

/// Whether the exchange that a step begins wins at least `threshold`. Pins are ignored.
pub fn wins<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step, threshold: i32) -> bool {
    let (seat, to) = (pos.turn.seat, step.to());
    let (mover, vacated) = match step.tag() {
        Tag::Move | Tag::DoubleStep | Tag::EnPassant => (pos.at(step.from()), Cells::one(step.from())),
        Tag::Drop => (Man::new(seat, 0), Cells::NONE),
        _ => return threshold <= 0,
    };
    let surplus = gain(evaluator, pos, step) - threshold;
    let mut balance = surplus - evaluator.worth(step.kind().map_or(mover, |kind| mover.as_kind(kind)));
    if surplus < 0 || balance >= 0 {
        return surplus >= 0;
    }
    tuned(
        #[inline(always)]
        || {
            let (mut men, mut side) = (pos.occupied() & !vacated & !Cells::one(to), seat.opponent());
            while balance < 0 {
                let attackers = evaluator.game.tables.attackers(pos, to, pos.army(side) & men, men);
                let Some((worth, cheapest)) = attackers.iter().map(|cell| (evaluator.worth(pos.at(cell)), cell)).min()
                else {
                    break;
                };
                men ^= Cells::one(cheapest);
                (balance, side) = (-balance - 1 - worth, side.opponent());
            }
            side != seat
        },
    )
}
