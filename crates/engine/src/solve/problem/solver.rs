//! What all kinds of play share: the problem, one thread's state, and the last moves.

use super::forced::Memory;
use super::sieve::{Sieve, Sieves};
use super::stipulation::{Ending, Goal, Stipulation};
use super::table::Table;
use crate::deadline::{Deadline, Meter};
use crate::solve::side_to_act;
use hensoku_core::board::{Army, Cells};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Hooks, Ruleset, Scope};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What all threads share.
pub struct Problem<'a, const W: usize> {
    pub rules: &'a Ruleset<W>,
    pub stipulation: Stipulation,
    /// The side that makes the step with the stipulation's `Ending`.
    pub finisher: Army,
    pub sieves: Sieves<'a, W>,
    pub table: Table,
    pub deadline: &'a Deadline<'a>,
    /// How many more lines the tree in hand may have.
    pub room: AtomicUsize,
}

impl<'a, const W: usize> Problem<'a, W> {
    pub fn solver(&'a self) -> Solver<'a, W> {
        let meter = self.deadline.meter(self.rules);
        Solver { problem: self, rules: self.rules, stack: Vec::new(), memory: Memory::default(), meter }
    }

    /// Counts a line of the tree in hand, and ends the work if there is no room for it.
    pub fn count_line(&self) {
        if self.room.try_update(Relaxed, Relaxed, |room| room.checked_sub(1)).is_err() {
            self.deadline.end();
        }
    }

    /// What `visit` makes of each legal step and the position after it, on all threads.
    pub fn map_steps<T: Send>(
        &'a self,
        pos: &Position<W>,
        visit: impl Fn(&mut Solver<'a, W>, Step, &Position<W>) -> Option<T> + Sync,
    ) -> Vec<T> {
        let steps = self.rules.steps(pos).into_par_iter();
        let visit = |solver: &mut _, step| visit(solver, step, &self.rules.play(pos, step));
        if rayon::current_num_threads() == 1 {
            return steps.with_min_len(usize::MAX).map_init(|| self.solver(), visit).flatten_iter().collect();
        }
        steps.with_max_len(1).map_init(|| self.solver(), visit).flatten_iter().collect()
    }

    /// The position after the side to move has let its turn go by, unless that leaves it in check.
    pub fn pass(&self, pos: &Position<W>) -> Option<Position<W>> {
        let passed = self.rules.pass(pos);
        (!self.rules.in_check(&passed, pos.turn.seat) && !self.rules.is_over(pos)).then_some(passed)
    }
}

/// One thread's state. Once the deadline is over, its answers mean nothing.
pub struct Solver<'a, const W: usize> {
    pub problem: &'a Problem<'a, W>,
    pub rules: &'a Ruleset<W>,
    /// The candidates of each node on the path.
    pub stack: Vec<Step>,
    pub memory: Memory,
    pub meter: Meter<'a>,
}

impl<const W: usize> Solver<'_, W> {
    /// Plays a candidate on `after`, and returns whether it is legal.
    #[inline(always)]
    pub fn play(&mut self, pos: &Position<W>, scope: &Scope<W>, step: Step, after: &mut Position<W>) -> bool {
        self.meter.pay();
        *after = *pos;
        make_step(self.rules, after, pos, step);
        if !self.rules.allows(pos, scope, step, after) {
            return false;
        }
        self.rules.hand_over(after, pos.turn.seat);
        true
    }

    /// Whether some legal step passes a sieve and then a test.
    #[inline(always)]
    pub fn any_step(
        &mut self,
        pos: &Position<W>,
        sieve: Sieve<W>,
        test: impl FnMut(&mut Self, Step, &mut Position<W>) -> bool,
    ) -> bool {
        !sieve.is_empty() && self.any_step_in(pos, &scope(self.rules, pos), sieve, test)
    }

    #[inline(always)]
    pub fn any_step_in(
        &mut self,
        pos: &Position<W>,
        scope: &Scope<W>,
        sieve: Sieve<W>,
        mut test: impl FnMut(&mut Self, Step, &mut Position<W>) -> bool,
    ) -> bool {
        let base = self.stack.len();
        self.problem.sieves.sift(pos, scope, sieve, &mut self.stack);

        let mut after = *pos;
        let mut found = false;
        for index in base..self.stack.len() {
            let step = self.stack[index];
            found = self.play(pos, scope, step, &mut after) && test(self, step, &mut after);
            if found || self.meter.is_spent() {
                break;
            }
        }
        self.stack.truncate(base);
        found
    }

    /// Whether a side is mated or stalemated, as the goal has it.
    pub fn is_goal(&self, pos: &Position<W>, loser: Army) -> bool {
        let rules = self.rules;
        let seat = pos.turn.seat;
        let wants_mate = self.problem.stipulation.goal == Goal::Mate;
        if rules.is_over(pos) {
            return wants_mate && rules.ending(pos).share(loser) == 0;
        }
        if rules.spec.side_of(seat) != loser || rules.in_check(pos, seat) != wants_mate {
            return false;
        }

        if self.problem.sieves.has_flight(pos) {
            return false;
        }

        // Where each step has to be played, the king's are the likeliest to be legal.
        let scope = scope(rules, pos);
        if rules.has_hook(Hooks::NARROW)
            && let Some(king) = scope.royal
            && rules.has_step_in(pos, &Scope { movers: scope.movers & Cells::one(king), ..scope })
        {
            return false;
        }
        !rules.has_step_in(pos, &scope) && (!wants_mate || rules.ending(pos).share(loser) == 0)
    }

    /// Whether some step reaches the goal and is `wanted`.
    pub fn any_goal(&mut self, pos: &Position<W>, mut wanted: impl FnMut(Step) -> bool) -> bool {
        let sieves = &self.problem.sieves;
        let sieve = match self.problem.stipulation.goal {
            Goal::Mate => sieves.mates(pos),
            Goal::Stalemate => sieves.stalemates(pos),
        };
        let loser = side_to_act(self.rules, pos).opponent();
        self.any_step(pos, sieve, |solver, step, after| solver.is_goal(after, loser) && wanted(step))
    }

    pub fn has_goal(&mut self, pos: &Position<W>) -> bool {
        self.any_goal(pos, |_| true)
    }

    pub fn goals(&mut self, pos: &Position<W>) -> Vec<Step> {
        let mut steps = Vec::new();
        self.any_goal(pos, |step| {
            steps.push(step);
            false
        });
        steps
    }

    /// Whether there is a step, and all steps reach the goal.
    fn is_compelled(&mut self, pos: &Position<W>) -> bool {
        let loser = self.problem.finisher;
        let mut has_step = false;
        let has_other_step = self.any_step(pos, Sieve::ALL, |solver, _, after| {
            has_step = true;
            !solver.is_goal(after, loser)
        });
        has_step && !has_other_step
    }

    /// Whether the finisher's step that has led here has the stipulation's `Ending`.
    pub fn is_ending(&mut self, pos: &Position<W>) -> bool {
        let other = self.problem.finisher.opponent();
        match self.problem.stipulation.ending {
            Ending::Reach => self.is_goal(pos, other),
            _ if side_to_act(self.rules, pos) != other => false,
            Ending::Compel => self.is_compelled(pos),
            Ending::Offer => self.has_goal(pos),
        }
    }

    /// Whether some step of the finisher has the stipulation's `Ending` and is `wanted`.
    pub fn any_ending(&mut self, pos: &Position<W>, mut wanted: impl FnMut(Step) -> bool) -> bool {
        let Stipulation { ending, goal, .. } = self.problem.stipulation;
        let sieves = &self.problem.sieves;
        let sieve = match (ending, goal) {
            (Ending::Reach, _) => return self.any_goal(pos, wanted),
            (Ending::Compel, Goal::Mate) => sieves.compulsions_to_mate(pos),
            (Ending::Offer, Goal::Mate) => sieves.offers_of_mate(pos),
            (_, Goal::Stalemate) => Sieve::ALL,
        };
        self.any_step(pos, sieve, |solver, step, after| solver.is_ending(after) && wanted(step))
    }
}

// These two are kept out of line, so that all callers share one copy of their kernels.
#[inline(never)]
pub fn scope<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>) -> Scope<W> {
    rules.scope(pos)
}

#[inline(never)]
fn make_step<const W: usize>(rules: &Ruleset<W>, pos: &mut Position<W>, before: &Position<W>, step: Step) {
    rules.make_step_on(pos, before, step);
}
