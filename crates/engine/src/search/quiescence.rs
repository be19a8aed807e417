//! Beyond the depth: only captures, and what is forced, until the evaluation can be trusted.

use super::exchange;
use super::picker::Picker;
use super::score::{CERTAIN, FORCED, Score, Window};
use super::table::{Bound, Entry, UNEVALUATED};
use super::veto::Veto;
use super::worker::Worker;
use hensoku_core::board::Cells;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Scope, Shortcuts};
use std::ops::ControlFlow::{Break, Continue};

/// A capture is skipped if its victim and this much more would not reach alpha.
const DELTA_MARGIN: Score = 170;
/// Where exchanges cannot be weighed, nothing else thins the captures out: after so many, only recaptures are tried.
const FREE_CAPTURES: i32 = 3;
/// Rebirths and cross-checks can go on for ever.
const LONGEST: i32 = 16;

impl<const W: usize> Worker<'_, W> {
    /// `beyond` counts the steps since the depth ran out.
    pub(super) fn quiesce(&mut self, pos: &Position<W>, mut window: Window, beyond: i32) -> Score {
        let is_principal = window.is_open();
        let key = match self.arrive(pos, &mut window) {
            Break(score) => return score,
            Continue(key) => key,
        };
        if rarely(self.is_exact || beyond >= LONGEST && pos.turn.made == 0) {
            return if self.rules.has_step(pos) { self.evaluate(pos) } else { self.ending(pos) };
        }
        let scope = self.rules.scope(pos);
        if rarely(scope.over) {
            return self.ending(pos);
        }
        let forecast = self.forecast().filter(|_| !is_principal && self.is_calm(pos, &scope));
        if let Some(forecast) = forecast.filter(|forecast| forecast.alpha >= window.beta) {
            return forecast.alpha;
        }
        // An exchange that is pruned as in chess is over sooner than an entry comes from memory.
        let uses_table = beyond == 0 || !self.forecasts;
        let hit = if uses_table { self.probe(key) } else { None };
        if let Some(hit) = hit.filter(|hit| (!is_principal || self.rules.spec.has_chance) && hit.settles(window)) {
            return hit.score;
        }
        // Far below the window only captures can help, and the evaluation is not worth its cost.
        let guess = forecast.filter(|forecast| hit.is_none() && forecast.beta <= window.alpha);
        let eval = if guess.is_some() { None } else { self.raw_eval(pos, &scope, hit) };
        let (score, step) = if rarely(pos.turn.actor.is_none()) {
            (self.expect_captures(pos, &scope, window, beyond), Step::NONE)
        } else {
            let standing = match eval {
                Some(eval) => Some(self.stand(pos, eval, window, beyond)),
                None => guess.map(|guess| (guess.alpha + 3 * guess.beta) / 4),
            };
            if self.forecasts {
                self.frame_mut().eval = standing;
            }
            self.try_captures(pos, &scope, standing, hit.map_or(Step::NONE, |hit| hit.step), window, beyond)
        };
        if uses_table && !self.is_stopped {
            let (eval, was_principal) = (eval.unwrap_or(UNEVALUATED), hit.is_some_and(|hit| hit.was_principal));
            self.store(key, Entry { step, score, eval, depth: 0, bound: Bound::of(score, window), was_principal });
        }
        score
    }

    /// What the seat gets without a capture. In mid-turn the opponent may still answer the captures made so far,
    /// and an ally who moves next may still make some.
    #[inline(always)]
    fn stand(&mut self, pos: &Position<W>, eval: Score, window: Window, beyond: i32) -> Score {
        if !rarely(pos.turn.made > 0 || self.has_ally_next(pos)) {
            return self.corrected(pos, eval);
        }
        let after = self.rules.pass(pos);
        let score = self
            .descend((pos, Step::NONE, &after), window, |worker, window| worker.quiesce(&after, window, beyond + 1));
        score.clamp(-CERTAIN, CERTAIN)
    }

    /// With no `standing` score to fall back on, every step is tried until one avoids a loss.
    #[inline(always)]
    fn try_captures(
        &mut self,
        pos: &Position<W>,
        scope: &Scope<W>,
        standing: Option<Score>,
        hint: Step,
        mut window: Window,
        beyond: i32,
    ) -> (Score, Step) {
        let (mut best, mut best_step) = (standing, Step::NONE);
        if let Some(standing) = standing {
            if standing >= window.beta {
                return (standing, Step::NONE);
            }
            window.alpha = window.alpha.max(standing);
        }
        let mut picker = Picker::new(self, hint);
        if standing.is_some() {
            picker.keep_quiets_to(if beyond == 0 { self.urgent_targets(pos) } else { Cells::NONE });
            picker.skip_losing_captures();
        }
        let mut veto = Veto::at(self, pos, scope);
        while let Some(step) = picker.next(self, pos, scope) {
            if let Some(standing) = standing
                && (self.is_idle_capture(pos, step, window.alpha - standing, beyond) || self.overlooks(pos, step))
            {
                continue;
            }

            let mut after = *pos;
            self.rules.make_step_on(&mut after, pos, step);
            self.prefetch_after(&after);
            let is_idle = standing.is_some()
                && !self.is_noisy(pos, step)
                && !self.rules.in_check(&after, pos.turn.seat.opponent());
            if is_idle || !self.rules.allows(pos, scope, step, &after) {
                continue;
            }
            if let Some(loss) = standing.is_none().then(|| self.loses_king(pos, scope, &after)).flatten() {
                best = best.max(Some(loss));
                continue;
            }
            self.rules.hand_over(&mut after, pos.turn.seat);
            let score = self.descend(
                (pos, step, &after),
                window,
                #[inline(always)]
                |worker, window| worker.quiesce(&after, window, beyond + 1),
            );
            let Some((score, stands)) = veto.filter(score, step) else { continue };
            best = best.max(Some(score));
            if score > window.alpha && !self.is_stopped {
                if rarely(window.is_open()) {
                    self.adopt_line(&veto.line_to(stands), stands == step);
                }
                (window.alpha, best_step) = (score, stands);
            }
            if score >= window.beta || self.is_stopped {
                break;
            }
            // Compulsory captures branch too much to try more than the first that does not lose.
            if scope.compelled && score > -FORCED && beyond >= self.tuning.free_compulsions {
                break;
            }
            if standing.is_none() && score > -FORCED {
                picker.keep_quiets_to(Cells::NONE);
            }
        }
        picker.finish(self);
        (best.unwrap_or_else(|| self.ending(pos)), best_step)
    }

    /// Whether a capture cannot matter to a seat that is `deficit` short of alpha.
    #[inline(always)]
    fn is_idle_capture(&self, pos: &Position<W>, step: Step, deficit: Score, beyond: i32) -> bool {
        let is_recapture = step.to() == self.frame_before(1).step.to() || step.to() == self.frame_before(2).step.to();
        let falls_short = self.shortcuts.contains(Shortcuts::FUTILITY)
            && !self.rules.spec.profile.checks_matter
            && exchange::gain(self.evaluator, pos, step) + DELTA_MARGIN < deficit;
        let wins_nothing = !self.rules.spec.profile.captures_last && step.kind().is_none();
        wins_nothing
            || self.is_spiteful(pos, step)
            || !is_recapture
                && (falls_short || beyond >= FREE_CAPTURES && !self.shortcuts.contains(Shortcuts::EXCHANGES))
    }
}
