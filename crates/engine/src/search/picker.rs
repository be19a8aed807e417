//! Hands out a node's candidate steps, likeliest first, and generates each stage only when it is reached.

use super::exchange;
use super::history::{Context, Histories};
use super::ranking::Ranking;
use super::worker::Worker;
use hensoku_core::board::Cells;

use crate::eval::MAX_EVAL;
use arrayvec::ArrayVec;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Scope, Shortcuts};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hint,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// The steps of its present stage lie on the worker's stack.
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
    /// The captures that lose, and how many of them have been handed out. Any that do not fit pass for good ones.
    losing: ArrayVec<Step, 32>,
    next_losing: usize,
    base: usize,
    ranking: Ranking,
}

impl<const W: usize> Picker<W> {
    #[inline(always)]
    pub fn new(worker: &Worker<W>, hint: Step) -> Self {
        Self {
            stage: Stage::Hint,
            hint,
            killer: Step::NONE,
            quiet_targets: Cells::ALL,
            tries_losing: true,
            tries_idle: true,
            losing: ArrayVec::new(),
            next_losing: 0,
            base: worker.stack.len(),
            ranking: Ranking::on(&worker.ranks),
        }
    }

    pub fn keep_quiets_to(&mut self, targets: Cells<W>) {
        self.quiet_targets = targets;
    }

    pub fn skip_losing_captures(&mut self) {
        self.tries_losing = false;
    }

    /// Gives the stack back.
    #[inline(always)]
    pub fn finish(&self, worker: &mut Worker<W>) {
        worker.stack.truncate(self.base);
        self.ranking.release(&mut worker.ranks);
    }

    #[inline(always)]
    pub fn next(&mut self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) -> Option<Step> {
        if self.stage == Stage::Hint {
            self.stage = Stage::ListNoisy;
            let is_wanted = || self.quiet_targets.contains(self.hint.to()) || worker.is_noisy(pos, self.hint);
            if self.hint != Step::NONE && is_wanted() && worker.rules.is_candidate(pos, scope, self.hint) {
                return Some(self.hint);
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::GoodNoisy;
            self.list_noisy(worker, pos, scope);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(step) = self.take_best(worker) {
                let loses = worker.shortcuts.contains(Shortcuts::EXCHANGES)
                    && !exchange::wins(worker.evaluator, pos, step, -30);
                if !loses || self.losing.try_push(step).is_err() {
                    return Some(step);
                }
            }
            self.stage = Stage::ListQuiet;
            let killer = worker.frame().killer;
            let is_new = killer != Step::NONE && killer != self.hint && self.quiet_targets.contains(killer.to());
            if is_new && worker.rules.is_candidate(pos, &self.quiet_scope(scope), killer) {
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
            while self.quiet_targets.any()
                && let Some(step) = self.take_best(worker)
            {
                if self.quiet_targets.contains(step.to()) {
                    return Some(step);
                }
            }
            self.stage = Stage::BadNoisy;
        }
        self.next_losing += 1;
        self.losing.get(self.next_losing - 1).copied().filter(|_| self.tries_losing)
    }

    fn list_noisy(&mut self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) {
        let Worker { rules, evaluator, history, stack, ranks, .. } = worker;
        rules.candidates(pos, &scope.noisy(), stack);
        let sense = rules.spec.profile.material.signum();
        self.ranking.rank(ranks, &stack[self.base..], |step| {
            let (gain, risk) = (exchange::gain(evaluator, pos, step), evaluator.piece_value(pos.at(step.from())));
            sense * (16 * gain.clamp(-MAX_EVAL, MAX_EVAL) - risk.min(1000)) + history.capture(pos, step) / 2
        });
    }

    #[inline(always)]
    fn quiet_scope(&self, scope: &Scope<W>) -> Scope<W> {
        let mut scope = scope.quiet();
        scope.targets.vacant &= self.quiet_targets;
        scope.quiets &= self.tries_idle;
        scope
    }

    fn list_quiets(&mut self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) {
        let context = worker.context();
        let Worker { rules, history, stack, ranks, .. } = worker;
        stack.truncate(self.base);
        rules.candidates(pos, &self.quiet_scope(scope), stack);
        rank_quiets(&mut self.ranking, ranks, &stack[self.base..], history, pos, context);
    }

    #[inline(always)]
    fn take_best(&mut self, worker: &mut Worker<W>) -> Option<Step> {
        loop {
            let step = worker.stack[self.base + self.ranking.take_best(&mut worker.ranks)?];
            if step != self.hint && step != self.killer {
                return Some(step);
            }
        }
    }
}

/// As parameters, the references are known not to overlap, so the loop keeps what it needs in registers.
#[inline(never)]
fn rank_quiets<const W: usize>(
    ranking: &mut Ranking,
    ranks: &mut Vec<i32>,
    steps: &[Step],
    history: &Histories,
    pos: &Position<W>,
    context: Context,
) {
    ranking.rank(ranks, steps, |step| history.quiet(pos, context, step));
}
