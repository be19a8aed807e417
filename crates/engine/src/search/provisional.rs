//! Provisional moves: where the opponent may cancel a move, as in Refusal Chess, a node is worth its second-best step.
//!
//! The search plays a provisional move at once, and never searches the opponent's answer.

use super::alpha_beta::Best;
use super::worker::Worker;
use arrayvec::ArrayVec;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, Scope};

/// Holds back the best step of a node, so that the search goes on as if the others were all.
/// Where no move can be cancelled, it lets every step through.
pub struct SecondBest {
    /// The answer that cancels a move, if the opponent has that right here.
    cancel: Option<Step>,
    /// The best step so far, which the opponent would cancel.
    held: Option<Best>,
}

impl SecondBest {
    #[inline(always)]
    pub fn at<const W: usize>(worker: &Worker<W>, pos: &Position<W>, scope: &Scope<W>) -> Self {
        let rules = worker.rules;
        if let Some(answers) = rules.spec.answers
            && rules.is_provisional(pos)
            && !worker.leaves_out_turns()
            && rules.has_choice_in(pos, scope)
        {
            return Self { cancel: Some(answers.cancel), held: None };
        }
        Self { cancel: None, held: None }
    }

    /// Takes a searched step, and gives back the one that the node has to count in its place, if any.
    #[inline(always)]
    pub fn offer(&mut self, searched: Best) -> Option<Best> {
        if rarely(self.cancel.is_some())
            && searched.step.may_be_provisional()
            && self.held.is_none_or(|held| searched.score > held.score)
        {
            return self.held.replace(searched);
        }
        Some(searched)
    }

    /// The start of a PV with a step that stands. The step that is held back and its cancellation come first.
    #[inline]
    pub fn steps_to(&self, step: Step) -> ArrayVec<Step, 3> {
        let mut steps = ArrayVec::new();
        if let (Some(held), Some(cancel)) = (self.held, self.cancel)
            && step.may_be_provisional()
        {
            steps.push(held.step);
            steps.push(cancel);
        }
        steps.push(step);
        steps
    }
}

/// Makes a PV legal, by putting in the opponent's confirmation of each provisional move that is not cancelled.
pub fn with_confirmations<const W: usize>(rules: &Ruleset<W>, root: &Position<W>, pv: &[Step]) -> Vec<Step> {
    let Some(answers) = rules.spec.answers else { return pv.to_vec() };
    let mut steps = Vec::new();
    let mut pos = *root;
    for &step in pv {
        if pos.turn.actor != Some(pos.turn.seat) {
            let legal = rules.steps(&pos);
            if legal.contains(&answers.confirm) && !legal.contains(&step) {
                steps.push(answers.confirm);
                pos = rules.play(&pos, answers.confirm);
            }
        }
        steps.push(step);
        pos = rules.play(&pos, step);
    }
    steps
}
