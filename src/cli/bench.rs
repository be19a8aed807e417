//! `hensoku bench`: its node count is the same on every machine, so it shows whether a change alters the search.

use super::Done;
use crate::output::say;
use crate::record::Record;
use crate::search::{DEFAULT_HASH, Engine, Limits};
use crate::variant::Catalogue;
use std::time::Duration;

const POSITIONS: &str = include_str!("../../positions/bench.tsv");

pub fn run() -> Done {
    let (mut engine, mut nodes, mut time) = (Engine::new(DEFAULT_HASH)?, 0, Duration::ZERO);
    say!("instructions: {}", crate::cpu::name());
    for row in POSITIONS.lines().skip(1) {
        let [game, depth, steps] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("bad row: {row}").into());
        };
        let mut record = Record::new(Catalogue::default().load(game, false)?);
        record.play_text(steps)?;
        engine.forget();
        let limits = Limits { depth: Some(depth.parse()?), ..Limits::default() };
        let report = record.think_alone(&mut engine, &limits);
        say!("{game:<14} depth {depth:>2} {:>9} nodes {:>9} nps", report.nodes, report.nodes_per_second());
        (nodes, time) = (nodes + report.nodes, time + report.time);
    }
    say!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64());
    Ok(())
}
