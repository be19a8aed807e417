//! A node at which a seat chooses: principal-variation search.

use super::picker::Picker;
use super::score::{INFINITE, Score, Window};
use super::table::{Bound, Entry, UNEVALUATED};
use super::veto::Veto;
use super::worker::Worker;
use arrayvec::ArrayVec;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Hooks, Scope, Shortcuts};
use std::ops::ControlFlow::{Break, Continue};

pub struct Node<'p, const W: usize> {
    pub pos: &'p Position<W>,
    pub scope: Scope<W>,
    pub window: Window,
    /// Steps still to search.
    pub depth: i32,
    pub hit: Option<Entry>,
    pub is_principal: bool,
    pub was_principal: bool,
    /// It is expected to fail high.
    pub expects_cut: bool,
    /// The corrected evaluation, unless a check or a compulsion makes that meaningless.
    pub eval: Option<Score>,
    /// The evaluation is better than on this side's last move.
    pub is_improving: bool,
}

/// A step that is about to be searched.
pub struct Trial {
    pub step: Step,
    pub is_noisy: bool,
    /// How many legal steps came before it.
    pub order: i32,
    pub history: i32,
}

/// A reduced step that beats alpha by this much earns more than its full depth.
const SURPRISE: Score = 45;

/// What a node's steps have come to.
struct Tally {
    score: Score,
    /// The step that raised alpha last.
    step: Step,
    legal: i32,
    failures: ArrayVec<Step, 32>,
}

impl<const W: usize> Worker<'_, W> {
    /// The value of a position for the side to act. A turn that has begun is searched to its end, whatever the depth.
    #[inline(always)]
    pub fn search(&mut self, pos: &Position<W>, window: Window, depth: i32, expects_cut: bool) -> Score {
        if depth <= 0 && pos.turn.made == 0 && self.frame().height > 0 {
            return self.quiesce(pos, window, 0);
        }
        self.search_node(pos, window, depth.max(1), expects_cut)
    }

    fn search_node(&mut self, pos: &Position<W>, mut window: Window, depth: i32, expects_cut: bool) -> Score {
        let is_principal = window.is_open();
        let key = match self.arrive(pos, &mut window) {
            Break(score) => return score,
            Continue(key) => key,
        };
        // Where some steps are left out, the score is not the position's own.
        let is_bystander = W > 1 && self.frame_before(1).has_spent_reply;
        let is_partial = self.frame().excluded != Step::NONE || self.leaves_out_turns() || is_bystander;
        // The entry is on its way from memory, so the scope costs little here even if it is not needed.
        let scope = self.rules.scope(pos);
        let hit = self.probe(key);
        if let Some(hit) =
            hit.filter(|hit| !is_partial && self.may_trust(pos, hit, depth, is_principal) && hit.settles(window))
        {
            return hit.score;
        }
        if rarely(scope.over) {
            return self.ending(pos);
        }
        let raw_eval = self.raw_eval(pos, &scope, hit);
        let eval = raw_eval.map(|eval| self.corrected(pos, eval));
        self.frame_mut().eval = eval;
        let earlier = if self.rules.seat_count(pos) == 3 {
            self.frame_before(3).eval
        } else {
            self.frame_before(2).eval.or(self.frame_before(4).eval)
        };
        let is_improving = eval.is_some() && eval > earlier;
        let depth = self.depth_in_hindsight(depth);
        self.frame_after_mut(2).cuts = 0;
        let was_principal = is_principal || hit.is_some_and(|hit| hit.was_principal);
        let mut node =
            Node { pos, scope, window, depth, hit, is_principal, was_principal, expects_cut, eval, is_improving };
        let (score, step) = if rarely(pos.turn.actor.is_none()) {
            (self.expect(&node), Step::NONE)
        } else if is_bystander {
            (self.play_along(&node), Step::NONE)
        } else if let Some(score) = self.prune_node(&mut node) {
            if let (None, Some(eval)) = (hit, raw_eval) {
                self.store(
                    key,
                    Entry { step: Step::NONE, score: 0, eval, depth: 0, bound: Bound::None, was_principal },
                );
            }
            return score;
        } else {
            self.choose(&node)
        };
        if !is_partial && !self.is_stopped {
            let bound = Bound::of(score, window);
            self.learn_correction(&node, score, step, bound);
            self.store(
                key,
                Entry { step, score, eval: raw_eval.unwrap_or(UNEVALUATED), depth: node.depth, bound, was_principal },
            );
        }
        score
    }

    /// Whether a stored score may stand for a search of this node.
    fn may_trust(&self, pos: &Position<W>, hit: &Entry, depth: i32, is_principal: bool) -> bool {
        // A principal node is searched for its line, but no line goes on beyond a roll.
        let needs_line = is_principal && !(self.rules.spec.has_chance && self.frame().height > 0);
        let is_deep_enough = if self.is_exact { hit.depth == depth } else { hit.depth >= depth };
        let nears_draw = self
            .rules
            .spec
            .no_progress
            .is_some_and(|turns| pos.halfmove_clock.saturating_add(8) >= self.rules.seat_count(pos) * turns);
        is_deep_enough && !needs_line && !nears_draw
    }

    fn choose(&mut self, node: &Node<W>) -> (Score, Step) {
        let mut picker = Picker::new(self, node.hit.map_or(Step::NONE, |hit| hit.step));
        // They are many, and near the leaves the late quiet steps are pruned anyway.
        let skips_idle = self.rules.has_hook(Hooks::MOVES)
            && self.shortcuts.contains(Shortcuts::LATE_PRUNING)
            && node.depth <= 3
            && !node.is_principal;
        picker.tries_idle = node.eval.is_none() || !skips_idle;
        let tally = self.try_steps(node, &mut picker);
        picker.finish(self);
        let may_have_missed_all = tally.legal == 0 && (skips_idle || self.crew.handicap.blindness > 0);
        if let Some(eval) = node.eval.filter(|_| may_have_missed_all && self.rules.has_step(node.pos)) {
            return (eval, Step::NONE);
        }
        if rarely(tally.legal == 0) {
            return (
                if self.frame().excluded == Step::NONE { self.ending(node.pos) } else { node.window.alpha },
                Step::NONE,
            );
        }
        if !self.is_stopped {
            if tally.step == Step::NONE && tally.score <= node.window.alpha {
                self.learn_from_defeat(node);
            } else if tally.step != Step::NONE && tally.score >= node.window.beta {
                self.learn_from_cut(node, tally.step, &tally.failures);
            }
        }
        (tally.score, tally.step)
    }

    #[inline(always)]
    fn try_steps(&mut self, node: &Node<W>, picker: &mut Picker<W>) -> Tally {
        let (pos, mut window) = (node.pos, node.window);
        let mut tally = Tally { score: -INFINITE, step: Step::NONE, legal: 0, failures: ArrayVec::new() };
        let is_narrow = (node.scope.compelled || node.scope.in_check())
            && self.rules.count_steps_in(pos, &node.scope) <= self.tuning.few_steps;
        let (mut veto, mut is_first) = (Veto::at(self, pos, &node.scope), true);
        while let Some(step) = picker.next(self, pos, &node.scope) {
            self.prefetch_before(pos, step);
            let is_noisy = self.is_noisy(pos, step);
            let history =
                if is_noisy { self.history.capture(pos, step) } else { self.history.quiet(pos, self.context(), step) };
            let trial = Trial { step, is_noisy, order: tally.legal, history };
            if step == self.frame().excluded || self.prunes_step(node, &trial, tally.score) {
                continue;
            }
            if node.eval.is_some() && self.overlooks(pos, step) {
                continue;
            }

            let mut after = *pos;
            self.rules.make_step_on(&mut after, pos, step);
            self.prefetch_after(&after);
            if !self.rules.allows(pos, &node.scope, step, &after) {
                continue;
            }
            if self.makes_king(pos, &after) && self.has_other_choice(pos, &node.scope) {
                continue;
            }
            tally.legal += 1;
            if let Some(loss) = node
                .eval
                .is_none()
                .then(|| self.loses_king(pos, &node.scope, &after))
                .flatten()
                .filter(|_| !self.is_exact)
            {
                tally.score = tally.score.max(loss);
                continue;
            }
            self.rules.hand_over(&mut after, pos.turn.seat);
            if self.leaves_out_turns() && self.leaves_out(pos, step) {
                continue;
            }
            let extension = match self.extension(node, step, is_narrow) {
                Ok(extension) => extension,
                Err(score) => return Tally { score, step: Step::NONE, ..tally },
            };
            let nodes_before = self.nodes;
            let score = self.search_step(node, &trial, &after, window, extension, std::mem::take(&mut is_first));
            if rarely(self.is_stopped) {
                break;
            }
            let Some((score, standing)) = veto.filter(score, step) else {
                is_first = true;
                continue;
            };
            tally.score = tally.score.max(score);
            if score > window.alpha {
                (window.alpha, tally.step) = (score, standing);
                if rarely(node.is_principal) {
                    self.adopt_line(&veto.line_to(standing), standing == step);
                }
                if rarely(self.ply == 0) {
                    self.root_best = (score, self.nodes - nodes_before);
                }
                if score >= window.beta {
                    break;
                }
            } else {
                let _ = tally.failures.try_push(standing);
            }
            self.prune_quiets(node, tally.legal, tally.score, picker);
        }
        tally
    }

    /// Searches the first step in full. A later one must first beat it in a narrow window, at a reduced depth.
    #[inline(always)]
    fn search_step(
        &mut self,
        node: &Node<W>,
        trial: &Trial,
        after: &Position<W>,
        window: Window,
        extension: i32,
        is_first: bool,
    ) -> Score {
        let (flips, has_chance) = (self.flips(node.pos, after), self.rules.spec.has_chance);
        let shares_reply = self.rules.is_crowded() && !flips && !self.is_exact && self.has_ally_next(node.pos);
        self.frame_mut().has_spent_reply = shares_reply && !is_first;
        let depth =
            node.depth - if shares_reply && is_first { 0 } else { self.cost(node.pos, trial.step, after) } + extension;
        let reduction = if is_first { 0 } else { self.reduction(node, trial, after).min(depth - 1).max(0) };
        self.step_down(node.pos, trial.step, after);
        if flips {
            let frame = self.last_frame_mut();
            (frame.reduction, frame.quiet_mover) = (reduction as u8, (!trial.is_noisy).then_some(node.pos.turn.seat));
        }
        let mut search = |window: Window, depth: i32, child_cuts: bool| {
            let expects_cut = !window.is_open() && child_cuts == flips;
            let score = self.search(after, if flips { window.flipped() } else { window }, depth, expects_cut);
            self.last_frame_mut().reduction = 0;
            if flips { -score } else { score }
        };
        let first_window = if is_first { window } else { Window::above(window.alpha) };
        let mut score = search(first_window, depth - reduction, reduction > 0 || !node.expects_cut);
        if score > window.alpha && reduction > 0 {
            let is_surprise = score > window.alpha + SURPRISE + 2 * depth && !has_chance;
            score = search(first_window, depth + i32::from(is_surprise), !node.expects_cut);
        }
        if score > window.alpha && window.is_open() && !is_first {
            score = search(window, depth, false);
        }
        self.ply -= 1;
        score
    }

    /// The depth that a step uses up.
    #[inline(always)]
    fn cost(&self, pos: &Position<W>, step: Step, after: &Position<W>) -> i32 {
        // Rolls make turns unequal, so games of chance pay by the turn. A capture and its replacement are one move.
        let is_part_of_move = self.rules.spec.has_chance || !step.is_move() || !self.rules.spec.profile.captures_last;
        i32::from(!(after.is_in_turn_of(pos) && is_part_of_move))
    }
}
