//! From the principal variation (PV) that the search leaves to a legal line with a whole turn.

use super::params;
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
    /// Tells its first turn from the other lines'.
    pub turn_id: u64,
    /// It has failed high, or not every turn was searched, so the true score may be higher.
    pub is_lower_bound: bool,
}

impl<const W: usize> Worker<'_, W> {
    /// Makes a line of a PV from the root, and lengthens it to a whole turn if it is shorter.
    pub(super) fn root_line(&self, score: Score, pv: &[Step]) -> RootLine {
        let root = self.task.root;
        let mut steps = with_confirmations(self.rules, root, pv);
        self.complete_turn(root, &mut steps, 0);
        RootLine { score, odds: 1, turn_id: self.first_turn_id(&steps), is_lower_bound: false, steps }
    }

    /// Lengthens a line from the root until it has a whole reply to ponder on, unless a roll or the end comes first.
    pub(super) fn add_reply(&self, steps: &mut Vec<Step>) {
        let root = self.task.root;
        let length = self.rules.turn_length(root, steps);
        let end = steps[..length].iter().fold(*root, |pos, &step| self.rules.play(&pos, step));
        let occurrences = 1 + self.task.earlier_turns.iter().filter(|&&key| key == end.key()).count();
        let is_repeated = self.rules.spec.repetitions.is_some_and(|times| occurrences >= times.into());
        if end.turn.actor != root.turn.actor && !is_repeated && self.rules.outcome(&end, &[]).is_none() {
            self.complete_turn(&end, steps, length);
        }
    }

    /// Guesses the steps that a line lacks of the turn that begins at `start`, after the line's `first` steps.
    fn complete_turn(&self, start: &Position<W>, steps: &mut Vec<Step>, first: usize) {
        let mut pos = *start;
        for index in first.. {
            let is_endless = index >= first + MAX_STEPS_IN_A_ROW && self.rules.is_between_turns(&pos);
            if pos.turn.actor.is_none() || pos.turn.actor != start.turn.actor || is_endless {
                break;
            }
            if index == steps.len() {
                let Some(step) = self.guess_step(&pos, index == 0) else { break };
                steps.push(step);
            }
            pos = self.rules.play(&pos, steps[index]);
        }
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
        // The time may be up, so the work is bounded however long the turn is.
        let max_steps = params::GUESS_MAX_STEPS / usize::from(pos.turn.left().max(1));
        legal.into_iter().take(max_steps).max_by_key(|&step| self.evaluate_step(pos, step))
    }

    fn evaluate_step(&self, pos: &Position<W>, step: Step) -> Score {
        let mut after = self.rules.make_step(pos, step);
        self.rules.hand_over(&mut after, pos.turn.seat);
        let score = if self.rules.has_step(&after) { self.evaluate(&after) } else { self.terminal_score(&after) };
        if self.flips(pos, &after) { -score } else { score }
    }
}
