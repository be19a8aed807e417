//! `hensoku perft`

use super::position::PositionArguments;
use super::{CommandResult, count};
use clap::Args;
use hensoku_core::game::Game;
use hensoku_engine::perft;
use hensoku_engine::search::{MAX_THREADS, thread_pool};
use hensoku_play::output::say;
use hensoku_play::protocol::MAX_PERFT_DEPTH;
use std::time::Instant;

/// Keeps the speed finite when the clock has not moved.
const MIN_SECONDS: f64 = 1e-6;

#[derive(Args)]
pub struct Perft {
    #[command(flatten)]
    position: PositionArguments,
    /// How many steps deep
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    /// Also count below each legal step
    #[arg(long)]
    divide: bool,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
}

impl Perft {
    pub fn run(&self) -> CommandResult {
        let game = self.position.game()?;
        let pool = thread_pool(self.threads.unwrap_or(0))?;

        let start = Instant::now();
        let leaves = pool.install(|| self.count_leaves(&game));
        let seconds = start.elapsed().as_secs_f64().max(MIN_SECONDS);

        eprintln!("{seconds:.3} s, {:.1} million leaves a second", leaves as f64 / seconds / 1e6);
        say!("Nodes searched: {leaves}");
        Ok(())
    }

    /// With `--divide` this also prints the count below each step.
    fn count_leaves(&self, game: &Game) -> u64 {
        if !self.divide || self.depth == 0 {
            return perft::perft(game, self.depth);
        }

        let mut total = 0;
        for (step, leaves) in perft::divide(game, self.depth) {
            say!("{step}: {leaves}");
            total += leaves;
        }
        total
    }
}
