//! The inner loops one at a time, for the benchmarks.

use crate::eval::{AnyEvaluator, Evaluator, with_evaluator};
use hensoku_core::game::{Game, History};
use std::hint::black_box;

/// More steps than nearly any position has, so that the list does not grow while it is timed.
const STEPS_CAPACITY: usize = 1024;

/// A job that a search does at nearly every node.
#[derive(Clone, Copy)]
pub enum Kernel {
    /// Finds a position's scope, and lists its steps.
    Generate,
    /// Plays a step.
    Make,
    /// Evaluates a position.
    Evaluate,
}

/// Does a job on each past position of a game, and returns how many there are.
pub fn run_kernel(game: &Game, evaluator: &AnyEvaluator, kernel: Kernel) -> u64 {
    with_evaluator!(evaluator, evaluator => {
        run(evaluator, game.history().of_class().expect("a variant has one board class"), kernel)
    })
}

fn run<const W: usize>(evaluator: &Evaluator<W>, history: &History<W>, kernel: Kernel) -> u64 {
    let rules = &history.rules;
    let mut steps = Vec::with_capacity(STEPS_CAPACITY);
    for (pos, step) in &history.past {
        match kernel {
            Kernel::Generate => rules.candidates(pos, &rules.scope(pos), black_box(&mut steps)),
            Kernel::Make => _ = black_box(&rules.play(pos, *step)),
            Kernel::Evaluate => _ = black_box(evaluator.evaluate(pos)),
        }
        steps.clear();
    }
    history.past.len() as u64
}
