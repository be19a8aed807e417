//! The lines of one iteration: the best few turns (MultiPV), or one line for each roll.

use super::pv::RootLine;
use super::score::Window;
use super::worker::Worker;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};

impl<const W: usize> Worker<'_, W> {
    /// The best turns, each found with the better ones left out. `previous` are the last iteration's.
    pub(super) fn best_lines(&mut self, previous: &[RootLine]) -> Vec<RootLine> {
        let mut lines = Vec::new();
        while lines.len() < self.shared.multi_pv && !self.is_stopped() {
            let previous_score = previous.get(lines.len()).map(|line| line.score);
            if self.uses_beams() {
                self.try_first_again(previous);
            }
            let Some(line) = self.aspiration_search(previous_score) else { break };

            if self.taken_turns.contains(&line.turn_id) {
                break;
            }
            self.taken_turns.push(line.turn_id);
            lines.push(line);
        }
        self.taken_turns.clear();
        lines.sort_by_key(|line| -line.score);
        lines
    }

    /// A beam may not come upon a turn twice, so it is given the best of the `previous` ones that is still to be had.
    fn try_first_again(&mut self, previous: &[RootLine]) {
        let Some(line) = previous.iter().find(|line| !self.taken_turns.contains(&line.turn_id)) else { return };
        let length = self.rules.turn_length(self.task.root, &line.steps);
        self.set_root_killer_turn(&line.steps[..length]);
    }

    /// The lines of a root at which the dice are due.
    pub(super) fn line_for_each_roll(&mut self) -> Vec<RootLine> {
        let root = self.task.root;
        let mut lines = Vec::new();
        for roll in self.rules.steps(root) {
            let after = self.rules.play(root, roll);
            let score = self.descend(root, roll, &after, Window::FULL, |worker, window| {
                worker.search_root(&after, window, worker.root_depth)
            });
            if self.is_stopped() {
                break;
            }

            let mut steps = vec![roll];
            if after.turn.actor.is_some() {
                steps.extend(&self.child_frame().pv);
            }
            lines.push(RootLine { score, steps, odds: self.rules.odds(roll), ..RootLine::default() });
        }
        lines
    }

    /// Whether this node belongs to the root's turn, and MultiPV or `searchmoves` leaves out some ways to play that.
    #[inline]
    pub(super) fn leaves_out_turns(&self) -> bool {
        rarely(self.frame().height == 0) && !(self.taken_turns.is_empty() && self.task.limits.search_moves.is_empty())
    }

    /// Whether a step of the root's turn is left out.
    #[cold]
    pub(super) fn leaves_out(&self, pos: &Position<W>, step: Step) -> bool {
        let search_moves = &self.task.limits.search_moves;
        let is_root = pos.key() == self.task.root.key();
        if is_root && !search_moves.is_empty() && !search_moves.contains(&step) {
            return true;
        }
        self.taken_turns.contains(&turn_id(pos, step, &self.rules.play(pos, step)))
    }

    /// The `turn_id` of the turn that a line from the root begins with.
    pub(super) fn first_turn_id(&self, line: &[Step]) -> u64 {
        let mut pos = *self.task.root;
        let mut id = 0;
        for &step in &line[..self.rules.turn_length(self.task.root, line)] {
            let after = self.rules.play(&pos, step);
            id = turn_id(&pos, step, &after);
            pos = after;
        }
        id
    }
}

/// Tells turns apart by where their last step leads, so that a series in another order is no new line.
fn turn_id<const W: usize>(pos: &Position<W>, last_step: Step, after: &Position<W>) -> u64 {
    if pos.turn.made == 0 { after.key() ^ u64::from(last_step.bits()) } else { after.key() }
}
