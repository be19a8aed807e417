//! The inner loops one at a time, for the benchmarks.

use super::course::Course;
use super::{AnyCourse, Record};
use std::hint::black_box;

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

impl Record {
    /// Does a job on each past position, and returns how many there are.
    pub fn run_kernel(&self, kernel: Kernel) -> u64 {
        with!(&self.course, course => run(course, kernel))
    }
}

fn run<const W: usize>(course: &Course<W>, kernel: Kernel) -> u64 {
    let (game, mut steps) = (course.game(), Vec::with_capacity(1024));
    for (pos, step) in &course.past {
        match kernel {
            Kernel::Generate => game.candidates(pos, &game.scope(pos), black_box(&mut steps)),
            Kernel::Make => _ = black_box(&game.play(pos, *step)),
            Kernel::Evaluate => _ = black_box(course.evaluator.evaluate(pos)),
        }
        steps.clear();
    }
    course.past.len() as u64
}
