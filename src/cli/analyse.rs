//! `hensoku analyse`

use super::position::{EvalArgument, PositionArguments};
use super::review::Files;
use super::{Done, count};
use crate::review::{Reviewer, report_as_json, score_text};
use clap::Args;
use hensoku_core::game::Game;
use hensoku_core::variant::{Catalogue, DEFAULT_GAME};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{
    Assessment, DEFAULT_HASH, Engine, Limits, Line, MAX_HASH, MAX_LINES, MAX_THREADS, Report, Signals, thread_pool,
};
use hensoku_lab::matches::read_seconds;
use hensoku_play::drawing;
use hensoku_play::output::say;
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
    pub fn run(&self) -> Done {
        let mut limits = Limits { depth: self.depth, nodes: self.nodes, time: self.time, ..Limits::default() };
        if !limits.is_bounded() {
            limits.time = Some(DEFAULT_TIME);
        }
        if self.files.input().is_some() {
            let pool = thread_pool(self.threads.unwrap_or(0))?;
            // Each game of the file brings its own evaluator.
            let chess = Catalogue::default().load(DEFAULT_GAME, false)?.into();
            let reviewer = Reviewer::new(
                AnyEvaluator::with_weights(&chess, None)?,
                limits,
                self.lines,
                pool.current_num_threads(),
                self.hash,
            )?;
            return self.files.review((&self.position.game, &self.eval), (&reviewer, &pool), self.json);
        }
        let game = self.position.game()?;
        let mut engine = Engine::new(self.eval.evaluator(&game)?, self.hash)?;
        (engine.threads, engine.lines) = (self.threads.unwrap_or(1), self.lines);
        let signals = Arc::new(Signals::default());
        let interrupt = signals.clone();
        ctrlc::set_handler(move || interrupt.stop.store(true, Relaxed))?;
        if self.json {
            say!("{}", report_as_json(&game, &engine.think(&game, &limits, &signals, &mut |_| {})));
            return Ok(());
        }
        say!("{}\n\n{}\n{}\n{}", game.variant.title(), drawing::diagram(&game), game.fen(), situation(&game));
        if !game.steps().is_empty() {
            say!("\ndepth   score     time        nodes  line");
            let report = engine.think(&game, &limits, &signals, &mut |report| show_depth(&game, report));
            conclude(&game, &report);
        }
        Ok(())
    }
}

fn situation(game: &Game) -> String {
    let umpire =
        game.announcement().map(|words| format!("The umpire: {words}. Only the mover's men are used below.\n"));
    umpire.unwrap_or_default() + &game.situation()
}

fn show_depth(game: &Game, report: &Report) {
    let show = |assessment: Assessment, text: &str| {
        let (score, seconds) = (score_text(game, assessment), report.time.as_secs_f64());
        say!("{:>5} {score:>7} {seconds:>7.2}s {:>12}  {text}", report.depth, report.nodes);
    };
    match game.turn().actor {
        None => show(report.assessment, "over all rolls"),
        Some(_) => report.lines.iter().for_each(|line| show(line.assessment, &game.turn_texts(&line.steps).join(" "))),
    }
}

fn conclude(game: &Game, report: &Report) {
    let turn = |line: &Line| game.turn_texts(&line.steps).into_iter().next().unwrap_or_default();
    let seat = game.variant.spec().board.army_name(game.seat_to_act());
    report.notes.iter().for_each(|note| say!("The umpire: {note}"));
    if game.turn().actor.is_some() {
        return say!("\nBest turn: {} ({} for {seat})", turn(&report.lines[0]), score_text(game, report.assessment));
    }
    say!(
        "\n{seat}'s chance of winning, with a draw as half: {:.1}%\n\n  odds   score  best turn",
        100.0 * report.assessment.expectation
    );
    for line in &report.lines {
        if let Some(likelihood) = line.likelihood {
            say!("{:>5.1}% {:>7}  {}", 100.0 * likelihood, score_text(game, line.assessment), turn(line));
        }
    }
}
