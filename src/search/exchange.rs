//! The static exchange: what a step wins if both sides go on capturing on its target.

use crate::board::Cells;
use crate::cpu::tuned;
use crate::eval::Evaluator;
use crate::game::{Hooks, Probe};
use crate::piece::Man;
use crate::position::{Position, Step, Tag};

/// What a step wins at once, by capture and by promotion.
#[inline(always)]
pub fn gain<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step) -> i32 {
    let (game, seat) = (&*evaluator.game, pos.turn.seat);
    let loot = |man: Man| if man.army() == seat { -evaluator.worth(man) } else { evaluator.worth(man) };
    let mut captured = game.victim(pos, step).map_or(0, loot);
    if game.has(Hooks::SWEEP) {
        captured += game.swept(pos, step).iter().map(|cell| loot(pos.at(cell))).sum::<i32>();
    }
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
        Tag::Via if step.from() == to => return gain(evaluator, pos, step) >= threshold,
        Tag::Move | Tag::DoubleStep | Tag::EnPassant | Tag::Via => (pos.at(step.from()), Cells::one(step.from())),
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
            let (game, mut men, mut is_ours) = (&*evaluator.game, pos.occupied() & !vacated & !Cells::one(to), false);
            let (ours, theirs) = (game.men_of(pos, seat), game.foes_of(pos, seat));
            while balance < 0 {
                let attackers = game
                    .attackers(pos, Probe { cell: to, men: men & if is_ours { ours } else { theirs }, blockers: men });
                let Some((worth, cheapest)) = attackers.iter().map(|cell| (evaluator.worth(pos.at(cell)), cell)).min()
                else {
                    break;
                };
                men ^= Cells::one(cheapest);
                (balance, is_ours) = (-balance - 1 - worth, !is_ours);
            }
            !is_ours
        },
    )
}
