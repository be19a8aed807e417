//! `hensoku bench`: its node count is the same on every machine, so it shows whether a change alters the search.

use super::CommandResult;
use hensoku_core::game::Game;
use hensoku_core::variant::Catalogue;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{DEFAULT_HASH, Engine, Limits};
use hensoku_play::output::say;
use std::time::Duration;

const POSITIONS: &str = include_str!("../../positions/bench.tsv");

pub fn run() -> CommandResult {
    say!("instructions: {}", hensoku_core::cpu::name());

    let mut nodes = 0;
    let mut time = Duration::ZERO;
    for row in POSITIONS.lines().skip(1) {
        let [name, depth, steps] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("bad row: {row}").into());
        };
        let mut game = Game::new(Catalogue::default().load(name, false)?);
        game.play_text(steps)?;

        let mut engine = Engine::new(AnyEvaluator::built_in(&game.variant), DEFAULT_HASH)?;
        let limits = Limits { depth: Some(depth.parse()?), ..Limits::default() };
        let report = engine.think_alone(&game, &limits);
        say!("{name:<14} depth {depth:>2} {:>9} nodes {:>9} nps", report.nodes, report.nodes_per_second());

        nodes += report.nodes;
        time += report.time;
    }

    say!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64());
    Ok(())
}
