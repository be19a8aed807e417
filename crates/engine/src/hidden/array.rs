//! Choosing a secret set-up: a random one, improved against arrays that the enemy might have.

use crate::eval::Evaluator;
use hensoku_core::Random;
use hensoku_core::board::Cells;
use hensoku_core::piece::Flag;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;
use hensoku_core::umpire::Sight;
use rand::RngExt;
use rand::seq::IndexedRandom;

const RIVALS: usize = 6;
/// A fixed number, so that the choice depends on nothing but the seed.
const CHANGES: i32 = 500;
/// In centipawns: how much worse a change may be and still be kept, at first. That is what keeps the arrays varied.
const TOLERANCE: i32 = 30;
const UNGUARDED: i32 = 14;

/// The placements that complete the seat's array, their score, and the positions that were judged.
pub fn choose<const W: usize>(
    evaluator: &Evaluator<W>,
    sight: &Sight<W>,
    random: &mut Random,
) -> (Vec<Step>, i32, u64) {
    let (rules, own) = (&*evaluator.rules, sight.position());
    let rivals: Vec<Position<W>> =
        (0..RIVALS).map(|_| place_at_random(rules, &rules.start, usize::MAX, random).1).collect();
    let judge =
        |end: &Position<W>| rivals.iter().map(|rival| meeting(evaluator, own, end, rival)).sum::<i32>() / RIVALS as i32;
    let (mut steps, end) = place_at_random(rules, own, own.turn.left().into(), random);
    let mut score = judge(&end);
    for left in (0..CHANGES).rev().filter(|_| own.turn.left() > 1) {
        let (Some(&first), Some(&second)) = (steps.choose(random), steps.choose(random)) else { break };
        let stride = rules.tables.cells.select(|cell| evaluator.distance(cell, second.to()) <= 1);
        let (from, to) =
            (first.to(), stride.iter().nth(random.random_range(..stride.count()) as usize).unwrap_or(second.to()));
        let swap = |step: &Step| {
            step.with_to(if step.to() == from {
                to
            } else if step.to() == to {
                from
            } else {
                step.to()
            })
        };
        let changed: Vec<Step> = steps.iter().map(swap).collect();
        let play = |pos: Position<W>, &step: &Step| {
            rules.is_candidate(&pos, &rules.scope(&pos), step).then(|| rules.play(&pos, step))
        };
        if let Some(new_score) = changed.iter().try_fold(*own, play).map(|end| judge(&end))
            && new_score + random.random_range(0..=TOLERANCE * left / CHANGES) >= score
        {
            (steps, score) = (changed, new_score);
        }
    }
    (steps, score, CHANGES as u64 * RIVALS as u64)
}

fn place_at_random<const W: usize>(
    rules: &Ruleset<W>,
    start: &Position<W>,
    most: usize,
    random: &mut Random,
) -> (Vec<Step>, Position<W>) {
    let (mut steps, mut pos) = (Vec::new(), *start);
    while pos.turn.is_placing && steps.len() < most {
        let Some(&step) = rules.steps(&pos).choose(random) else { break };
        steps.push(step);
        pos = rules.play(&pos, step);
    }
    (steps, pos)
}

/// The evaluation of the seat's men in `end` against the other men in `rival`.
fn meeting<const W: usize>(evaluator: &Evaluator<W>, own: &Position<W>, end: &Position<W>, rival: &Position<W>) -> i32 {
    let (rules, seat, mut pos) = (&*evaluator.rules, own.turn.seat, *end);
    pos.turn = hensoku_core::position::Turn::of(seat);
    (rules.foes_of(rival, seat) & !end.occupied())
        .iter()
        .for_each(|cell| pos.put(rules.move_classes(), cell, rival.at(cell)));
    let men: Cells<W> = pos.army(seat);
    let unguarded = (men & !pos.flagged(Flag::Royal))
        .select(|cell| rules.tables.attackers(&pos, cell, men, pos.occupied()).is_empty());
    evaluator.evaluate(&pos) - UNGUARDED * unguarded.count() as i32
}
