//! A node of the main search: fail-soft alpha-beta. What it does with each step is in `move_loop`.

use super::params;
use super::score::{Score, Window, is_forced};
use super::tt::{Bound, NO_EVAL, TtEntry, tt_move};
use super::worker::Worker;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Count, Scope};
use std::ops::ControlFlow::{Break, Continue};

/// What is known of a node before its steps are searched.
pub struct Node<'p, const W: usize> {
    pub pos: &'p Position<W>,
    pub scope: Scope<W>,
    pub window: Window,
    /// Steps still to search.
    pub depth: i32,
    pub tt_entry: Option<TtEntry>,
    /// A PV node: its exact score is wanted.
    pub is_pv: bool,
    /// It is a PV node, or its TT entry says that it has been one.
    pub tt_pv: bool,
    /// A cut node: it is expected to fail high.
    pub is_cut_node: bool,
    /// The static evaluation, unless a check or a compulsion makes that meaningless.
    pub raw_eval: Option<Score>,
    /// The same, corrected.
    pub eval: Option<Score>,
    /// The evaluation is better than on this side's last move.
    pub is_improving: bool,
}

impl<const W: usize> Node<'_, W> {
    #[inline]
    pub fn tt_move(&self) -> Step {
        tt_move(self.tt_entry)
    }

    /// How far the evaluation has been corrected. Where that is far, it is less to be trusted.
    #[inline]
    pub fn correction(&self) -> Score {
        self.eval.zip(self.raw_eval).map_or(0, |(eval, raw_eval)| (eval - raw_eval).abs())
    }
}

/// What the search of a node comes to.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    /// The step that raised alpha last, or `Step::NONE`.
    pub step: Step,
}

impl Best {
    #[inline]
    pub fn without_step(score: Score) -> Self {
        Self { score, step: Step::NONE }
    }
}

impl<const W: usize> Worker<'_, W> {
    /// The value of a position for the side to act. A turn that has begun is searched to its end, whatever the depth.
    #[inline(always)]
    pub fn search(&mut self, pos: &Position<W>, window: Window, depth: i32, is_cut_node: bool) -> Score {
        if depth <= 0 && pos.turn.made == 0 && self.frame().height > 0 {
            return self.quiescence(pos, window, 0);
        }
        self.alpha_beta(pos, window, depth.max(1), is_cut_node)
    }

    fn alpha_beta(&mut self, pos: &Position<W>, mut window: Window, depth: i32, is_cut_node: bool) -> Score {
        debug_assert!(depth > 0);
        let is_pv = window.is_open();
        let key = match self.enter_node(pos, &mut window) {
            Break(score) => return score,
            Continue(key) => key,
        };
        let is_bystander = self.is_bystander();
        // Where some steps are left out, the score is not the position's own.
        let is_partial = self.frame().excluded != Step::NONE || self.leaves_out_turns() || is_bystander;
        // The TT entry is on its way from memory, so the scope costs little here even if it is not needed.
        let scope = self.rules.scope(pos);

        // Transposition table (TT) cutoff.
        let tt_entry = self.tt_probe(key);
        if let Some(entry) = &tt_entry
            && !is_partial
            && self.may_trust(pos, entry, depth, is_pv)
            && entry.cuts_off(window)
        {
            return entry.score;
        }
        if rarely(scope.over) {
            return self.terminal_score(pos);
        }

        // Static evaluation.
        let is_wall_due = self.is_wall_due(pos);
        let raw_eval = if is_wall_due { None } else { self.raw_eval(pos, &scope, tt_entry) };
        let eval = raw_eval.map(|eval| self.corrected_eval(pos, eval));
        self.frame_mut().eval = eval;
        let is_improving = (eval.is_some() && eval > self.previous_own_eval(pos)) || is_wall_due;

        let depth = self.depth_in_hindsight(depth);
        let tt_pv = is_pv || tt_entry.is_some_and(|entry| entry.was_pv);
        self.frame_after_mut(2).cutoff_count = 0;
        self.frame_after_mut(2).killer = Step::NONE;
        let mut node =
            Node { pos, scope, window, depth, tt_entry, is_pv, tt_pv, is_cut_node, raw_eval, eval, is_improving };

        let best = if rarely(pos.turn.actor.is_none()) {
            Best::without_step(self.chance_node(&node))
        } else if is_bystander {
            Best::without_step(self.bystander_node(&node))
        } else {
            if self.is_selective() && !is_wall_due {
                if let (None, Some(eval)) = (tt_entry, raw_eval) {
                    self.tt_store(key, TtEntry::eval_only(eval, tt_pv));
                }
                if let Some(score) = self.prune_node(&node) {
                    return score;
                }
                node.depth -= node.internal_iterative_reduction();
            }
            let best = self.search_steps(&node);
            if self.is_selective() {
                Best { score: self.tempered(best.score, window, node.depth), ..best }
            } else {
                best
            }
        };

        if !is_partial && !self.is_stopped() {
            self.record_result(&node, key, best);
        }
        best.score
    }

    /// Pulls a score that fails high towards beta, the more the shallower its search. Pruning makes such scores too high.
    #[inline(always)]
    pub(super) fn tempered(&self, score: Score, window: Window, depth: i32) -> Score {
        let beta = window.beta;
        if score <= beta || is_forced(score) || is_forced(beta) || self.rules.spec.has_chance {
            return score;
        }
        score - (score - beta) / (depth.max(1) + 1)
    }

    /// Whether a TT entry's score may stand for a search of this node.
    #[inline]
    fn may_trust(&self, pos: &Position<W>, entry: &TtEntry, depth: i32, is_pv: bool) -> bool {
        let spec = &self.rules.spec;
        let is_deep_enough = if self.is_exact { entry.depth == depth } else { entry.depth >= depth };
        // A PV node is searched for its PV, but no PV goes on beyond a roll.
        let needs_pv = is_pv && !(spec.has_chance && self.frame().height > 0);
        let idle_turns = pos.halfmove_clock.saturating_add(params::TT_NO_PROGRESS_MARGIN);
        let nears_draw = spec.no_progress.is_some_and(|turns| idle_turns >= self.rules.seat_count(pos) * turns);
        is_deep_enough && !needs_pv && !nears_draw && !self.nears_end_of_count(pos)
    }

    /// A count is not in the key, so near its end an entry may be for a position with more or less of it left.
    #[inline(always)]
    fn nears_end_of_count(&self, pos: &Position<W>) -> bool {
        if !rarely(self.count_slot.is_some()) {
            return false;
        }
        let count = self.count_slot.and_then(|slot| Count::in_slot(pos, slot));
        count.is_some_and(|count| count.plies.saturating_add(params::TT_COUNT_MARGIN) > count.limit)
    }

    /// The evaluation on this side's last move.
    #[inline(always)]
    fn previous_own_eval(&self, pos: &Position<W>) -> Option<Score> {
        if self.rules.seat_count(pos) == 3 {
            return self.frame_before(3).eval;
        }
        // With a wall after each move, the frame two steps back is the opponent's.
        let two_back = if rarely(self.rules.spec.has_split_moves) { None } else { self.frame_before(2).eval };
        two_back.or(self.frame_before(4).eval)
    }

    /// Whether this node may be pruned or reduced as a whole.
    #[inline]
    fn is_selective(&self) -> bool {
        !self.is_exact && self.frame().excluded == Step::NONE && self.frame().height > 0
    }

    /// Passes a finished node's result to the correction history and to the TT.
    #[inline(always)]
    fn record_result(&mut self, node: &Node<W>, key: u64, best: Best) {
        let bound = Bound::of(best.score, node.window);
        self.update_correction_history(node, best, bound);

        let eval = node.raw_eval.unwrap_or(NO_EVAL);
        let entry = TtEntry { step: best.step, score: best.score, eval, depth: node.depth, bound, was_pv: node.tt_pv };
        self.tt_store(key, entry);
    }
}
