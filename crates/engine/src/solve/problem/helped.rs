//! Help play and series: every line that comes to the stipulation's ending in time.

use super::Variation;
use super::sieve::Sieve;
use super::solver::{Problem, Solver};
use super::stipulation::{Ending, Play};
use super::table::Bounds;
use crate::solve::side_to_act;
use hensoku_core::position::{Position, Step};
use std::sync::atomic::Ordering::Relaxed;

/// The threads share out the steps of so many plies.
const SPLIT_PLIES: u8 = 3;
/// With fewer steps left, sharing costs more than it gains.
const MIN_SPLIT_STEPS: u8 = 3;

impl<'a, const W: usize> Problem<'a, W> {
    /// The lines of up to so many steps. If the work is stopped, they are some of those.
    ///
    /// The shorter lengths are searched first. Then the table refutes each detour to a position at once, and each is
    /// expanded only once for each length.
    pub fn lines(&'a self, pos: &Position<W>, steps: u8) -> Vec<Variation> {
        let stride = if self.stipulation.play == Play::Help { 2 } else { 1 };
        let splits = if rayon::current_num_threads() > 1 { SPLIT_PLIES } else { 0 };
        let room = self.room.load(Relaxed);

        let mut lines = Vec::new();
        for length in (1..=steps).rev().step_by(stride).rev() {
            let room_left_by_shorter = self.room.swap(room, Relaxed);
            let longer = self.solver().lines(pos, length, splits);
            if self.deadline.is_over() {
                return if self.room.load(Relaxed) < room_left_by_shorter { longer } else { lines };
            }
            lines = longer;
        }

        // A helpmate with half a move can do without any help.
        if self.stipulation.ending == Ending::Offer && side_to_act(self.rules, pos) != self.finisher {
            lines.extend(self.solver().goals(pos).into_iter().map(Variation::leaf));
        }
        lines
    }
}

impl<const W: usize> Solver<'_, W> {
    fn lines(&mut self, pos: &Position<W>, steps: u8, splits: u8) -> Vec<Variation> {
        let problem = self.problem;
        let is_series = problem.stipulation.play == Play::Series;
        if steps == 1 && problem.stipulation.ending == Ending::Reach {
            return self.endings(pos);
        }

        // Each shared step gets a new meter, which would take a whole batch to notice.
        if splits > 0 && problem.deadline.is_over() {
            return Vec::new();
        }

        // Where turns can be skipped, a position can come up on either side's count.
        let may_end = is_series || steps % 2 == 1;
        let key = if may_end { pos.key() } else { !pos.key() };
        let too_few = problem.table.probe(key).too_few;
        if steps <= too_few {
            return Vec::new();
        }

        let mut lines = if may_end && too_few == 0 { self.endings(pos) } else { Vec::new() };
        if splits > 0 && steps >= MIN_SPLIT_STEPS {
            let follow =
                |solver: &mut Self, step, after: &_| solver.follow(step, &mut { *after }, steps - 1, splits - 1);
            lines.extend(problem.map_steps(pos, follow));
        } else if steps > 1 {
            self.any_step(pos, Sieve::ALL, |solver, step, after| {
                lines.extend(solver.follow(step, after, steps - 1, 0));
                false
            });
        }

        if lines.is_empty() && !problem.deadline.is_over() {
            problem.table.store(key, Bounds { too_few: steps, ..Bounds::UNKNOWN });
        }
        lines
    }

    /// The lines that go on after a step, if there are any.
    #[inline(always)]
    fn follow(&mut self, step: Step, pos: &mut Position<W>, steps: u8, splits: u8) -> Option<Variation> {
        let problem = self.problem;
        let rules = self.rules;
        let passes = problem.stipulation.play == Play::Series && side_to_act(rules, pos) != problem.finisher;
        if passes {
            let seat = pos.turn.seat;
            rules.end_turn(pos);
            rules.hand_over(pos, seat);
            if rules.in_check(pos, seat) {
                return None;
            }
        }

        let mut sequels = self.lines(pos, steps, splits);
        if sequels.is_empty() {
            return None;
        }
        sequels.shrink_to_fit();
        if passes {
            sequels = vec![Variation { step: Step::NONE, sequels }];
        }
        Some(Variation { step, sequels })
    }

    /// Each step that has the stipulation's ending, with the replies that reach the goal.
    fn endings(&mut self, pos: &Position<W>) -> Vec<Variation> {
        let problem = self.problem;
        let mut steps = Vec::new();
        if side_to_act(self.rules, pos) == problem.finisher {
            self.any_ending(pos, |step| {
                steps.push(step);
                false
            });
        }

        let mut endings = Vec::new();
        for step in steps {
            let is_goal = problem.stipulation.ending == Ending::Reach;
            let replies = if is_goal { Vec::new() } else { self.goals(&self.rules.play(pos, step)) };
            problem.count_line();
            if problem.deadline.is_over() {
                break;
            }
            endings.push(Variation { step, sequels: replies.into_iter().map(Variation::leaf).collect() });
        }
        endings
    }
}
