//! `hensoku perft`

use super::position::PositionArguments;
use super::{Done, count};
use crate::output::say;
use crate::protocol::DEEPEST_PERFT;
use crate::search::{MOST_THREADS, thread_pool};
use clap::Args;
use std::time::Instant;

#[derive(Args)]
pub struct Perft {
    #[command(flatten)]
    position: PositionArguments,
    /// How many steps deep
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(0..=i64::from(DEEPEST_PERFT)))]
    depth: u32,
    /// Also count below each legal step
    #[arg(long)]
    divide: bool,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MOST_THREADS))]
    threads: Option<usize>,
}

impl Perft {
    pub fn run(&self) -> Done {
        let record = self.position.record()?;
        let pool = thread_pool(self.threads.unwrap_or(0))?;
        let start = Instant::now();
        let leaves = if self.divide && self.depth > 0 {
            let counts = pool.install(|| record.divide(self.depth));
            counts.iter().inspect(|(step, leaves)| say!("{step}: {leaves}")).map(|(_, leaves)| leaves).sum()
        } else {
            pool.install(|| record.perft(self.depth))
        };
        let seconds = start.elapsed().as_secs_f64().max(1e-6);
        eprintln!("{seconds:.3} s, {:.1} million leaves a second", leaves as f64 / seconds / 1e6);
        say!("Nodes searched: {leaves}");
        Ok(())
    }
}
