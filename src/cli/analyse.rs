//! `hensoku analyse`

use super::position::PositionArguments;
use super::{Done, count};
use crate::output::say;
use crate::record::Record;
use crate::search::{
    Assessment, DEFAULT_HASH, Engine, LARGEST_HASH, Limits, Line, MOST_LINES, MOST_THREADS, Report, Signals,
};
use clap::Args;
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Analyse {
    #[command(flatten)]
    position: PositionArguments,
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
    /// How many threads search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(MOST_THREADS))]
    threads: usize,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH, value_parser = count(LARGEST_HASH))]
    hash: usize,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
}

fn read_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds")
}

impl Analyse {
    pub fn run(&self) -> Done {
        let (record, mut engine) = (self.position.record()?, Engine::new(self.hash)?);
        (engine.threads, engine.lines) = (self.threads, self.lines);
        let mut limits = Limits { depth: self.depth, nodes: self.nodes, time: self.time, ..Limits::default() };
        if !limits.is_bounded() {
            limits.time = Some(DEFAULT_TIME);
        }
        let signals = Arc::new(Signals::default());
        let interrupt = signals.clone();
        ctrlc::set_handler(move || interrupt.stop.store(true, Relaxed))?;
        if self.json {
            say!("{}", as_json(&record, &record.think(&mut engine, &limits, &signals, &mut |_| {})));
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
    let (turn, seat) = (record.turn(), record.variant.spec().board.army_name(record.seat_to_act()));
    let announcement = record
        .announcement()
        .map_or(String::new(), |words| format!("The umpire: {words}. Only the mover's men are used below.\n"));
    announcement
        + &match record.outcome() {
            Some(outcome) => format!("The game is over: {outcome}"),
            None if turn.actor.is_none() => format!("{seat} to roll."),
            None if turn.is_placing => format!("{seat} to place {} men.", turn.left()),
            None if turn.seat != record.seat_to_act() => format!("{seat} to accept or refuse."),
            None if turn.length > 1 => {
                format!("{seat} to move, with {} of {} moves left in the turn.", turn.left(), turn.length)
            }
            None => format!("{seat} to move."),
        }
}

/// Pawns or a distance to mate, or in a game of chance the expected share of the point.
fn score_text(record: &Record, assessment: Assessment) -> String {
    match assessment.mate {
        Some(turns) => format!("mate {turns}"),
        None if record.variant.spec().has_chance => format!("{:.1}%", 100.0 * assessment.expectation),
        None => format!("{:+.2}", f64::from(assessment.centipawns) / 100.0),
    }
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

fn as_json(record: &Record, report: &Report) -> Value {
    let score = |Assessment { centipawns, mate, expectation }: Assessment| match mate {
        Some(turns) => json!({ "mate": turns, "expectation": expectation }),
        None => json!({ "cp": centipawns, "expectation": expectation }),
    };
    let line = |line: &Line| {
        let turns = record.turn_texts(&line.steps);
        json!({ "turn": turns.first(), "score": score(line.assessment), "pv": turns, "likelihood": line.likelihood })
    };
    json!({
        "variant": record.variant.name(),
        "fen": record.fen(),
        "result": record.outcome().map_or("*".into(), |outcome| outcome.to_string()),
        "series": record.turn().length,
    "moves_left": record.turn().left(),
        "bestmove": record.turn().actor.and_then(|_| record.turn_texts(&report.lines[0].steps).into_iter().next()),
        "score": score(report.assessment),
        "depth": report.depth,
        "nodes": report.nodes,
        "nps": report.nodes_per_second(),
        "seconds": report.time.as_secs_f64(),
        "lines": report.lines.iter().filter(|line| !line.steps.is_empty()).map(line).collect::<Vec<_>>(),
    })
}
