//! From the principal variation (PV) that the search leaves to a legal line with a whole turn.

use super::provisional::with_confirmations;
use super::score::Score;
use super::worker::Worker;
use hensoku_core::position::{Position, Step};

/// A seat whose opponents are all skipped stops after so many steps, and is asked again.
const MAX_STEPS_IN_A_ROW: usize = 16;

/// A line from the root, as the search scores it.
#[derive(Clone, Default)]
pub struct RootLine {
    pub score: Score,
    pub steps: Vec<Step>,
    /// Of the roll that the line begins with, or 1.
    pub odds: u32,
}

impl RootLine {
    /// A line that begins with a choice, not with a roll.
    pub fn new(score: Score, steps: Vec<Step>) -> Self {
        Self { score, steps, odds: 1 }
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Makes a line of a PV from the root, and lengthens it to a whole turn if it is shorter.
    pub(super) fn root_line(&self, score: Score, pv: &[Step]) -> RootLine {
        let root = self.task.root;
        let mut steps = with_confirmations(self.rules, root, pv);
        let mut pos = *root;
        for index in 0.. {
            let is_endless = index >= MAX_STEPS_IN_A_ROW && self.rules.is_between_turns(&pos);
            if pos.turn.actor.is_none() || pos.turn.actor != root.turn.actor || is_endless {
                break;
            }
            if index == steps.len() {
                let Some(step) = self.guess_step(&pos, index == 0) else { break };
                steps.push(step);
            }
            pos = self.rules.play(&pos, steps[index]);
        }
        RootLine::new(score, steps)
    }

    /// A step chosen without a search: the TT move, or else the one with the best evaluation.
    fn guess_step(&self, pos: &Position<W>, is_root: bool) -> Option<Step> {
        let search_moves = &self.task.limits.search_moves;
        let legal = if is_root && !search_moves.is_empty() { search_moves.clone() } else { self.rules.steps(pos) };

        if let Some(entry) = self.tt_probe(self.tt_key(pos))
            && legal.contains(&entry.step)
        {
            return Some(entry.step);
        }
        legal.into_iter().max_by_key(|&step| self.evaluate_step(pos, step))
    }

    fn evaluate_step(&self, pos: &Position<W>, step: Step) -> Score {
        let mut after = self.rules.make_step(pos, step);
        self.rules.hand_over(&mut after, pos.turn.seat);
        let score = if self.rules.has_step(&after) { self.evaluate(&after) } else { self.terminal_score(&after) };
        if self.flips(pos, &after) { -score } else { score }
    }
}
