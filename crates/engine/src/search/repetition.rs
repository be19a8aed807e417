//! Repetitions and other draws in games that decide some of them, by perpetual check or on points.

use super::score::{Score, is_forced};
use super::worker::{Task, Worker};
use crate::eval::MAX_EVAL;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Cycle, Hooks, Outcome};

/// How many steps before the root are kept. No repetition that the search looks for is longer.
const MAX_PAST: usize = 256;
/// A position that comes round for the first time has occurred so often.
const TWOFOLD: u8 = 2;

/// The end of the game's past and then the search's path, with the step that was played in each position.
/// It stays empty in a game that draws every repetition.
pub struct Path<const W: usize> {
    steps: Vec<(Position<W>, Step)>,
    /// How many of them come before the root.
    root: usize,
}

impl<const W: usize> Path<W> {
    pub fn new(task: &Task<W>) -> Self {
        let is_needed = task.evaluator.rules.has_hook(Hooks::REPETITION | Hooks::TIEBREAK);
        let root = if is_needed { task.past.len().min(MAX_PAST) } else { 0 };
        Self { steps: task.past[task.past.len() - root..].into(), root }
    }

    /// Notes the step that is made `ply` steps from the root.
    #[inline(never)]
    pub fn record(&mut self, ply: usize, pos: &Position<W>, step: Step) {
        self.steps.truncate(self.root + ply);
        self.steps.push((*pos, step));
    }

    fn before(&self, ply: usize) -> &[(Position<W>, Step)] {
        &self.steps[..self.root + ply]
    }
}

impl<const W: usize> Worker<'_, W> {
    /// The score of a position that would be drawn in chess, in a game with rules for that.
    #[cold]
    pub(super) fn decided_draw_score(&self, pos: &Position<W>) -> Score {
        let rules = self.rules;
        let past = self.path.before(self.ply);
        if self.frame().null_move_height.is_none()
            && let Some(outcome) = rules.outcome(pos, past)
        {
            return self.outcome_score(pos, outcome);
        }

        // The game is not over yet. But the side that the rules would blame gains nothing by going round again.
        let outcome = match Cycle::find(rules, past, pos, TWOFOLD) {
            Some(cycle) => rules.repetition(&cycle),
            None => rules.drawn(pos, "no progress"),
        };
        self.unforced_score(pos, outcome)
    }

    /// The score of an outcome that is as good as certain, but has no known distance and is no mate to announce.
    fn unforced_score(&self, pos: &Position<W>, outcome: Outcome) -> Score {
        let score = self.outcome_score(pos, outcome);
        if is_forced(score) { score.signum() * MAX_EVAL } else { score }
    }
}
