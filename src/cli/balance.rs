//! `hensoku balance`

use super::files::{Kind, Progress, ensure_distinct};
use super::position::{EvalArgument, PositionArguments};
use super::tables::TablesArgument;
use super::{CommandResult, count, interrupt_flag};
use crate::json::to_json;
use crate::review::BalanceReport;
use clap::Args;
use hensoku_engine::search::{MAX_THREADS, thread_pool};
use hensoku_lab::balance::{Findings, Study};
use hensoku_lab::matches::read_seconds;
use hensoku_play::files::{Draft, FileError, is_stream, replace_file};
use hensoku_play::output::say;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

const DEFAULT_GAMES: usize = 400;
const MAX_GAMES: usize = 50_000;
/// Ctrl-C waits for the turns that are being searched.
const MAX_NODES: u64 = 10_000_000;
const MAX_MOVES: i64 = 5000;

#[derive(Args)]
pub struct Balance {
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    eval: EvalArgument,
    #[command(flatten)]
    tables: TablesArgument,
    /// How many games to play [default: 400, or with --time as many as fit]
    #[arg(long, value_name = "N", value_parser = count(MAX_GAMES))]
    games: Option<usize>,
    /// Stop after so long in all, and sum up the games that have ended
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Option<Duration>,
    /// How many nodes each turn is searched for
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..=MAX_NODES))]
    nodes: u64,
    /// A game is drawn after so many moves
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u16).range(1..=MAX_MOVES))]
    max_moves: u16,
    /// For the openings, the rolls and the players' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many games run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
    /// Also draw the charts in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Let --svg replace a file that is not an earlier chart
    #[arg(long, requires = "svg")]
    force: bool,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

impl Balance {
    pub fn run(self) -> CommandResult {
        let start = self.position.game()?;
        let study = Study {
            evaluator: self.eval.evaluator(&start)?.with_tables(self.tables.of(&start.variant)?),
            start,
            is_start_given: self.position.is_given(),
            games: self.games.unwrap_or(if self.time.is_some() { MAX_GAMES } else { DEFAULT_GAMES }),
            nodes: self.nodes,
            max_moves: self.max_moves,
            seed: self.seed,
        };
        if let Some(path) = &self.svg {
            self.ensure_writable(path)?;
        }

        let findings = self.play(&study)?;
        let report = BalanceReport { title: &study.start.variant.title(), findings: &findings };
        say!("{}", if self.json { to_json(&findings) } else { report.to_string() });
        if let Some(path) = &self.svg {
            replace_file(path, report.svg().as_bytes())?;
        }
        Ok(())
    }

    fn play(&self, study: &Study) -> Result<Findings, Box<dyn Error>> {
        let is_interrupted = interrupt_flag()?;
        let began = Instant::now();
        let stop = || is_interrupted.load(Relaxed) || self.time.is_some_and(|time| began.elapsed() >= time);

        let threads = thread_pool(self.threads.unwrap_or(0))?;
        let progress = Progress::new("games", self.time.is_none().then_some(study.games as u64));
        let findings = threads.install(|| study.run(&stop, &|| progress.bar.inc(1)));
        progress.bar.finish_and_clear();
        Ok(findings?)
    }

    /// Refuses a file before the games are played.
    fn ensure_writable(&self, path: &Path) -> CommandResult {
        let variant_files = self.position.game.files.inputs();
        let inputs: Vec<&Path> = variant_files.iter().chain(&self.eval.eval_file).map(PathBuf::as_path).collect();
        ensure_distinct(path, &inputs)?;
        if !self.force {
            Kind::BalanceCharts.ensure_replaceable(path)?;
        }
        if !is_stream(path) {
            Draft::open(path).map_err(FileError::to("write", path))?;
        }
        Ok(())
    }
}
