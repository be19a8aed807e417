//! Quiescence search (qsearch): only captures, and what is forced, until the evaluation can be trusted.

use super::alpha_beta::Best;
use super::move_picker::{Layer, MovePicker};
use super::params;
use super::provisional::SecondBest;
use super::score::{CERTAIN, FORCED, Score, Window};
use super::see;
use super::tt::{Bound, NO_EVAL, TtEntry, better_estimate, tt_move};
use super::worker::Worker;
use hensoku_core::board::Cells;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Scope, Shortcuts};
use std::ops::ControlFlow::{Break, Continue};

impl<const W: usize> Worker<'_, W> {
    /// `qs_ply` counts the steps since the depth ran out.
    pub(super) fn quiescence(&mut self, pos: &Position<W>, mut window: Window, qs_ply: i32) -> Score {
        let is_pv = window.is_open();
        let key = match self.enter_node(pos, &mut window) {
            Break(score) => return score,
            Continue(key) => key,
        };
        if rarely(self.is_exact || (qs_ply >= self.qs_max_plies && pos.turn.made == 0)) {
            return if self.rules.has_step(pos) { self.evaluate(pos) } else { self.terminal_score(pos) };
        }
        if qs_ply == 0 {
            self.renew_qs_budget();
        }
        let scope = self.rules.scope(pos);
        if rarely(scope.over) {
            return self.terminal_score(pos);
        }

        // Lazy evaluation: far above the window, the seat stands pat without the cost of an evaluation.
        let eval_range = if is_pv { None } else { self.lazy_eval().filter(|_| self.is_calm(pos, &scope)) };
        if let Some(range) = eval_range
            && range.low >= window.beta
        {
            return range.low;
        }

        // TT cutoff. An exchange that is pruned as in chess is over sooner than a TT entry comes from memory.
        let uses_tt = qs_ply == 0 || !self.is_predictable;
        let tt_entry = if uses_tt { self.tt_probe(key) } else { None };
        if let Some(entry) = tt_entry
            && (!is_pv || self.rules.spec.has_chance)
            && entry.cuts_off(window)
        {
            return entry.score;
        }

        // Far below the window only captures can help, and the evaluation is not worth its cost either.
        let hopeless_range = eval_range.filter(|range| tt_entry.is_none() && range.high <= window.alpha);
        let lacks_eval = hopeless_range.is_some() || self.is_wall_due(pos);
        let raw_eval = if lacks_eval { None } else { self.raw_eval(pos, &scope, tt_entry) };

        let best = if rarely(pos.turn.actor.is_none()) {
            Best::without_step(self.quiescent_chance_node(pos, &scope, window, qs_ply))
        } else {
            let stand_pat = match raw_eval {
                Some(eval) => Some(self.stand_pat(pos, eval, window, qs_ply)),
                None => hopeless_range.map(|range| range.optimistic()),
            };
            if self.is_predictable {
                self.frame_mut().eval = stand_pat;
            }
            let stand_pat = stand_pat.map(|eval| if is_pv { eval } else { better_estimate(eval, tt_entry) });
            let best = self.search_captures(pos, &scope, stand_pat, tt_move(tt_entry), window, qs_ply);
            Best { score: self.tempered(best.score, window, 0), ..best }
        };

        if uses_tt && !self.is_stopped() {
            let entry = TtEntry {
                step: best.step,
                score: best.score,
                eval: raw_eval.unwrap_or(NO_EVAL),
                depth: 0,
                bound: Bound::of(best.score, window),
                was_pv: tt_entry.is_some_and(|entry| entry.was_pv),
            };
            self.tt_store(key, entry);
        }
        best.score
    }

    #[inline]
    pub(super) fn renew_qs_budget(&mut self) {
        self.qs_node_limit = self.nodes + params::QS_MAX_NODES;
    }

    /// Stand pat: what the seat gets without a capture. In mid-turn the opponent may still answer the captures made
    /// so far, and an ally who moves next may still make some.
    #[inline(always)]
    fn stand_pat(&mut self, pos: &Position<W>, raw_eval: Score, window: Window, qs_ply: i32) -> Score {
        if !rarely(pos.turn.made > 0 || self.has_ally_next(pos)) {
            return self.corrected_eval(pos, raw_eval);
        }
        let after = self.rules.pass(pos);
        let score = self
            .descend(pos, Step::NONE, &after, window, |worker, window| worker.quiescence(&after, window, qs_ply + 1));
        score.clamp(-CERTAIN, CERTAIN)
    }

    /// With no `stand_pat` to fall back on, as in check, every step is tried until one avoids a loss.
    #[inline(always)]
    fn search_captures(
        &mut self,
        pos: &Position<W>,
        scope: &Scope<W>,
        stand_pat: Option<Score>,
        tt_move: Step,
        mut window: Window,
        qs_ply: i32,
    ) -> Best {
        if let Some(stand_pat) = stand_pat {
            if stand_pat >= window.beta {
                return Best::without_step(stand_pat);
            }
            window.alpha = window.alpha.max(stand_pat);
        }

        let mut picker = MovePicker::new(self, tt_move);
        if stand_pat.is_some() {
            picker.restrict_quiets(if qs_ply == 0 { self.counted_check_targets(pos) } else { Cells::NONE });
            picker.skip_bad_noisy();
        }
        if qs_ply == 0 {
            picker.seek_checks(self.wanted_checks(pos, scope, Layer::FirstOfQuiescence));
        }
        let mut second_best = SecondBest::at(self, pos, scope);
        let mut best_score = stand_pat;
        let mut best_step = Step::NONE;
        let mut move_count = 0;

        while let Some(step) = picker.next(self, pos, scope) {
            if rarely(self.nodes >= self.qs_node_limit) && best_score > Some(-FORCED) {
                break;
            }
            if let Some(stand_pat) = stand_pat
                && (self.prunes_capture(pos, step, window.alpha - stand_pat, qs_ply, move_count)
                    || self.overlooks(pos, step))
            {
                continue;
            }

            let mut after = *pos;
            self.rules.make_step_on(&mut after, pos, step);
            self.prefetch_after(&after);
            let is_needless = stand_pat.is_some() && !self.is_noisy_or_check(pos, step, &after);
            if is_needless || !self.rules.allows(pos, scope, step, &after) {
                self.meter.pay();
                if self.is_stopped() {
                    break;
                }
                continue;
            }
            if stand_pat.is_none()
                && let Some(loss) = self.king_loss_score(pos, scope, &after)
            {
                best_score = best_score.max(Some(loss));
                continue;
            }
            self.rules.hand_over(&mut after, pos.turn.seat);
            move_count += 1;

            let score = self.descend(
                pos,
                step,
                &after,
                window,
                #[inline(always)]
                |worker, window| worker.quiescence(&after, window, qs_ply + 1),
            );
            if self.is_stopped() {
                break;
            }
            let Some(counted) = second_best.offer(Best { score, step }) else { continue };

            best_score = best_score.max(Some(counted.score));
            if counted.score > window.alpha {
                if rarely(window.is_open()) {
                    self.update_pv(&second_best.steps_to(counted.step), counted.step == step);
                }
                window.alpha = counted.score;
                best_step = counted.step;
            }
            if counted.score >= window.beta {
                break;
            }

            if self.is_duck_due(pos) {
                picker.narrow_quiets(self.better_duck_cells(&after, score, 0));
            } else if counted.score > -FORCED {
                // Compulsory captures branch too much to try more than the first that does not lose.
                if scope.compelled && qs_ply >= self.tunables.qs_compulsory_plies {
                    break;
                }
                if stand_pat.is_none() {
                    picker.restrict_quiets(Cells::NONE);
                }
            }
        }
        picker.finish(self);
        Best { score: best_score.unwrap_or_else(|| self.terminal_score(pos)), step: best_step }
    }

    #[inline(always)]
    fn is_noisy_or_check(&self, pos: &Position<W>, step: Step, after: &Position<W>) -> bool {
        self.is_noisy(pos, step) || self.rules.in_check(after, pos.turn.seat.opponent())
    }

    /// Whether a capture cannot matter to a seat that is `deficit` short of alpha, and has tried `move_count`.
    #[inline(always)]
    fn prunes_capture(&self, pos: &Position<W>, step: Step, deficit: Score, qs_ply: i32, move_count: i32) -> bool {
        let profile = &self.rules.spec.profile;
        let wins_nothing = !profile.captures_last && step.kind().is_none();
        if wins_nothing || self.is_spiteful(pos, step) || self.declines_free_promotion(pos, step) {
            return true;
        }

        let is_recapture = step.to() == self.frame_before(1).step.to() || step.to() == self.frame_before(2).step.to();
        let is_quiet_check = qs_ply == 0 && !self.is_noisy(pos, step);
        if is_recapture || is_quiet_check {
            return false;
        }
        if self.may_use(Shortcuts::FUTILITY) && !profile.checks_matter {
            // Delta pruning, and late-move pruning.
            let is_futile = see::gain(self.evaluator, pos, step) + self.tunables.qs_delta_margin < deficit;
            if is_futile || (move_count >= self.tunables.qs_max_captures && self.may_use(Shortcuts::EXCHANGES)) {
                return true;
            }
        }
        qs_ply >= params::QS_RECAPTURES_PLY && !self.may_use(Shortcuts::EXCHANGES)
    }
}
