//! The move picker: hands out a node's pseudo-legal steps, likeliest first, and generates each stage only when it is
//! reached.

mod compulsory;
mod safe_checks;

use super::history::{Histories, QuietContext};
use super::params;
use super::ranking::Ranking;
use super::see;
use super::worker::Worker;
use crate::eval::{Evaluator, MAX_EVAL};
use arrayvec::ArrayVec;
use hensoku_core::board::Cells;
use hensoku_core::cpu::{rarely, tuned};
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Scope, Shortcuts};
use safe_checks::{SafeChecks, WantedChecks};

pub use safe_checks::Layer;

/// Any more noisy steps that fail SEE pass for good ones.
const MAX_BAD_NOISY: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    /// The killer move follows the last of these.
    GoodNoisy,
    /// Any safe checks come first.
    GenerateQuiets,
    Quiets,
    BadNoisy,
}

/// The steps of the present stage lie on the worker's stack, until `finish` is called.
pub struct MovePicker<const W: usize> {
    stage: Stage,
    tt_move: Step,
    /// The killer move, once it has been handed out.
    killer: Step,
    /// Quiet steps are wanted only if they end here.
    quiet_targets: Cells<W>,
    wants_bad_noisy: bool,
    wants_idle_steps: bool,
    /// The noisy steps that lose by static exchange evaluation (SEE).
    bad_noisy: ArrayVec<Step, MAX_BAD_NOISY>,
    next_bad_noisy: usize,
    /// Until they have been generated.
    wanted_checks: WantedChecks,
    safe_checks: SafeChecks,
    next_safe_check: usize,
    /// By the enemy, if that is known.
    attacked: Cells<W>,
    /// Where this node's steps begin on the stack.
    base: usize,
    ranking: Ranking,
}

impl<const W: usize> MovePicker<W> {
    #[inline(always)]
    pub fn new(worker: &Worker<W>, tt_move: Step) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer: Step::NONE,
            quiet_targets: Cells::ALL,
            wants_bad_noisy: true,
            wants_idle_steps: true,
            bad_noisy: ArrayVec::new(),
            next_bad_noisy: 0,
            wanted_checks: WantedChecks::default(),
            safe_checks: SafeChecks::new(),
            next_safe_check: 0,
            attacked: Cells::NONE,
            base: worker.step_stack.len(),
            ranking: Ranking::on(&worker.rank_stack),
        }
    }

    /// From here on, hands out only the quiet steps that end on `targets`.
    #[inline]
    pub fn restrict_quiets(&mut self, targets: Cells<W>) {
        self.quiet_targets = targets;
    }

    /// The same, besides any earlier restriction.
    #[inline]
    pub fn narrow_quiets(&mut self, targets: Cells<W>) {
        self.quiet_targets &= targets;
    }

    /// These come however the other quiet steps are restricted.
    #[inline]
    pub fn seek_checks(&mut self, wanted: WantedChecks) {
        self.wanted_checks = wanted;
    }

    #[inline]
    pub fn set_attacked(&mut self, attacked: Cells<W>) {
        self.attacked = attacked;
    }

    #[inline]
    pub fn skip_bad_noisy(&mut self) {
        self.wants_bad_noisy = false;
    }

    /// Leaves out the quiet steps that move no man to an empty cell, such as turns in place.
    #[inline]
    pub fn skip_idle_steps(&mut self) {
        self.wants_idle_steps = false;
    }

    /// Gives the stacks back.
    #[inline]
    pub fn finish(&self, worker: &mut Worker<W>) {
        debug_assert!(worker.step_stack.len() >= self.base);
        worker.step_stack.truncate(self.base);
        self.ranking.release(&mut worker.rank_stack);
    }

    #[inline(always)]
    pub fn next(&mut self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) -> Option<Step> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.wants_tt_move(worker, pos, scope) {
                return Some(self.tt_move);
            }
            if self.wanted_checks.any() {
                // It may yet come as one of those.
                self.tt_move = Step::NONE;
            }
        }

        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.generate_noisy(worker, pos, scope);
        }

        if self.stage == Stage::GoodNoisy {
            while let Some(step) = self.take_best(worker) {
                let is_bad = worker.may_use(Shortcuts::EXCHANGES)
                    && worker.loses_over(pos, step, worker.tunables.good_noisy_margin);
                if !is_bad || self.bad_noisy.try_push(step).is_err() {
                    return Some(step);
                }
            }

            self.stage = Stage::GenerateQuiets;
            let killer = worker.frame().killer;
            let is_wanted = killer != Step::NONE && killer != self.tt_move && self.quiet_targets.contains(killer.to());
            if is_wanted && worker.rules.is_candidate(pos, &self.quiet_scope(worker, scope), killer) {
                self.killer = killer;
                return Some(killer);
            }
        }

        if self.stage == Stage::GenerateQuiets {
            if let Some(step) = self.next_safe_check(worker, pos, scope) {
                return Some(step);
            }
            self.stage = Stage::Quiets;
            if self.quiet_targets.any() {
                self.generate_quiets(worker, pos, scope);
            }
        }

        if self.stage == Stage::Quiets {
            while self.quiet_targets.any()
                && let Some(step) = self.take_best(worker)
            {
                if self.quiet_targets.contains(step.to()) && !self.has_been_safe_check(step) {
                    return Some(step);
                }
            }
            self.stage = Stage::BadNoisy;
        }

        if !self.wants_bad_noisy {
            return None;
        }
        let step = *self.bad_noisy.get(self.next_bad_noisy)?;
        self.next_bad_noisy += 1;
        Some(step)
    }

    #[inline(always)]
    fn next_safe_check(&mut self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) -> Option<Step> {
        if self.wanted_checks.any() {
            self.safe_checks = worker.safe_checks(pos, scope, std::mem::take(&mut self.wanted_checks));
            self.safe_checks.retain(|&mut step| step != self.killer && step != self.tt_move);
        }
        let step = *self.safe_checks.get(self.next_safe_check)?;
        self.next_safe_check += 1;
        Some(step)
    }

    #[inline(always)]
    fn has_been_safe_check(&self, step: Step) -> bool {
        rarely(!self.safe_checks.is_empty()) && self.safe_checks.contains(&step)
    }

    /// The TT move may be another position's, so it is tested like any step from outside.
    #[inline(always)]
    fn wants_tt_move(&self, worker: &Worker<W>, pos: &Position<W>, scope: &Scope<W>) -> bool {
        let step = self.tt_move;
        step != Step::NONE
            && (self.quiet_targets.contains(step.to()) || worker.is_noisy(pos, step))
            && worker.rules.is_candidate(pos, scope, step)
    }

    /// Ranks by most valuable victim, least valuable attacker (MVV-LVA), and by capture history.
    fn generate_noisy(&mut self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) {
        let noisy = if rarely(worker.has_alternating_forms) { scope.captures() } else { scope.noisy() };
        worker.rules.candidates(pos, &noisy, &mut worker.step_stack);
        if rarely(worker.must_capture(scope)) {
            return self.rank_compulsory_captures(worker, pos);
        }

        let Worker { rules, evaluator, history, step_stack, rank_stack, .. } = worker;
        // The order is reversed where the goal is to lose men.
        let sign = rules.spec.profile.material.signum();
        self.ranking.rank(rank_stack, &step_stack[self.base..], |step| {
            let victim = see::gain(evaluator, pos, step).clamp(-MAX_EVAL, MAX_EVAL);
            let attacker = evaluator.piece_value(pos.at(step.from())).min(params::LVA_MAX);
            sign * (params::MVV_WEIGHT * victim - attacker)
                + history.capture(pos, step) / params::CAPTURE_HISTORY_DIVISOR
        });
    }

    fn generate_quiets(&mut self, worker: &mut Worker<W>, pos: &Position<W>, scope: &Scope<W>) {
        let context = QuietContext { continuations: worker.continuations(0), attacked: self.attacked };
        let quiet = self.quiet_scope(worker, scope);
        let Worker { rules, evaluator, history, step_stack, rank_stack, tunables, .. } = worker;
        step_stack.truncate(self.base);
        rules.candidates(pos, &quiet, step_stack);

        let steps = &step_stack[self.base..];
        if rarely(rules.spec.profile.seeks_contact) {
            let rank = |step| history.quiet(pos, context, step) + contact_bonus(evaluator, pos, step);
            return tuned(
                #[inline(always)]
                || self.ranking.rank(rank_stack, steps, rank),
            );
        }
        rank_quiets(&mut self.ranking, rank_stack, steps, history, pos, context, tunables.order_offer);
    }

    #[inline(always)]
    fn quiet_scope(&self, worker: &Worker<W>, scope: &Scope<W>) -> Scope<W> {
        let promoting = scope.targets.promoting;
        let mut scope = scope.quiet();
        if rarely(worker.has_alternating_forms) {
            scope.targets.promoting = promoting & self.quiet_targets;
        }
        scope.targets.vacant &= self.quiet_targets;
        scope.quiets &= self.wants_idle_steps;
        scope
    }

    /// The best step of this stage that has not been handed out.
    #[inline(always)]
    fn take_best(&mut self, worker: &mut Worker<W>) -> Option<Step> {
        loop {
            let index = self.ranking.take_best(&mut worker.rank_stack)?;
            let step = worker.step_stack[self.base + index];
            if step != self.tt_move && step != self.killer {
                return Some(step);
            }
        }
    }
}

/// For the enemies next to a step's target, which it converts or shuts in. A man that is added counts as half of one.
#[inline(always)]
fn contact_bonus<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, step: Step) -> i32 {
    let enemies = (evaluator.around(step.to()) & evaluator.rules.foes_of(pos, pos.turn.seat)).count() as i32;
    params::CONTACT_BONUS * enemies + if step.is_move() { 0 } else { params::CONTACT_BONUS / 2 }
}

/// As parameters, the references are known not to overlap, so the loop keeps what it needs in registers.
#[inline(never)]
fn rank_quiets<const W: usize>(
    ranking: &mut Ranking,
    rank_stack: &mut Vec<i32>,
    steps: &[Step],
    history: &Histories,
    pos: &Position<W>,
    context: QuietContext<W>,
    offer_bonus: i32,
) {
    let bonus = |step: Step| offer_bonus * i32::from(context.attacked.contains(step.to()));
    ranking.rank(rank_stack, steps, |step| history.quiet(pos, context, step) + bonus(step));
}
