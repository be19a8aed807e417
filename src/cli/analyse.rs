//! `hensoku analyse`

use super::position::{EvalArgument, PositionArguments};
use super::review::{FileArguments, FileReview};
use super::tables::TablesArgument;
use super::{CommandResult, count};
use crate::json::to_json;
use crate::review::reading::{ITERATION_HEADING, conclusion, iteration_row, position_text};
use crate::review::{AnalysisJson, EnginePool, enemy_text};
use clap::Args;
use hensoku_engine::enemy_whereabouts;
use hensoku_engine::search::{DEFAULT_HASH, Engine, Limits, MAX_HASH, MAX_LINES, MAX_THREADS, Signals, thread_pool};
use hensoku_lab::matches::read_seconds;
use hensoku_play::output::say;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Analyse {
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    eval: EvalArgument,
    #[command(flatten)]
    tables: TablesArgument,
    #[command(flatten)]
    files: FileArguments,
    /// Stop after so many whole turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after so long [default: 5, if there is no other limit]
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Option<Duration>,
    /// Stop after so many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How many of the best turns to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(MAX_LINES))]
    lines: usize,
    /// How many threads search [default: 1, or for a file one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH, value_parser = count(MAX_HASH))]
    hash: usize,
    /// Print only the result, as JSON
    #[arg(long)]
    json: bool,
}

impl Analyse {
    pub fn run(&self) -> CommandResult {
        match self.files.input() {
            Some(path) => self.analyse_file(path),
            None => self.analyse_position(),
        }
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits { depth: self.depth, nodes: self.nodes, time: self.time, ..Limits::default() };
        if !limits.is_bounded() {
            limits.time = Some(DEFAULT_TIME);
        }
        limits
    }

    fn analyse_file(&self, input: &Path) -> CommandResult {
        let threads = thread_pool(self.threads.unwrap_or(0))?;
        let review = FileReview {
            input,
            files: &self.files,
            game: &self.position.game,
            eval: &self.eval,
            tables: &self.tables,
            engines: &EnginePool::new(threads, self.limits(), self.lines, self.hash)?,
            is_json: self.json,
        };
        review.run()
    }

    fn analyse_position(&self) -> CommandResult {
        let game = self.position.game()?;
        let limits = self.limits();

        let evaluator = self.eval.evaluator(&game)?.with_tables(self.tables.of(&game.variant)?);
        let mut engine = Engine::new(evaluator, self.hash)?;
        engine.threads = self.threads.unwrap_or(1);
        engine.lines = self.lines;

        let signals = Arc::new(Signals::default());
        let handler_signals = signals.clone();
        ctrlc::set_handler(move || handler_signals.stop.store(true, Relaxed))?;

        let whereabouts = enemy_whereabouts(&game, &signals.stop);
        if self.json {
            let report = engine.think(&game, &limits, &signals, &mut |_| {});
            say!("{}", to_json(&AnalysisJson::new(&game, &report).with_enemy(&game, &whereabouts)));
            return Ok(());
        }

        say!("{}", position_text(&game));
        if game.steps().is_empty() {
            return Ok(());
        }
        if !whereabouts.is_empty() {
            say!("\n{}", enemy_text(&game, &whereabouts)?);
        }

        say!("\n{ITERATION_HEADING}");
        let report = engine.think(&game, &limits, &signals, &mut |report| say!("{}", iteration_row(&game, report)));
        say!("{}", conclusion(&game, &report));
        Ok(())
    }
}
