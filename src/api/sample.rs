//! Positions for the benchmarks.

use super::Game;
use hensoku_core::Random;
use hensoku_engine::kernels::{Kernel, run_kernel};
use rand::SeedableRng;

/// The positions of some random play, for the benchmarks. Not part of the API.
pub struct Sample {
    playout: Game,
}

impl Sample {
    const STEPS: usize = 100;
    const SEED: u64 = 1;

    /// Plays on from a game.
    pub fn of(game: &Game) -> Self {
        let mut playout = game.clone();
        let mut random = Random::seed_from_u64(Self::SEED);
        for _ in 0..Self::STEPS {
            playout.game.play_at_random(&mut random);
        }
        Self { playout }
    }

    /// Runs a kernel on each position, and returns how many there are.
    pub fn run(&self, kernel: Kernel) -> u64 {
        run_kernel(&self.playout.game, self.playout.variant.evaluator(), kernel)
    }

    /// The start, after the roll if one is due.
    pub fn first_choice(&self) -> Game {
        let mut start = self.playout.clone();
        start.game.restart();
        start.game.roll(&mut Random::seed_from_u64(Self::SEED));
        start
    }
}
