//! Hands out a node's candidate steps, likeliest first, and generates each stage only when it is reached.

use super::exchange;
use super::worker::Worker;
use crate::board::Cells;
use crate::cpu::tuned;
use crate::game::{Scope, Shortcuts};
use crate::position::{Position, Step};

/// From this length a list is worth scanning with vector instructions.
const LONG_LIST: usize = 16;

#[derive(Clone, Copy)]
pub struct Ranked {
    pub step: Step,
    rank: i32,
}

impl From<Step> for Ranked {
    #[inline(always)]
    fn from(step: Step) -> Self {
        Self { step, rank: 0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hint,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// Its lists lie on the worker's stack: first the captures that lose, then the steps still to come.
pub struct Picker<const W: usize> {
    stage: Stage,
    hint: Step,
    /// The killer, once it has been handed out.
    killer: Step,
    /// Quiet steps are wanted only if they end here.
    quiet_targets: Cells<W>,
    tries_losing: bool,
    /// Whether quiet steps are wanted that move no man to an empty cell, such as turns in place.
    pub tries_idle: bool,
    next_bad: usize,
    bad_end: usize,
    next: usize,
    base: usize,
}

impl<const W: usize> Picker<W> {
    pub fn new(worker: &Worker<W>, hint: Step) -> Self {
        let base = worker.stack.len();
        Self {
            stage: Stage::Hint,
            hint,
            killer: Step::NONE,
            quiet_targets: Cells::ALL,
            tries_losing: true,
            tries_idle: true,
            next_bad: base,
            bad_end: base,
            next: base,
            base,
        }
    }

    pub fn keep_quiets_to(&mut self, targets: Cells<W>) {
        self.quiet_targets = targets;
    }

    pub fn skip_losing_captures(&mut self) {
        self.tries_losing = false;
    }

    /// Gives the stack back.
    pub fn finish(self, worker: &mut Worker<W>) {
        worker.stack.truncate(self.base);
    }

    #[inline(always)]
    pub fn next(&mut self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) -> Option<Step> {
        if self.stage == Stage::Hint {
            self.stage = Stage::ListNoisy;
            let is_wanted = self.quiet_targets.has(self.hint.to()) || worker.is_noisy(pos, self.hint);
            if self.hint != Step::NONE && is_wanted && worker.game.is_candidate(pos, scope, self.hint) {
                return Some(self.hint);
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::GoodNoisy;
            self.list_noisy(worker, pos, scope);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(ranked) = self.take_best(&mut worker.stack) {
                let weighs_exchanges = worker.shortcuts.contains(Shortcuts::EXCHANGES);
                if !weighs_exchanges || exchange::wins(worker.evaluator, pos, ranked.step, -30) {
                    return Some(ranked.step);
                }
                worker.stack[self.bad_end] = ranked;
                self.bad_end += 1;
            }
            self.stage = Stage::ListQuiet;
            let killer = worker.frame().killer;
            let is_new = killer != Step::NONE && killer != self.hint && self.quiet_targets.has(killer.to());
            if is_new && worker.game.is_candidate(pos, &self.quiet_scope(scope), killer) {
                self.killer = killer;
                return Some(killer);
            }
        }
        if self.stage == Stage::ListQuiet {
            self.stage = Stage::Quiet;
            if self.quiet_targets.any() {
                self.list_quiets(worker, pos, scope);
            }
        }
        if self.stage == Stage::Quiet {
            while let Some(ranked) = self.quiet_targets.any().then(|| self.take_best(&mut worker.stack)).flatten() {
                if self.quiet_targets.has(ranked.step.to()) {
                    return Some(ranked.step);
                }
            }
            self.stage = Stage::BadNoisy;
        }
        self.next_bad += 1;
        (self.tries_losing && self.next_bad <= self.bad_end).then(|| worker.stack[self.next_bad - 1].step)
    }

    fn list_noisy(&self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) {
        worker.game.candidates(pos, &scope.noisy(), &mut worker.stack);
        let sense = worker.game.spec.profile.material.signum();
        for ranked in &mut worker.stack[self.next..] {
            let (gain, risk) = (
                exchange::gain(worker.evaluator, pos, ranked.step),
                worker.evaluator.worth(pos.at(ranked.step.from())),
            );
            ranked.rank = sense * (16 * gain - risk.min(1000)) + worker.history.capture(pos, ranked.step) / 2;
        }
    }

    #[inline(always)]
    fn quiet_scope(&self, scope: &Scope<W>) -> Scope<W> {
        let mut scope = scope.quiet();
        scope.targets.vacant &= self.quiet_targets;
        scope.quiets &= self.tries_idle;
        scope
    }

    fn list_quiets(&self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) {
        worker.game.candidates(pos, &self.quiet_scope(scope), &mut worker.stack);
        let context = worker.context();
        for ranked in &mut worker.stack[self.next..] {
            ranked.rank = worker.history.quiet(pos, context, ranked.step);
        }
    }

    #[inline(always)]
    fn take_best(&mut self, stack: &mut [Ranked]) -> Option<Ranked> {
        loop {
            let left = &mut stack[self.next..];
            let best = match left.len() {
                0 => return None,
                1..LONG_LIST => index_of_best(left),
                _ => tuned(
                    #[inline(always)]
                    || index_of_best(left),
                ),
            };
            left.swap(0, best);
            self.next += 1;
            if left[0].step != self.hint && left[0].step != self.killer {
                return Some(left[0]);
            }
        }
    }
}

/// With the index packed below the rank, the maximum needs no branch.
#[inline(always)]
fn index_of_best(list: &[Ranked]) -> usize {
    let mut best = i64::MIN;
    for (index, ranked) in list.iter().enumerate() {
        best = best.max(i64::from(ranked.rank) << 32 | index as i64);
    }
    best as u32 as usize
}
