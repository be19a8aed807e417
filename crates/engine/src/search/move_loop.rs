//! The loop over a node's steps, with principal variation search (PVS).

use super::alpha_beta::{Best, Node};
use super::extensions::Extension;
use super::history::{Butterfly, QuietContext};
use super::move_picker::{Layer, MovePicker};
use super::provisional::SecondBest;
use super::score::{INFINITE, Score, Window};
use super::worker::Worker;
use arrayvec::ArrayVec;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};

/// How many steps that failed low a node remembers, to lower their history.
const MAX_FAILED: usize = 32;

/// A step that is about to be searched.
pub struct Candidate {
    pub step: Step,
    pub is_noisy: bool,
    /// How many legal steps came before it.
    pub move_count: i32,
    /// How many of those have raised alpha.
    pub alpha_raises: i32,
    /// Its capture history if it is noisy, and otherwise its quiet history.
    pub history: i32,
    /// Its place in butterfly history, if it is quiet.
    pub butterfly: Option<Butterfly>,
}

/// What a node's steps have come to so far.
struct Tally {
    best: Best,
    /// The legal steps.
    move_count: i32,
    /// Those that raised alpha.
    alpha_raises: i32,
    /// The steps that did not.
    failed: ArrayVec<Step, MAX_FAILED>,
}

impl<const W: usize> Worker<'_, W> {
    /// Searches the steps of a node at which a seat chooses, and updates the histories.
    pub(super) fn search_steps(&mut self, node: &Node<W>) -> Best {
        let context = self.quiet_context(node.pos);
        let mut picker = MovePicker::new(self, node.tt_move());
        picker.set_attacked(context.attacked);
        picker.seek_checks(self.wanted_checks(node.pos, &node.scope, Layer::MainSearch));
        let prunes_idle_steps = self.prunes_idle_steps(node);
        if prunes_idle_steps && node.eval.is_some() {
            picker.skip_idle_steps();
        }
        let tally = self.move_loop(node, context, &mut picker);
        picker.finish(self);

        if rarely(tally.move_count == 0) {
            let may_have_missed_all = prunes_idle_steps || self.shared.handicap.blindness > 0;
            return Best::without_step(self.score_without_steps(node, may_have_missed_all));
        }

        let best = tally.best;
        if !self.is_stopped() {
            if best.step == Step::NONE && best.score <= node.window.alpha {
                self.update_histories_on_fail_low(node);
            } else if best.step != Step::NONE && best.score >= node.window.beta {
                self.update_histories_on_cutoff(node, context, best, &tally.failed);
            }
        }
        best
    }

    /// The score of a node whose loop met no legal step.
    fn score_without_steps(&self, node: &Node<W>, may_have_missed_all: bool) -> Score {
        if let Some(eval) = node.eval
            && may_have_missed_all
            && self.rules.has_step(node.pos)
        {
            return eval;
        }
        if self.frame().excluded == Step::NONE { self.terminal_score(node.pos) } else { node.window.alpha }
    }

    #[inline(always)]
    fn move_loop(&mut self, node: &Node<W>, context: QuietContext<W>, picker: &mut MovePicker<W>) -> Tally {
        let pos = node.pos;
        let has_few_replies = self.has_few_replies(node);
        let mut window = node.window;
        let mut tally =
            Tally { best: Best::without_step(-INFINITE), move_count: 0, alpha_raises: 0, failed: ArrayVec::new() };
        let mut second_best = SecondBest::at(self, pos, &node.scope);
        let mut is_first = true;

        while let Some(step) = picker.next(self, pos, &node.scope) {
            self.prefetch_before(pos, step);
            let candidate = self.candidate(pos, context, step, &tally);
            if step == self.frame().excluded || self.prunes_step(node, &candidate, tally.best.score) {
                continue;
            }
            if node.eval.is_some() && self.overlooks(pos, step) {
                continue;
            }

            let mut after = *pos;
            if !self.make_candidate(node, step, &mut after, &mut tally) {
                self.meter.pay();
                if self.is_stopped() {
                    break;
                }
                continue;
            }

            let extension = match self.extension(node, step, has_few_replies) {
                Extension::By(extension) => extension,
                Extension::MultiCut(score) => {
                    tally.best = Best::without_step(score);
                    break;
                }
            };
            let nodes_before = self.nodes;
            let score = self.pvs(node, &candidate, &after, window, extension, is_first);
            if rarely(self.is_stopped()) {
                break;
            }

            // While a provisional step is held back, the next one counts as the first.
            let counted = second_best.offer(Best { score, step });
            is_first = counted.is_none();
            let Some(counted) = counted else { continue };

            tally.best.score = tally.best.score.max(counted.score);
            if counted.score > window.alpha {
                window.alpha = counted.score;
                tally.best.step = counted.step;
                tally.alpha_raises += 1;
                if rarely(node.is_pv) {
                    self.update_pv(&second_best.steps_to(counted.step), counted.step == step);
                }
                if rarely(self.ply == 0) {
                    self.root_score = counted.score;
                    self.best_step_nodes = self.nodes - nodes_before;
                }
                if counted.score >= window.beta {
                    break;
                }
            } else {
                let _ = tally.failed.try_push(counted.step);
            }
            if self.is_duck_due(pos) {
                picker.narrow_quiets(self.better_duck_cells(&after, score, node.depth));
            } else {
                self.prune_quiets(node, tally.move_count, tally.best.score, picker);
            }
        }
        tally
    }

    #[inline(always)]
    fn candidate(&self, pos: &Position<W>, context: QuietContext<W>, step: Step, tally: &Tally) -> Candidate {
        let is_noisy = self.is_noisy(pos, step);
        let history = if is_noisy { self.history.capture(pos, step) } else { self.history.quiet(pos, context, step) };
        let butterfly = (!is_noisy).then(|| Butterfly::of(pos.turn.seat, step, context.attacked));
        Candidate { step, is_noisy, move_count: tally.move_count, alpha_raises: tally.alpha_raises, history, butterfly }
    }

    /// Makes a step on `after`, a copy of the node's position, and counts it if it is legal.
    /// Returns whether it has to be searched.
    #[inline(always)]
    fn make_candidate(&self, node: &Node<W>, step: Step, after: &mut Position<W>, tally: &mut Tally) -> bool {
        let pos = node.pos;
        self.rules.make_step_on(after, pos, step);
        self.prefetch_after(after);
        if !self.rules.allows(pos, &node.scope, step, after) {
            return false;
        }
        if self.is_kingmaking(pos, after) && self.can_avoid_kingmaking(pos, &node.scope) {
            return false;
        }
        tally.move_count += 1;

        if node.eval.is_none()
            && let Some(loss) = self.king_loss_score(pos, &node.scope, after)
            && !self.is_exact
        {
            tally.best.score = tally.best.score.max(loss);
            return false;
        }
        self.rules.hand_over(after, pos.turn.seat);
        !(self.leaves_out_turns() && self.leaves_out(pos, step))
    }

    /// Principal variation search (PVS): the first step is searched in full. A later one must first beat it in a null
    /// window, and at a depth that late-move reductions (LMR) have cut.
    #[inline(always)]
    fn pvs(
        &mut self,
        node: &Node<W>,
        candidate: &Candidate,
        after: &Position<W>,
        window: Window,
        extension: i32,
        is_first: bool,
    ) -> Score {
        let pos = node.pos;
        let flips = self.flips(pos, after);

        // Best-reply search: the first step leaves the choice to the ally, and is free. Any other is the camp's reply.
        let shares_reply = self.rules.is_multiplayer() && !flips && !self.is_exact && self.has_ally_next(pos);
        self.frame_mut().has_spent_reply = shares_reply && !is_first;
        let cost = if shares_reply && is_first { 0 } else { self.depth_cost(pos, candidate.step, after) };
        let depth = node.depth - cost + extension;
        let reduction =
            if is_first { 0 } else { self.late_move_reduction(node, candidate, after).min(depth - 1).max(0) };

        self.push_frame(pos, candidate.step, after);
        if flips {
            let frame = self.parent_frame_mut();
            frame.reduction = reduction as u8;
            frame.quiet_step = candidate.butterfly;
        }

        let first_window = if is_first { window } else { Window::null_above(window.alpha) };
        let expects_fail_low = reduction > 0 || !node.is_cut_node;
        let mut score = self.search_child(after, flips, first_window, depth - reduction, expects_fail_low);

        // LMR re-search: at about the full depth.
        if score > window.alpha && reduction > 0 {
            let second_depth = self.depth_after_surprise(depth, score - window.alpha);
            if second_depth > depth - reduction {
                score = self.search_child(after, flips, first_window, second_depth, !node.is_cut_node);
                self.update_history_after_re_search(depth, score > window.alpha);
            }
        }

        // PVS re-search: in the full window.
        if score > window.alpha && window.is_open() && !is_first {
            score = self.search_child(after, flips, window, depth, false);
        }
        self.pop_frame();
        score
    }

    /// Searches the position whose frame has been pushed. The window, the score and `expects_fail_low` are the parent's.
    #[inline(always)]
    fn search_child(
        &mut self,
        after: &Position<W>,
        flips: bool,
        window: Window,
        depth: i32,
        expects_fail_low: bool,
    ) -> Score {
        let is_cut_node = !window.is_open() && expects_fail_low == flips;
        let score = self.search(after, if flips { window.flipped() } else { window }, depth, is_cut_node);
        self.parent_frame_mut().reduction = 0;
        if flips { -score } else { score }
    }

    /// The depth that a step uses up.
    #[inline(always)]
    fn depth_cost(&self, pos: &Position<W>, step: Step, after: &Position<W>) -> i32 {
        let spec = &self.rules.spec;
        // Rolls make turns unequal, so games of chance pay by the turn. A capture and its replacement are one move, and
        // so are a move and its wall.
        let is_part_of_move = spec.has_chance || !step.is_move() || !spec.profile.captures_last || spec.has_split_moves;
        if after.is_in_turn_of(pos) && is_part_of_move { 0 } else { 1 }
    }
}
