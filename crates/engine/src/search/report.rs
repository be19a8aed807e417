//! What a search tells its caller.

use super::assessment::Assessment;
use super::params;
use super::pv::RootLine;
use super::score::{CERTAIN, FORCED, Score};
use super::worker::Worker;
use crate::eval::MAX_EVAL;
use hensoku_core::position::Step;
use std::cmp::Reverse;
use std::time::Duration;

/// Analysis before a roll shows at most so many rolls, unless MultiPV asks for more.
const ROLLS_SHOWN: usize = 24;
/// Keeps the speed of a search that took no time finite.
const MIN_SECONDS: f64 = 1e-6;

/// What a search has found so far.
#[derive(Clone, Debug)]
pub struct Report {
    /// The whole turns that have been searched.
    pub depth: u32,
    /// The longest path, in steps.
    pub seldepth: usize,
    pub nodes: u64,
    pub time: Duration,
    /// How full the transposition table is, in thousandths.
    pub hashfull: usize,
    pub assessment: Assessment,
    /// Whether a network had a part in the scores, which makes them surer.
    pub has_network: bool,
    /// The scores come from endgame tables, and are not estimates.
    pub is_exact: bool,
    /// Best first, or one for each roll if a roll is due. There is always one; in a finished game it has no steps.
    pub lines: Vec<Line>,
    /// What an umpire said to the tries that came before the turn.
    pub notes: Vec<String>,
}

impl Report {
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(MIN_SECONDS)) as u64
    }
}

/// A principal variation (PV).
#[derive(Clone, Debug)]
pub struct Line {
    pub assessment: Assessment,
    /// The search was stopped when it knew only that the true score is at least this.
    pub is_lower_bound: bool,
    /// At least a whole turn.
    pub steps: Vec<Step>,
    /// Of the roll that the line begins with.
    pub likelihood: Option<f64>,
}

impl<const W: usize> Worker<'_, W> {
    pub(super) fn report(&self, lines: &[RootLine], depth: u32) -> Report {
        let awaits_roll = self.task.root.turn.actor.is_none();
        let total_odds: i64 = lines.iter().map(|line| i64::from(line.odds)).sum();
        let score = if awaits_roll { expected_score(lines, total_odds) } else { best_score(lines) };

        let max_centipawns = self.max_centipawns(lines);
        let assess = |score: Score| {
            let mut assessment = self.assess(score);
            if assessment.mate.is_none() {
                assessment.centipawns = assessment.centipawns.clamp(-max_centipawns, max_centipawns);
            }
            assessment
        };

        let mut shown: Vec<&RootLine> = lines.iter().collect();
        if awaits_roll {
            shown.sort_by_key(|line| Reverse(line.odds));
            shown.truncate(ROLLS_SHOWN.max(self.shared.multi_pv));
        }
        let shown = shown.into_iter().map(|line| Line {
            assessment: assess(line.score),
            is_lower_bound: line.is_lower_bound,
            steps: line.steps.clone(),
            likelihood: (awaits_roll && !line.steps.is_empty()).then(|| f64::from(line.odds) / total_odds as f64),
        });

        Report {
            depth,
            seldepth: self.seldepth,
            nodes: self.total_nodes(),
            time: self.shared.deadline.elapsed(),
            hashfull: self.tt.hashfull(),
            assessment: assess(score),
            has_network: self.evaluator.has_network(),
            is_exact: false,
            lines: shown.collect(),
            notes: Vec::new(),
        }
    }

    /// A score beyond every evaluation only ranks a result that is not proved, so it shows as no more than this.
    fn max_centipawns(&self, lines: &[RootLine]) -> i32 {
        let sizes = lines.iter().map(|line| self.assess(line.score).centipawns.abs());
        sizes.filter(|&size| size <= MAX_EVAL).fold(params::UNPROVED_WIN_CENTIPAWNS, i32::max)
    }

    fn assess(&self, score: Score) -> Assessment {
        let sides = if self.rules.spec.has_teams { 2 } else { self.rules.seat_count(self.task.root).max(2) };
        Assessment::among(sides.into(), score, self.rules.spec.has_chance)
    }
}

fn best_score(lines: &[RootLine]) -> Score {
    lines.iter().map(|line| line.score).max().unwrap_or(0)
}

/// The average over a line for each roll. A result that no roll can change is forced, and as slow as the slowest.
fn expected_score(lines: &[RootLine], total_odds: i64) -> Score {
    let best = best_score(lines);
    if best <= -FORCED {
        return best;
    }
    let worst = lines.iter().map(|line| line.score).min().unwrap_or(0);
    if worst >= FORCED {
        return worst;
    }
    let weighted = lines.iter().map(|line| i64::from(line.score.clamp(-CERTAIN, CERTAIN)) * i64::from(line.odds));
    weighted.sum::<i64>().div_euclid(total_odds.max(1)) as Score
}
