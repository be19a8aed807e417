//! What a search has found, as text and numbers.

use super::Game;
use hensoku_core::ruleset::WHOLE;
use hensoku_engine::search::{self, Assessment, Report};
use serde::Serialize;

/// The lead that the search gives a won game.
const WON_CENTIPAWNS: i32 = 20_000;

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The best turn, unless the game is over or a roll is due.
    pub turn: Option<String>,
    /// Before a roll, this is the average over the rolls.
    pub score: Score,
    /// Best first. Before a roll, the likeliest rolls have one each.
    pub lines: Vec<Line>,
    /// In whole turns.
    pub depth: u32,
    /// The positions that were looked at.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
}

/// How good a position is for the seat to act.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The lead, in hundredths of a pawn.
    pub centipawns: i32,
    /// The seat's own turns until it wins by force, or, if negative, until it loses.
    pub mate: Option<i32>,
    /// The expected share of the point, from 0 to 1.
    pub expectation: f64,
}

/// A principal variation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Line {
    /// In coordinates.
    pub turns: Vec<String>,
    /// The same in SAN. While men are hidden these are coordinates too, since SAN would tell of them.
    pub san: Vec<String>,
    /// What the line leads to.
    pub score: Score,
    /// The search was stopped when it knew only that the true score is at least this.
    pub is_lower_bound: bool,
    /// The probability of the roll that it begins with.
    pub chance: Option<f64>,
}

impl Analysis {
    /// For a game that has ended with a share of the `WHOLE` for the seat to act. A win or a loss is a mate in 0.
    pub(super) fn of_result(share: u8) -> Self {
        let (centipawns, mate) = match share {
            0 => (-WON_CENTIPAWNS, Some(0)),
            WHOLE => (WON_CENTIPAWNS, Some(0)),
            _ => (0, None),
        };
        let score = Score { centipawns, mate, expectation: f64::from(share) / f64::from(WHOLE) };
        Self { turn: None, score, lines: Vec::new(), depth: 0, nodes: 0, seconds: 0.0 }
    }
}

impl Score {
    fn of(Assessment { centipawns, mate, expectation }: Assessment) -> Self {
        Self { centipawns, mate, expectation }
    }
}

impl Game {
    pub(super) fn analysis_of(&self, report: &Report) -> Analysis {
        let lines = report.lines.iter().filter(|line| !line.steps.is_empty());
        let lines: Vec<Line> = lines.map(|line| self.line_of(line)).collect();
        let best_line = if self.is_roll_due() { None } else { lines.first() };
        Analysis {
            turn: best_line.and_then(|line| line.turns.first().cloned()),
            score: Score::of(report.assessment),
            lines,
            depth: report.depth,
            nodes: report.nodes,
            seconds: report.time.as_secs_f64(),
        }
    }

    fn line_of(&self, line: &search::Line) -> Line {
        let turns = self.game.turn_texts(&line.steps);
        Line {
            san: if self.game.has_secrets() { turns.clone() } else { self.game.san_turns(&line.steps) },
            turns,
            score: Score::of(line.assessment),
            is_lower_bound: line.is_lower_bound,
            chance: line.likelihood,
        }
    }
}
