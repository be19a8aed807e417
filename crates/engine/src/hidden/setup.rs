//! Choosing a secret starting array: a random one, improved by simulated annealing against arrays that the enemy might
//! have.

use super::Choice;
use crate::deadline::Meter;
use crate::eval::Evaluator;
use hensoku_core::Random;
use hensoku_core::board::Cell;
use hensoku_core::piece::Flag;
use hensoku_core::position::{Position, Step, Turn};
use hensoku_core::ruleset::Ruleset;
use hensoku_core::umpire::Sight;
use rand::RngExt;
use rand::seq::IndexedRandom;

const ENEMY_SAMPLES: usize = 6;
/// A fixed number, so that the choice depends on nothing but the seed, unless the deadline comes first.
const ITERATIONS: i32 = 500;
/// In centipawns: how much worse a change may be and still be kept, at first. That is what keeps the arrays varied.
const START_TEMPERATURE: i32 = 30;
/// The penalty for each man that no other defends.
const UNDEFENDED: i32 = 14;

/// Placements, and the position after them.
struct Setup<const W: usize> {
    steps: Vec<Step>,
    end: Position<W>,
}

/// The placements that complete the seat's array.
pub fn choose<const W: usize>(
    evaluator: &Evaluator<W>,
    sight: &Sight<W>,
    random: &mut Random,
    meter: &mut Meter,
) -> Choice {
    let rules = &*evaluator.rules;
    let start = sight.position();
    let men_to_place = usize::from(start.turn.left());

    let enemy_samples: Vec<Position<W>> =
        (0..ENEMY_SAMPLES).map(|_| place_at_random(rules, &rules.start, usize::MAX, random).end).collect();
    let average_score = |end: &Position<W>| {
        let total: i32 = enemy_samples.iter().map(|sample| score_against(evaluator, start, end, sample)).sum();
        total / ENEMY_SAMPLES as i32
    };

    let Setup { mut steps, end } = place_at_random(rules, start, men_to_place, random);
    let mut score = average_score(&end);
    let iterations = if men_to_place > 1 { ITERATIONS } else { 0 };
    for iterations_left in (0..iterations).rev() {
        steps.iter().for_each(|_| meter.pay());
        if meter.is_spent() {
            break;
        }
        let Some(changed) = mutate(evaluator, &steps, random) else { break };
        let Some(end) = play_if_legal(rules, start, &changed) else { continue };
        let new_score = average_score(&end);
        let temperature = START_TEMPERATURE * iterations_left / ITERATIONS;
        if new_score + random.random_range(0..=temperature) >= score {
            steps = changed;
            score = new_score;
        }
    }
    Choice { steps, centipawns: score, nodes: ITERATIONS as u64 * ENEMY_SAMPLES as u64, refusals: Vec::new() }
}

fn place_at_random<const W: usize>(
    rules: &Ruleset<W>,
    start: &Position<W>,
    max_steps: usize,
    random: &mut Random,
) -> Setup<W> {
    let mut steps = Vec::new();
    let mut pos = *start;
    while pos.turn.is_placing && steps.len() < max_steps {
        let Some(&step) = rules.steps(&pos).choose(random) else { break };
        steps.push(step);
        pos = rules.play(&pos, step);
    }
    Setup { steps, end: pos }
}

/// Moves one man to a cell at or beside another, and whatever stood there the other way. `None` without steps.
fn mutate<const W: usize>(evaluator: &Evaluator<W>, steps: &[Step], random: &mut Random) -> Option<Vec<Step>> {
    let from = steps.choose(random)?.to();
    let anchor = steps.choose(random)?.to();
    let near_anchor = evaluator.rules.tables.cells.select(|cell| evaluator.distance(cell, anchor) <= 1);
    let to = near_anchor.iter().nth(random.random_range(..near_anchor.count()) as usize).unwrap_or(anchor);
    Some(steps.iter().map(|&step| swap_cells(step, from, to)).collect())
}

fn swap_cells(step: Step, one: Cell, other: Cell) -> Step {
    if step.to() == one {
        step.with_to(other)
    } else if step.to() == other {
        step.with_to(one)
    } else {
        step
    }
}

fn play_if_legal<const W: usize>(rules: &Ruleset<W>, start: &Position<W>, steps: &[Step]) -> Option<Position<W>> {
    let mut pos = *start;
    for &step in steps {
        if !rules.is_candidate(&pos, &rules.scope(&pos), step) {
            return None;
        }
        pos = rules.play(&pos, step);
    }
    Some(pos)
}

/// The evaluation of the men in `end` against the enemy's men in `sample`, for the seat that places in `start`.
fn score_against<const W: usize>(
    evaluator: &Evaluator<W>,
    start: &Position<W>,
    end: &Position<W>,
    sample: &Position<W>,
) -> i32 {
    let rules = &*evaluator.rules;
    let seat = start.turn.seat;
    let mut pos = *end;
    pos.turn = Turn::of(seat);
    for cell in rules.foes_of(sample, seat) & !end.occupied() {
        pos.put(rules.move_classes(), cell, sample.at(cell));
    }

    let men = pos.army(seat);
    let is_undefended = |cell: Cell| rules.tables.attackers(&pos, cell, men, pos.occupied()).is_empty();
    let undefended = (men & !pos.flagged(Flag::Royal)).select(is_undefended);
    evaluator.evaluate(&pos) - UNDEFENDED * undefended.count() as i32
}
