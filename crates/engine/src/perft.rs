//! Perft on the current rayon pool.

use hensoku_core::game::{Game, with_history};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Ruleset;
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Smaller trees are not worth sharing between threads.
const MIN_PARALLEL_DEPTH: u32 = 4;
/// A count that can be stopped looks at its flag between trees of this depth.
const UNBROKEN_DEPTH: u32 = 2;

/// The number of ways to play `depth` steps.
pub fn perft(game: &Game, depth: u32) -> u64 {
    if depth < MIN_PARALLEL_DEPTH {
        return game.perft(depth);
    }
    game.steps().into_par_iter().map(|step| leaves_after(game, step, depth - 1)).sum()
}

/// Perft divide: for each legal step, its text and the leaves below it, in the order of the texts.
/// `depth` is at least 1.
pub fn divide(game: &Game, depth: u32) -> Vec<(String, u64)> {
    let count = |step: Step| (game.step_text(step), leaves_after(game, step, depth - 1));
    let mut counts: Vec<_> = game.steps().into_par_iter().map(count).collect();
    counts.sort();
    counts
}

fn leaves_after(game: &Game, step: Step, depth: u32) -> u64 {
    perft(&game.branch(step), depth)
}

/// [`divide`], or `None` if `stop` is set before it has ended.
pub fn divide_until(game: &Game, depth: u32, stop: &AtomicBool) -> Option<Vec<(String, u64)>> {
    let count = |step: Step| {
        let leaves = with_history!(game.history(), history => {
            leaves_until(&history.rules, &history.now, step, depth - 1, stop)
        });
        Some((game.step_text(step), leaves?))
    };
    let mut counts: Vec<_> = game.steps().into_par_iter().map(count).collect::<Option<_>>()?;
    counts.sort();
    Some(counts)
}

fn leaves_until<const W: usize>(
    rules: &Ruleset<W>,
    before: &Position<W>,
    step: Step,
    depth: u32,
    stop: &AtomicBool,
) -> Option<u64> {
    if stop.load(Relaxed) {
        return None;
    }
    let pos = rules.play(before, step);
    if depth <= UNBROKEN_DEPTH {
        return Some(rules.perft(&pos, depth));
    }

    let steps = rules.steps(&pos);
    let leaves_below = |step| leaves_until(rules, &pos, step, depth - 1, stop);
    if depth < MIN_PARALLEL_DEPTH {
        return steps.into_iter().map(leaves_below).sum();
    }
    steps.into_par_iter().map(leaves_below).sum()
}
