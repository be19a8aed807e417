//! The result of a search, as `analyse --json` prints it.

use super::first_turn;
use hensoku_core::game::Game;
use hensoku_engine::search::{Assessment, Line, Report};
use serde::Serialize;

#[derive(Serialize)]
pub struct AnalysisJson {
    variant: String,
    fen: String,
    /// `*` while the game goes on.
    result: String,
    /// The moves that the present turn has in all.
    series: u8,
    moves_left: u8,
    /// Null if the game is over or a roll is due.
    bestmove: Option<String>,
    score: ScoreJson,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lowerbound: bool,
    depth: u32,
    nodes: u64,
    nps: u64,
    seconds: f64,
    lines: Vec<LineJson>,
}

impl AnalysisJson {
    pub fn new(game: &Game, report: &Report) -> Self {
        let turn = game.turn();
        let bestmove = if turn.actor.is_some() { first_turn(game, &report.lines[0].steps) } else { None };
        let lines = report.lines.iter().filter(|line| !line.steps.is_empty());
        Self {
            variant: game.variant.name(),
            fen: game.fen(),
            result: game.outcome().map_or("*".into(), |outcome| outcome.to_string()),
            series: turn.length,
            moves_left: turn.left(),
            bestmove,
            score: report.assessment.into(),
            lowerbound: report.lines[0].is_lower_bound,
            depth: report.depth,
            nodes: report.nodes,
            nps: report.nodes_per_second(),
            seconds: report.time.as_secs_f64(),
            lines: lines.map(|line| LineJson::new(game, line)).collect(),
        }
    }
}

#[derive(Serialize)]
struct LineJson {
    turn: Option<String>,
    score: ScoreJson,
    pv: Vec<String>,
    /// The probability of the roll that the line begins with.
    likelihood: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lowerbound: bool,
}

impl LineJson {
    fn new(game: &Game, line: &Line) -> Self {
        let pv = game.turn_texts(&line.steps);
        Self {
            turn: pv.first().cloned(),
            score: line.assessment.into(),
            pv,
            likelihood: line.likelihood,
            lowerbound: line.is_lower_bound,
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum ScoreJson {
    Mate { mate: i32, expectation: f64 },
    Centipawns { cp: i32, expectation: f64 },
}

impl From<Assessment> for ScoreJson {
    fn from(assessment: Assessment) -> Self {
        let expectation = assessment.expectation;
        match assessment.mate {
            Some(mate) => Self::Mate { mate, expectation },
            None => Self::Centipawns { cp: assessment.centipawns, expectation },
        }
    }
}
