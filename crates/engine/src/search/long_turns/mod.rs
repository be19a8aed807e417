//! Nodes whose turns are too many to search step by step, as in Progressive Chess.
//! Beam search proposes whole turns, and alpha-beta chooses among them.

mod beam;
mod killers;
mod lone_king;
mod mating_net;
mod race;
mod schedule;
mod sharing;

use super::params;
use super::score::{CERTAIN, FORCED, INFINITE, Score, Window, win_in};
use super::see;
use super::worker::Worker;
use beam::Beam;
use hensoku_core::cpu::tuned;
use hensoku_core::position::{Position, Step};
use killers::KillerTurns;
use lone_king::lone_king;
use mating_net::MatingNet;
use std::ops::ControlFlow::Break;

pub use race::Race;
pub use schedule::{rolls_to_sample, turns_to_search};

/// A loss that is not proved, since some turns were never looked at.
const ALL_BUT_LOST: Score = 100 - CERTAIN;
/// Keeps the seeds of the threads' mating nets apart.
const THREAD_SEED_STRIDE: u64 = 1000;
const PERCENT: Score = 100;

/// What the nodes at one height keep from one visit to the next.
#[derive(Default)]
pub struct TurnBuffers<const W: usize> {
    beam: Beam<W>,
    mating_net: MatingNet<W>,
    /// Turns that have won on the spot.
    mates: KillerTurns,
    /// Other turns that have raised alpha.
    killers: KillerTurns,
    /// The turn to search next.
    turn: Vec<Step>,
}

/// A node at which a seat chooses a whole turn.
struct TurnNode<'p, const W: usize> {
    pos: &'p Position<W>,
    window: Window,
    /// Turns still to search.
    turns: i32,
    best_score: Score,
    /// The key after the first turn that was searched, which a beam is likely to propose again.
    first_end: Option<u64>,
}

impl<const W: usize> Worker<'_, W> {
    /// Whether this search goes by whole turns.
    pub(super) fn uses_beams(&self) -> bool {
        self.rules.spec.profile.has_long_turns && !self.is_exact
    }

    /// Whether the root's seat plays against a king alone.
    pub(super) fn hunts_lone_king(&self) -> bool {
        lone_king(self.rules, self.task.root, self.root_seat().opponent()).is_some()
    }

    /// The value of a position for the side to act, so many whole turns deep.
    pub(super) fn search_turns(&mut self, pos: &Position<W>, mut window: Window, turns: i32) -> Score {
        if let Break(score) = self.enter_node(pos, &mut window) {
            return score;
        }
        let scope = self.rules.scope(pos);
        let may_be_stuck = pos.turn.actor.is_some() || scope.in_check();
        if scope.over || (may_be_stuck && !self.rules.has_step_in(pos, &scope)) {
            return self.terminal_score(pos);
        }
        if turns == 0 {
            return self.corrected_eval(pos, self.evaluate(pos));
        }
        if pos.turn.actor.is_none() {
            return self.sampled_chance_node(pos, &scope, window, turns);
        }

        let reply_key = self.reply_key(pos, turns);
        if let Some(score) = reply_key.and_then(|key| self.shared_score(key, window)) {
            return score;
        }

        let height = self.frame().height as usize;
        if self.turn_buffers.len() <= height {
            self.turn_buffers.resize_with(height + 1, TurnBuffers::default);
        }
        let mut buffers = std::mem::take(&mut self.turn_buffers[height]);
        let mut node = TurnNode { pos, window, turns, best_score: -INFINITE, first_end: None };
        let score = self.choose_turn(&mut node, &mut buffers);
        self.turn_buffers[height] = buffers;
        if let Some(key) = reply_key {
            self.share_score(key, score, window, turns);
        }
        // Only now is it known whether a loss is proved.
        if self.ply == 0 && !self.is_stopped() {
            self.root_score = score;
        }
        score
    }

    fn choose_turn(&mut self, node: &mut TurnNode<W>, buffers: &mut TurnBuffers<W>) -> Score {
        let height = self.frame().height;
        let widths = schedule::widths(&self.rules.spec, height);
        let mate_width = widths.mate.at(self.iteration);

        if height == 0 {
            self.race.restart();
        }
        self.try_known_mates(node, buffers);
        // At the root a new mate is looked for first. Elsewhere a good turn is cheaper to find, and is often enough.
        if height == 0 && !self.is_done_with(node) {
            self.try_to_mate(node, buffers, mate_width);
        }
        self.try_killers(node, buffers);
        if self.is_done_with(node) {
            return node.best_score;
        }

        let wanted = if self.is_last_reply(node) { 1 } else { widths.turns.at(self.iteration) };
        let mut width = widths.beam.at(self.iteration);
        if lone_king(self.rules, node.pos, node.pos.turn.seat).is_some() {
            width = width.max(params::LONE_KING_BEAM_WIDTH);
        }
        self.try_good_turns(node, buffers, width, wanted);
        if buffers.beam.is_complete() {
            return node.best_score;
        }

        if height > 0 && !self.is_done_with(node) {
            self.try_to_mate(node, buffers, mate_width);
        }
        let all_tried_lose = node.best_score <= -FORCED && node.best_score > -INFINITE;
        if all_tried_lose { ALL_BUT_LOST } else { node.best_score }
    }

    /// Whether the node has failed high, has a turn that wins at once, or has to stop.
    fn is_done_with(&self, node: &TurnNode<W>) -> bool {
        self.is_stopped() || node.best_score >= node.window.beta.min(win_in(self.frame().height + 1))
    }

    /// Whether a node is below the root, and its turns lead to the horizon.
    fn is_last_reply(&self, node: &TurnNode<W>) -> bool {
        node.turns == 1 && self.frame().height > 0
    }

    /// Searches the turns that a beam likes best, until `wanted` of them have not lost.
    fn try_good_turns(&mut self, node: &mut TurnNode<W>, buffers: &mut TurnBuffers<W>, width: usize, wanted: usize) {
        let listed = params::BEAM_LISTED_PER_TURN * wanted;
        if let Some(win) = buffers.beam.run(self, node.pos, width, listed, |worker, pos| worker.mid_turn_eval(pos)) {
            buffers.beam.write_steps(win, &mut buffers.turn);
            self.try_turn(node, buffers);
            return;
        }

        let mut survivors = 0;
        for rank in self.ranks_in_order(wanted.min(buffers.beam.listed_turns())) {
            let Some(link) = buffers.beam.listed_turn(rank) else { break };
            buffers.beam.write_steps(link, &mut buffers.turn);
            if self.try_turn(node, buffers).is_some_and(|score| score > ALL_BUT_LOST) {
                survivors += 1;
            }
            if survivors == wanted || self.is_done_with(node) {
                break;
            }
        }
    }

    /// Runs a beam that is guided towards the king, and searches the mate if it finds one.
    fn try_to_mate(&mut self, node: &mut TurnNode<W>, buffers: &mut TurnBuffers<W>, width: usize) {
        let seed = u64::from(self.iteration) + THREAD_SEED_STRIDE * self.thread_id;
        if node.pos.turn.left() <= 1 || !buffers.mating_net.aim(self.rules, node.pos, seed) {
            return;
        }

        let mating_net = &buffers.mating_net;
        let guide = |_: &mut Worker<W>, pos: &Position<W>| {
            tuned(
                #[inline(always)]
                || mating_net.score(pos),
            )
        };
        if let Some(win) = buffers.beam.run(self, node.pos, width, 0, guide) {
            buffers.beam.write_steps(win, &mut buffers.turn);
            self.try_turn(node, buffers);
        }
    }

    /// Searches `buffers.turn`, if it is a legal, whole and new turn, and returns its score.
    fn try_turn(&mut self, node: &mut TurnNode<W>, buffers: &mut TurnBuffers<W>) -> Option<Score> {
        let end = self.end_of_turn(node.pos, &buffers.turn)?;
        self.try_turn_to(&end, node, buffers)
    }

    /// The same, if the turn is known to be legal and to lead to `end`.
    fn try_turn_to(
        &mut self,
        end: &Position<W>,
        node: &mut TurnNode<W>,
        buffers: &mut TurnBuffers<W>,
    ) -> Option<Score> {
        if node.first_end == Some(end.key()) {
            return None;
        }
        node.first_end.get_or_insert(end.key());

        let height = self.frame().height;
        if height == 0 {
            self.race.enter();
        }
        let score = self.descend(node.pos, buffers.turn[0], end, node.window, |worker, window| {
            worker.search_turns(end, window, node.turns - 1)
        });
        // Of a turn whose search was cut short, nothing is known but a win on the spot.
        let is_mate = score == win_in(height + 1);
        if self.is_stopped() && !is_mate {
            return None;
        }

        if is_mate {
            buffers.mates.remember(&buffers.turn);
        } else if score > node.window.alpha {
            buffers.killers.remember(&buffers.turn);
        }
        node.best_score = node.best_score.max(score);
        if score > node.window.alpha {
            node.window.alpha = score;
            self.update_pv(&buffers.turn, true);
            if height == 0 {
                self.race.take_lead();
            }
            if self.ply == 0 {
                self.root_score = if score <= -FORCED { ALL_BUT_LOST } else { score };
            }
        }
        Some(score)
    }

    /// The position after `steps`, if they are a legal and whole turn that is not left out.
    fn end_of_turn(&mut self, start: &Position<W>, steps: &[Step]) -> Option<Position<W>> {
        let rules = self.rules;
        let mut pos = *start;
        for &step in steps {
            self.meter.pay();
            let scope = rules.scope(&pos);
            if pos.turn.actor != start.turn.actor || !rules.is_candidate(&pos, &scope, step) {
                return None;
            }
            let after = rules.make_step(&pos, step);
            if !rules.allows(&pos, &scope, step, &after) || (self.leaves_out_turns() && self.leaves_out(&pos, step)) {
                return None;
            }
            pos = after;
        }
        let is_whole = pos.turn.seat != start.turn.seat || !rules.has_step(&pos);
        is_whole.then_some(pos)
    }

    /// The evaluation in mid-turn, with most of what the next move could take.
    fn mid_turn_eval(&mut self, pos: &Position<W>) -> Score {
        let base = self.step_stack.len();
        self.rules.candidates(pos, &self.rules.scope(pos).noisy(), &mut self.step_stack);
        let gain = self.step_stack.drain(base..).map(|step| see::gain(self.evaluator, pos, step)).max().unwrap_or(0);

        let profile = &self.rules.spec.profile;
        let expected_gain = gain * profile.material / params::BEAM_CAPTURE_DIVISOR * profile.confidence / PERCENT;
        // A network has seen only the series that were chosen. With dice those are short, and it learns their mates.
        // Without, the derived evaluation guides better.
        let eval = if self.rules.spec.has_fixed_long_turns() {
            self.evaluator.evaluate_derived(pos, pos.turn.seat)
        } else {
            self.evaluator.evaluate(pos)
        };
        eval + expected_gain
    }
}
