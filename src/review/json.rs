//! The result of a search, as `analyse --json` prints it.

use super::numbering::numbered_line;
use super::score::Bound;
use super::{Score, first_turn};
use hensoku_core::game::Game;
use hensoku_core::ruleset::fen;
use hensoku_engine::Whereabouts;
use hensoku_engine::search::{Assessment, Line, Report};
use hensoku_play::wdl::Wdl;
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
    /// The scores come from endgame tables.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    exact: bool,
    /// Wins, draws and losses, in thousandths.
    wdl: [u32; 3],
    depth: u32,
    nodes: u64,
    nps: u64,
    seconds: f64,
    lines: Vec<LineJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    enemy: Vec<WhereaboutsJson>,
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
            lowerbound: Score::of_report(game, report).bound == Bound::Lower,
            exact: report.is_exact,
            wdl: Wdl::of_report(game, report).per_mille(),
            depth: report.depth,
            nodes: report.nodes,
            nps: report.nodes_per_second(),
            seconds: report.time.as_secs_f64(),
            lines: lines.map(|line| LineJson::new(game, report, line)).collect(),
            enemy: Vec::new(),
        }
    }

    pub fn with_enemy(self, game: &Game, whereabouts: &[Whereabouts]) -> Self {
        let spec = game.variant.spec();
        let as_json = |found: &Whereabouts| WhereaboutsJson {
            man: fen::man_text(spec, found.man),
            cell: spec.board.name(found.cell).into(),
            chance: found.chance,
        };
        Self { enemy: whereabouts.iter().map(as_json).collect(), ..self }
    }
}

#[derive(Serialize)]
struct WhereaboutsJson {
    man: String,
    cell: String,
    chance: f64,
}

#[derive(Serialize)]
struct LineJson {
    turn: Option<String>,
    score: ScoreJson,
    wdl: [u32; 3],
    pv: Vec<String>,
    /// The same line in SAN, with its numbers.
    san: String,
    /// The probability of the roll that the line begins with.
    likelihood: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lowerbound: bool,
}

impl LineJson {
    fn new(game: &Game, report: &Report, line: &Line) -> Self {
        let pv = game.turn_texts(&line.steps);
        Self {
            turn: pv.first().cloned(),
            score: line.assessment.into(),
            wdl: Wdl::of_line(game, report, line).per_mille(),
            pv,
            san: numbered_line(game, &line.steps),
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
