//! `hensoku bench`

use super::CommandResult;
use crate::bench::{self, Total};
use hensoku_play::output::say;

pub fn run() -> CommandResult {
    say!("instructions: {}", hensoku_core::cpu::name());
    let Total { nodes, time } = bench::run(|name, depth, report| {
        say!("{name:<14} depth {depth:>2} {:>9} nodes {:>9} nps", report.nodes, report.nodes_per_second());
    })?;
    say!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64());
    Ok(())
}
