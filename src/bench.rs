//! The searches of `hensoku bench`. Their node count is the same on every machine, so it shows whether a change alters
//! the search.

use hensoku_core::game::Game;
use hensoku_core::variant::Catalogue;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{DEFAULT_HASH, Engine, Limits, Report};
use std::error::Error;
use std::time::Duration;

const POSITIONS: &str = include_str!("../positions/bench.tsv");

#[derive(Default)]
pub struct Total {
    pub nodes: u64,
    pub time: Duration,
}

/// `on_search` is told the game, the depth and the report of each.
pub fn run(mut on_search: impl FnMut(&str, u32, &Report)) -> Result<Total, Box<dyn Error>> {
    let mut total = Total::default();
    for row in POSITIONS.lines().skip(1) {
        let [name, depth, steps] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("bad row: {row}").into());
        };
        let depth = depth.parse()?;
        let mut game = Game::new(Catalogue::default().load(name, false)?);
        game.play_text(steps)?;

        let mut engine = Engine::new(AnyEvaluator::built_in(&game.variant), DEFAULT_HASH)?;
        let report = engine.think_alone(&game, &Limits { depth: Some(depth), ..Limits::default() });
        on_search(name, depth, &report);

        total.nodes += report.nodes;
        total.time += report.time;
    }
    Ok(total)
}
