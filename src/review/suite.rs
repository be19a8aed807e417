//! One position of an EPD test suite.

use super::numbering::numbered_line;
use super::{AnalysisJson, EnginePool, Reviewer, Score, begins_with};
use hensoku_core::game::Game;
use hensoku_core::pgn::{Epd, Replayer};
use hensoku_core::position::Step;
use hensoku_core::ruleset::StepError;
use hensoku_core::ruleset::fen::FenError;
use hensoku_core::variant::VariantError;
use hensoku_core::words::{one_line, quoted};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{OutOfMemory, Report};
use hensoku_play::files::{EvalFile, EvalFileError, evaluator_for};
use serde::Serialize;

// The opcodes that a search is judged by.
const BEST_MOVES: &str = "bm";
const AVOID_MOVES: &str = "am";
const DIRECT_MATE: &str = "dm";

/// The opcode that names a line's game.
const VARIANT: &str = "variant";

/// Why a line of a suite cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum EpdError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Weights(#[from] EvalFileError),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("dm needs a number, not {}", quoted(.operand))]
    MateDistance { operand: String },
}

/// Finds each line's game: the one that it names, or else the suite's.
pub struct SuiteVariants<'a> {
    pub engines: &'a EnginePool,
    pub start: Game,
    pub replayer: Replayer,
    pub eval_file: Option<EvalFile>,
    /// That of the last line, so that a run of lines in one game loads its network once.
    pub evaluator: AnyEvaluator,
}

/// A line of a suite, with the start of its game and a reviewer for that.
pub struct SuiteLine<'a> {
    pub epd: Epd,
    start: Game,
    reviewer: Reviewer<'a>,
}

impl<'a> SuiteVariants<'a> {
    pub fn prepare(&mut self, epd: Epd) -> Result<SuiteLine<'a>, EpdError> {
        let start = match epd.get(VARIANT) {
            Some(name) => self.replayer.start_of(Some(name))?,
            None => self.start.clone(),
        };
        if !self.evaluator.is_for(&start.variant) {
            self.evaluator = evaluator_for(&start.variant, self.eval_file.as_ref())?;
        }
        Ok(SuiteLine { epd, start, reviewer: self.engines.reviewer(self.evaluator.clone())? })
    }
}

pub struct PositionReview<'a> {
    epd: &'a Epd,
    game: Game,
    report: Report,
    /// What had to be dropped from the FEN.
    pub warnings: Vec<String>,
    /// `None` if the line asks for nothing.
    pub is_solved: Option<bool>,
}

impl<'a> PositionReview<'a> {
    /// Searches a line's position.
    pub fn new(line: &'a SuiteLine) -> Result<Self, EpdError> {
        let SuiteLine { epd, start, reviewer } = line;
        let mut game = start.clone();
        let warnings = game.set_fen(&epd.fen)?;
        let solution = Solution::parse(&game, epd)?;

        let report = reviewer.think(&game);
        let is_solved = solution.is_given().then(|| solution.is_found(&game, &report));
        Ok(Self { epd, game, report, warnings, is_solved })
    }

    pub fn as_text(&self) -> String {
        let name = match self.epd.get("id") {
            Some(id) => one_line(id),
            None => format!("line {}", self.epd.line),
        };
        let verdict = match self.is_solved {
            Some(true) => "solved",
            Some(false) => "missed",
            None => "",
        };
        let score = Score::of_report(&self.game, &self.report);
        let pv = numbered_line(&self.game, &self.report.lines[0].steps);

        let mut text = format!("{name:<12} {verdict:<6} {score:>8}/{:<2} {pv}", self.report.depth);
        for opcode in [BEST_MOVES, AVOID_MOVES, DIRECT_MATE] {
            if let Some(operands) = self.epd.get(opcode) {
                text += &format!("  [{opcode} {operands}]");
            }
        }
        text
    }

    pub fn as_json(&self) -> impl Serialize {
        PositionJson {
            line: self.epd.line,
            id: self.epd.get("id"),
            solved: self.is_solved,
            analysis: AnalysisJson::new(&self.game, &self.report),
        }
    }
}

#[derive(Serialize)]
struct PositionJson<'a> {
    line: u64,
    id: Option<&'a str>,
    solved: Option<bool>,
    #[serde(flatten)]
    analysis: AnalysisJson,
}

/// What a line asks of the search. Each part that is given has to hold.
struct Solution {
    best_turns: Option<Vec<Vec<Step>>>,
    avoided_turns: Option<Vec<Vec<Step>>>,
    /// A mate in at most so many turns, against the mover if negative.
    mate: Option<i32>,
}

impl Solution {
    fn parse(game: &Game, epd: &Epd) -> Result<Self, EpdError> {
        Ok(Self {
            best_turns: epd.turns(BEST_MOVES).map(|texts| parse_turns(game, &texts)).transpose()?,
            avoided_turns: epd.turns(AVOID_MOVES).map(|texts| parse_turns(game, &texts)).transpose()?,
            mate: epd.get(DIRECT_MATE).map(parse_mate).transpose()?,
        })
    }

    fn is_given(&self) -> bool {
        self.best_turns.is_some() || self.avoided_turns.is_some() || self.mate.is_some()
    }

    fn is_found(&self, game: &Game, report: &Report) -> bool {
        let pv = &report.lines[0].steps;
        let plays_one_of = |turns: &[Vec<Step>]| turns.iter().any(|turn| begins_with(game, pv, turn));

        self.best_turns.as_deref().is_none_or(plays_one_of)
            && !self.avoided_turns.as_deref().is_some_and(plays_one_of)
            && self.mate.is_none_or(|turns| mates_within(report, turns))
    }
}

/// Reads turns that are each played from the game's position, which has no steps before it.
fn parse_turns(game: &Game, texts: &[String]) -> Result<Vec<Vec<Step>>, StepError> {
    debug_assert_eq!(game.played(), 0);

    let mut turns = Vec::new();
    for turn in texts {
        let mut after = game.clone();
        after.play_text(turn)?;
        turns.push(after.steps_in(0..after.played()));
    }
    Ok(turns)
}

fn parse_mate(operand: &str) -> Result<i32, EpdError> {
    operand.parse().map_err(|_| EpdError::MateDistance { operand: operand.into() })
}

fn mates_within(report: &Report, max_turns: i32) -> bool {
    let Some(turns) = report.assessment.mate else { return false };
    turns.signum() == max_turns.signum() && turns.unsigned_abs() <= max_turns.unsigned_abs()
}
