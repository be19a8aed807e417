//! Where the opponent may refuse a move, a node is worth its second-best step.

use super::score::Score;
use super::worker::Worker;
use arrayvec::ArrayVec;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Scope;

/// Holds back the best step of a node, so that the search goes on as if the others were all.
pub struct Veto {
    /// The step that refuses, if the opponent has that right here.
    refusal: Option<Step>,
    best: Option<(Score, Step)>,
}

impl Veto {
    #[inline(always)]
    pub fn at<const W: usize>(worker: &Worker<W>, pos: &Position<W>, scope: &Scope<W>) -> Self {
        let rules = worker.rules;
        let applies =
            |_: &Step| rules.is_provisional(pos) && !worker.leaves_out_turns() && rules.count_steps_in(pos, scope) > 1;
        Self { refusal: rules.spec.answers.map(|answers| answers.cancel).filter(applies), best: None }
    }

    /// Takes a searched step, and gives back the one that now has to be counted, if any.
    #[inline(always)]
    pub fn filter(&mut self, score: Score, step: Step) -> Option<(Score, Step)> {
        if rarely(self.refusal.is_some()) && step.may_be_provisional() && self.best.is_none_or(|(best, _)| score > best)
        {
            return self.best.replace((score, step));
        }
        Some((score, step))
    }

    /// The steps up to one that stands: first the proposal and its refusal, if there are such.
    #[inline(always)]
    pub fn line_to(&self, standing: Step) -> ArrayVec<Step, 3> {
        let refused = self.best.zip(self.refusal).map(|((_, proposal), refusal)| [proposal, refusal]);
        refused.filter(|_| standing.may_be_provisional()).into_iter().flatten().chain([standing]).collect()
    }
}
