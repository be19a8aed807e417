//! Choosing a secret starting array. It is fitted to arrays that a sensible enemy might have, and those in turn to
//! random ones. Further rounds of such best replies gain nothing.

mod annealing;
mod array;
#[cfg(test)]
mod tests;

use super::{Choice, Effort};
use crate::deadline::Deadline;
use crate::eval::Evaluator;
use crate::search::Engine;
use crate::search::score::to_centipawns;
use annealing::Annealer;
use array::Array;
use hensoku_core::Random;
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;
use hensoku_core::umpire::Sight;

/// The array often decides the game, so on a clock it gets the time of so many turns.
const TURNS_OF_TIME: u64 = 3;
const MIN_NODES: u64 = 3000;
/// More choose no better array.
const MAX_NODES: u64 = 120_000;

/// The enemy's arrays get this share of the nodes, and at most of the time.
const SHARE_FOR_ENEMIES: f64 = 0.4;
/// Each has so many nodes, against so many random arrays.
const NODES_FOR_ENEMY: u64 = 500;
const RIVALS_OF_ENEMY: usize = 2;
const MIN_ENEMIES: u64 = 4;

/// The placements that complete the seat's array.
pub fn choose<const W: usize>(
    evaluator: &Evaluator<W>,
    sight: &Sight<W>,
    engine: &mut Engine,
    effort: Effort,
    deadline: &Deadline,
) -> Choice {
    let rules = &*evaluator.rules;
    let start = sight.position();
    let turns = if effort.is_on_clock { TURNS_OF_TIME } else { 1 };
    let nodes = effort.nodes(turns).clamp(MIN_NODES, MAX_NODES);
    let nodes_for_enemies = (nodes as f64 * SHARE_FOR_ENEMIES) as u64;

    let enemy_start = start_of_enemy(rules, start, &mut engine.random);
    let mut annealer = Annealer::new(evaluator, &mut engine.random, deadline.early_meter(rules, SHARE_FOR_ENEMIES));
    let count = (nodes_for_enemies / NODES_FOR_ENEMY).max(MIN_ENEMIES);
    let mut enemies = Vec::new();
    for _ in 0..count {
        let rivals = [(); RIVALS_OF_ENEMY].map(|()| Array::random(rules, start, annealer.random));
        enemies.push(annealer.anneal(&enemy_start, &rivals, nodes_for_enemies / count).0);
        if annealer.meter.is_spent() {
            break;
        }
    }

    annealer.meter = deadline.meter(rules);
    let (array, score) = annealer.anneal(start, &enemies, nodes - nodes_for_enemies);
    Choice { steps: array.steps, centipawns: to_centipawns(score), nodes: annealer.nodes, refusals: Vec::new() }
}

/// What the enemy of the seat in `start` sees when it begins to place its men.
fn start_of_enemy<const W: usize>(rules: &Ruleset<W>, start: &Position<W>, random: &mut Random) -> Position<W> {
    let is_enemy_first = rules.start.turn.seat != start.turn.seat;
    let truth = if is_enemy_first { rules.start } else { Array::random(rules, &rules.start, random).end };
    *Sight::of(rules, &truth, truth.turn.seat).position()
}
