//! The static exchange: what a step wins if both sides go on capturing on its target.

use crate::eval::Evaluator;
use hensoku_core::board::{Cell, Cells};
use hensoku_core::cpu::tuned;
use hensoku_core::piece::Man;
use hensoku_core::position::{Position, Step, Tag};
use hensoku_core::ruleset::{Hooks, Probe};

/// What a step wins at once, by capture and by promotion.
#[inline(always)]
pub fn gain<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step) -> i32 {
    if step.is_plain() && !evaluator.rules.has_hook(Hooks::SWEEP) {
        return loot(evaluator, pos, pos.at(step.to()));
    }
    unusual_gain(evaluator, pos, step)
}

#[inline(always)]
fn loot<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, man: Man) -> i32 {
    if man.army() == pos.turn.seat { -evaluator.piece_value(man) } else { evaluator.piece_value(man) }
}

#[inline(never)]
fn unusual_gain<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step) -> i32 {
    let (rules, loot) = (&*evaluator.rules, |man: Man| loot(evaluator, pos, man));
    let mut captured = rules.victim(pos, step).map_or(0, loot);
    if rules.has_hook(Hooks::SWEEP) {
        captured += rules.swept(pos, step).iter().map(|cell| loot(pos.at(cell))).sum::<i32>();
    }
    let promotion = step.kind().filter(|_| step.is_move()).map_or(0, |kind| {
        let mover = pos.at(step.from());
        evaluator.piece_value(mover.as_kind(kind)) - evaluator.piece_value(mover)
    });
    captured + promotion
}

/// Whether the exchange that a step begins wins at least `threshold`. Pins are ignored.
#[inline(always)]
pub fn wins<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step, threshold: i32) -> bool {
    let (seat, to) = (pos.turn.seat, step.to());
    let (mover, vacated) = match step.tag() {
        _ if step.is_ordinary() => (pos.at(step.from()), Cells::one(step.from())),
        Tag::Via if step.from() == to => return gain(evaluator, pos, step) >= threshold,
        Tag::Move | Tag::DoubleStep | Tag::EnPassant | Tag::Via => (pos.at(step.from()), Cells::one(step.from())),
        Tag::Drop => (Man::new(seat, 0), Cells::NONE),
        _ => return threshold <= 0,
    };
    let surplus = gain(evaluator, pos, step) - threshold;
    let balance = surplus - evaluator.piece_value(step.kind().map_or(mover, |kind| mover.as_kind(kind)));
    if surplus < 0 || balance >= 0 {
        return surplus >= 0;
    }
    tuned(
        #[inline(always)]
        move || holds(evaluator, pos, to, pos.occupied() & !vacated & !Cells::one(to), balance),
    )
}

/// Whether the mover makes up a `balance` that is negative if its man on `cell` is lost. `men` are the others left.
#[inline(always)]
fn holds<const W: usize>(
    evaluator: &Evaluator<W>,
    pos: &Position<W>,
    cell: Cell,
    mut men: Cells<W>,
    mut balance: i32,
) -> bool {
    let (rules, seat, mut is_ours) = (&*evaluator.rules, pos.turn.seat, false);
    let (mut captors, mut others) = (rules.foes_of(pos, seat), rules.men_of(pos, seat));
    while balance < 0 {
        let mut cheapest = i32::MAX;
        for attacker in rules.attackers(pos, Probe { cell, men: men & captors, blockers: men }) {
            cheapest = cheapest.min(evaluator.piece_value(pos.at(attacker)) << 8 | i32::from(attacker));
        }
        if cheapest == i32::MAX {
            break;
        }
        men ^= Cells::one(cheapest as Cell);
        (balance, is_ours, captors, others) = (-balance - 1 - (cheapest >> 8), !is_ours, others, captors);
    }
    !is_ours
}
