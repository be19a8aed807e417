//! Listing, counting and finding the legal steps of a position.
//!
//! A *candidate* is a step that the generator gives: it is legal if the scope does not doubt it, and pseudo-legal if
//! the scope does.

use super::{Hooks, Ruleset, Scope};
use crate::board::Cells;
use crate::cpu::tuned;
use crate::movegen::{Count, Each};
use crate::position::{Position, Step};

impl<const W: usize> Ruleset<W> {
    /// The legal steps.
    pub fn steps(&self, pos: &Position<W>) -> Vec<Step> {
        self.steps_reusing(pos, Vec::new())
    }

    /// The legal steps, in the memory of a list that the caller is done with.
    pub fn steps_reusing(&self, pos: &Position<W>, mut steps: Vec<Step>) -> Vec<Step> {
        let scope = self.scope(pos);
        steps.clear();
        self.candidates(pos, &scope, &mut steps);
        steps.retain(|&step| !scope.doubts(step) || self.is_legal(pos, step));
        steps
    }

    /// Appends the candidates of a scope. Those that it doubts may be illegal; see `allows`.
    #[inline(always)]
    pub fn candidates(&self, pos: &Position<W>, scope: &Scope<W>, list: &mut Vec<Step>) {
        tuned(
            #[inline(always)]
            || self.generate_proven(pos, scope, list),
        );
        self.generate_doubtful(pos, scope, &mut |step| list.push(step));
    }

    /// Whether a step from elsewhere, such as the transposition table, is among the scope's candidates.
    pub fn is_candidate(&self, pos: &Position<W>, scope: &Scope<W>, step: Step) -> bool {
        let scope = scope.around(step);
        let mut found = false;
        let mut compare = |candidate: Step| found |= candidate == step;
        if scope.doubts(step) {
            self.generate_doubtful(pos, &scope, &mut compare);
        } else {
            tuned(
                #[inline(always)]
                || self.generate_proven(pos, &scope, &mut Each(compare)),
            );
        }
        found
    }

    /// Whether there is a legal step.
    pub fn has_step(&self, pos: &Position<W>) -> bool {
        self.has_step_in(pos, &self.scope(pos))
    }

    /// Whether a scope has a legal step.
    pub fn has_step_in(&self, pos: &Position<W>, scope: &Scope<W>) -> bool {
        if self.count_proven(pos, scope) > 0 {
            return true;
        }

        let mut found = false;
        self.generate_doubtful(pos, scope, &mut |step| found = found || self.is_legal(pos, step));
        found
    }

    /// Whether a scope has more than one legal step.
    pub fn has_choice_in(&self, pos: &Position<W>, scope: &Scope<W>) -> bool {
        let mut found = self.count_proven(pos, scope);
        if found <= 1 {
            self.generate_doubtful(pos, scope, &mut |step| found += u32::from(found <= 1 && self.is_legal(pos, step)));
        }
        found > 1
    }

    /// Whether some legal step of a scope passes a test. No step is tested after one has passed.
    pub fn any_step(&self, pos: &Position<W>, scope: &Scope<W>, mut test: impl FnMut(Step) -> bool) -> bool {
        let mut found = false;
        self.each_candidate(pos, scope, &mut |step| {
            if !found && (!scope.doubts(step) || self.is_legal(pos, step)) {
                found = test(step);
            }
        });
        found
    }

    /// The number of legal steps.
    pub fn count_steps(&self, pos: &Position<W>) -> u32 {
        self.count_steps_in(pos, &self.scope(pos))
    }

    /// The number of legal steps in a scope.
    pub fn count_steps_in(&self, pos: &Position<W>, scope: &Scope<W>) -> u32 {
        self.count_doubtful(pos, scope) + self.count_proven(pos, scope)
    }

    /// How likely a roll is, against the other rolls.
    pub fn odds(&self, roll: Step) -> u32 {
        self.rules_with(Hooks::OWN_STEPS).iter().map(|rule| rule.odds(roll)).product()
    }

    /// `count_steps`, for a caller that is already `tuned`.
    #[inline(always)]
    pub(super) fn count_steps_kernel(&self, pos: &Position<W>) -> u32 {
        if !self.has_hook(Hooks::SCOPE | Hooks::CHECK | Hooks::SIGHT | Hooks::MOVES) {
            let scope = self.open_scope(pos);
            if !scope.threats.uncertain {
                // Nothing is narrowed or in doubt. With that spelled out, the compiler drops the code for it.
                let scope = Scope { ruled: Cells::NONE, doubt_from: Cells::NONE, doubt_to: Cells::NONE, ..scope };
                return self.count_doubtful(pos, &scope) + self.count_proven_kernel(pos, &scope);
            }
        }

        let mut scope = self.open_scope(pos);
        self.apply_rules(pos, &mut scope);
        self.count_steps_in(pos, &scope)
    }

    #[inline(always)]
    fn count_doubtful(&self, pos: &Position<W>, scope: &Scope<W>) -> u32 {
        let mut tested = 0;
        self.generate_doubtful(pos, scope, &mut |step| {
            if self.is_legal(pos, step) {
                tested += 1;
            }
        });
        tested
    }

    #[inline]
    fn count_proven(&self, pos: &Position<W>, scope: &Scope<W>) -> u32 {
        tuned(
            #[inline(always)]
            || self.count_proven_kernel(pos, scope),
        )
    }

    #[inline(always)]
    fn count_proven_kernel(&self, pos: &Position<W>, scope: &Scope<W>) -> u32 {
        let mut count = Count(0);
        self.generate_proven(pos, scope, &mut count);
        count.0
    }

    /// Takes a `dyn` callback, so that all callers of `any_step` share one copy of the generator.
    fn each_candidate(&self, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        tuned(
            #[inline(always)]
            || self.generate_proven(pos, scope, &mut Each(&mut *put)),
        );
        self.generate_doubtful(pos, scope, put);
    }
}
