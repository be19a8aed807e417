//! The analysis that the page shows beside the board.

use super::{Progress, Reply, Service};
use crate::review::Score;
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_engine::search::{FULL_SKILL, Limits, Line, Report};
use hensoku_play::browser::{AdvisedStep, advice_for};
use rand::SeedableRng;
use serde::Serialize;
use std::time::Duration;

const MULTI_PV: usize = 3;
/// Before a roll, a search gives a line for each roll.
const MAX_SHOWN_LINES: usize = 2 * MULTI_PV;
const MAX_SHOWN_TURNS: usize = 12;
const MAX_TIME: Duration = Duration::from_secs(300);

/// What a search has found at one depth.
#[derive(Serialize)]
pub struct Analysis {
    depth: u32,
    nodes: u64,
    /// Whose scores these are: the first side's, or with three sides those of the seat to act.
    seat: usize,
    score: String,
    /// The share of the point that the seat can expect.
    share: f64,
    lines: Vec<AnalysedLine>,
}

#[derive(Serialize)]
struct AnalysedLine {
    score: String,
    /// How much less of the point it gives than the best line.
    loss: f64,
    turns: Vec<String>,
    /// The first turn, as it is drawn and as it is typed. Nobody can play a turn that begins with a roll.
    advice: Vec<AdvisedStep>,
    play: Option<String>,
}

impl Service {
    /// Sends each depth until it is stopped. It searches the person's view with a fixed seed, so it cannot tell of more.
    pub(super) fn analyse(&self, table: &str, at: Option<usize>, progress: &Progress) -> Reply<()> {
        let (known, evaluator) = self.in_room(table, |kept| {
            let known = match at {
                Some(played) => kept.room.sitting().knowledge_after(played)?,
                None => kept.room.sitting().knowledge()?,
            };
            Ok((known, kept.room.searcher.evaluator().clone()))
        })?;

        self.with_engine(&evaluator, |engine| {
            engine.lines = MULTI_PV;
            engine.skill = FULL_SKILL;
            engine.random = Random::seed_from_u64(0);

            let limits = Limits { time: Some(MAX_TIME), ..Limits::default() };
            let mut send = |report: &Report| progress.send(&describe(&known, report));
            let last_report = engine.think(&known, &limits, progress.signals, &mut send);
            send(&last_report);
            Ok(())
        })
    }
}

fn describe(known: &Game, report: &Report) -> Analysis {
    let seat = if known.variant.spec().sides() == 2 { Army::WHITE } else { known.seat_to_act() };
    let score = seen_from(seat, known, Score::of_report(known, report));
    let lines = report.lines.iter().filter(|line| !line.steps.is_empty()).take(MAX_SHOWN_LINES);
    Analysis {
        depth: report.depth,
        nodes: report.nodes,
        seat: seat.index(),
        score: format!("{score:#}"),
        share: score.assessment.expectation,
        lines: lines.map(|line| describe_line(seat, known, report, line)).collect(),
    }
}

fn describe_line(seat: Army, known: &Game, report: &Report, line: &Line) -> AnalysedLine {
    let mut turns = if known.has_secrets() { known.turn_texts(&line.steps) } else { known.san_turns(&line.steps) };
    turns.truncate(MAX_SHOWN_TURNS);
    let first_turn = known.turns(&line.steps).first().copied().unwrap_or_default();
    let score = seen_from(seat, known, Score::of_line(known, line));
    AnalysedLine {
        score: format!("{score:#}"),
        loss: report.lines[0].assessment.expectation - line.assessment.expectation,
        turns,
        advice: advice_for(known, first_turn),
        play: known.turn().actor.map(|_| known.turn_text(first_turn)),
    }
}

/// A search's score is that of the side to act.
fn seen_from(seat: Army, known: &Game, score: Score) -> Score {
    if known.side_to_act() == seat { score } else { score.flipped() }
}
