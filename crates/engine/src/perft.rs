//! Perft on the current rayon pool.

use hensoku_core::game::Game;
use hensoku_core::position::Step;
use rayon::prelude::*;

/// Smaller trees are not worth sharing between threads.
const MIN_PARALLEL_DEPTH: u32 = 4;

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
