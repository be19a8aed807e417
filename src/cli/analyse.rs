//! `hensoku analyse`

use super::position::{EvalArgument, PositionArguments};
use super::review::Files;
use super::{Done, count};
use crate::matches::read_seconds;
use crate::output::say;
use crate::record::Record;
use crate::review::{Reviewer, report_as_json, score_text};
use crate::search::{
    Assessment, DEFAULT_HASH, Engine, LARGEST_HASH, Limits, Line, MOST_LINES, MOST_THREADS, Report, Signals,
    thread_pool,
};
use clap::Args;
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
    files: Files,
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
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(MOST_LINES))]
    lines: usize,
    /// How many threads search [default: 1, or for a file one for each core]
    #[arg(long, value_name = "N", value_parser = count(MOST_THREADS))]
    threads: Option<usize>,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH, value_parser = count(LARGEST_HASH))]
    hash: usize,
    /// Print only the result, as JSON
    #[arg(long)]
    json: bool,
}

impl Analyse {
    pub fn run(&self) -> Done {
        let mut limits = Limits { depth: self.depth, nodes: self.nodes, time: self.time, ..Limits::default() };
        if !limits.is_bounded() {
            limits.time = Some(DEFAULT_TIME);
        }
        if self.files.input().is_some() {
            let pool = thread_pool(self.threads.unwrap_or(0))?;
            let reviewer = Reviewer::new(limits, self.lines, pool.current_num_threads(), self.hash)?;
            return self.files.review((&self.position.game, &self.eval), (&reviewer, &pool), self.json);
        }
        let (record, mut engine) = (self.eval.applied_to(self.position.record()?)?, Engine::new(self.hash)?);
        (engine.threads, engine.lines) = (self.threads.unwrap_or(1), self.lines);
        let signals = Arc::new(Signals::default());
        let interrupt = signals.clone();
        ctrlc::set_handler(move || interrupt.stop.store(true, Relaxed))?;
        if self.json {
            say!("{}", report_as_json(&record, &record.think(&mut engine, &limits, &signals, &mut |_| {})));
            return Ok(());
        }
        say!("{}\n\n{}\n{}\n{}", record.variant.title(), record.diagram(), record.fen(), situation(&record));
        if !record.steps().is_empty() {
            say!("\ndepth   score     time        nodes  line");
            let report = record.think(&mut engine, &limits, &signals, &mut |report| show_depth(&record, report));
            conclude(&record, &report);
        }
        Ok(())
    }
}

fn situation(record: &Record) -> String {
    let umpire =
        record.announcement().map(|words| format!("The umpire: {words}. Only the mover's men are used below.\n"));
    umpire.unwrap_or_default() + &record.situation()
}

fn show_depth(record: &Record, report: &Report) {
    let show = |assessment: Assessment, text: &str| {
        let (score, seconds) = (score_text(record, assessment), report.time.as_secs_f64());
        say!("{:>5} {score:>7} {seconds:>7.2}s {:>12}  {text}", report.depth, report.nodes);
    };
    match record.turn().actor {
        None => show(report.assessment, "over all rolls"),
        Some(_) => {
            report.lines.iter().for_each(|line| show(line.assessment, &record.turn_texts(&line.steps).join(" ")))
        }
    }
}

fn conclude(record: &Record, report: &Report) {
    let turn = |line: &Line| record.turn_texts(&line.steps).into_iter().next().unwrap_or_default();
    let seat = record.variant.spec().board.army_name(record.seat_to_act());
    report.notes.iter().for_each(|note| say!("The umpire: {note}"));
    if record.turn().actor.is_some() {
        return say!("\nBest turn: {} ({} for {seat})", turn(&report.lines[0]), score_text(record, report.assessment));
    }
    say!(
        "\n{seat}'s chance of winning, with a draw as half: {:.1}%\n\n  odds   score  best turn",
        100.0 * report.assessment.expectation
    );
    for line in &report.lines {
        if let Some(likelihood) = line.likelihood {
            say!("{:>5.1}% {:>7}  {}", 100.0 * likelihood, score_text(record, line.assessment), turn(line));
        }
    }
}
