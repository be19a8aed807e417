//! Iterative deepening: the root is searched deeper and deeper, until a limit or a proof ends that.

use super::kept_lines;
use super::long_turns;
use super::params;
use super::pv::RootLine;
use super::report::Report;
use super::score::{FORCED, Score, WIN, Window, is_forced, loss_in, win_in};
use super::stack::MAX_PLY;
use super::time::Need;
use super::worker::Worker;
use hensoku_core::position::Position;

/// The deepest iteration, in steps. The rest of the stack is for extensions and quiescence.
const MAX_ROOT_DEPTH: i32 = MAX_PLY as i32 / 2;

impl<const W: usize> Worker<'_, W> {
    /// Tells `on_iteration` of each finished iteration, and returns the final report.
    pub(super) fn iterative_deepening(&mut self, on_iteration: &mut dyn FnMut(&Report)) -> Report {
        let root = self.task.root;
        let awaits_roll = root.turn.actor.is_none();
        let has_choice = self.has_choice();
        let multi_pv = self.shared.multi_pv;
        let mut lines: Vec<RootLine> = Vec::new();
        let mut completed_turns = 0;
        // For how many iterations the best step has stayed the same.
        let mut stability = 0;

        while let Some(turns) = self.turns_to_search()
            && self.rules.has_step(root)
        {
            self.root_depth = self.depth_of_turns(turns);
            let nodes_before = self.nodes;
            let previous = lines.first().cloned().unwrap_or_default();

            let new_lines = if awaits_roll { self.line_for_each_roll() } else { self.best_lines(&lines) };
            if self.is_stopped() {
                if !awaits_roll {
                    lines = kept_lines::after_stop(&lines, new_lines, multi_pv);
                }
                break;
            }
            lines = if awaits_roll { new_lines } else { kept_lines::with_wins_of(&lines, new_lines, multi_pv) };
            completed_turns = turns;
            on_iteration(&self.report(&lines, completed_turns));

            let Some(best) = lines.first() else { break };
            if self.short_mate.is_some() && multi_pv == 1 {
                break;
            }
            let nodes = self.nodes - nodes_before;
            stability = if best.steps.first() == previous.steps.first() { stability + 1 } else { 0 };

            // A proof changes what a step is worth, so the iteration is repeated.
            if has_choice && self.try_to_prove(best, nodes) {
                continue;
            }

            let need = if has_choice {
                Need::of_choice(self.best_step_share(nodes), stability, previous.score - best.score)
            } else {
                Need::Forced
            };
            let is_settled = lines.iter().all(|line| self.is_final(line.score, turns));
            if is_settled || self.is_past_soft_limits(need) {
                break;
            }
            self.iteration += 1;
        }
        self.final_report(lines, completed_turns)
    }

    /// There is always a line to report, even if no iteration was finished.
    fn final_report(&self, mut lines: Vec<RootLine>, completed_turns: u32) -> Report {
        if self.shared.multi_pv == 1
            && let Some(steps) = self.shared.winning_turn.get()
        {
            lines = vec![self.root_line(win_in(1), steps)];
        }
        if lines.is_empty() {
            let root = self.task.root;
            let score = if self.rules.has_step(root) { self.evaluate(root) } else { self.terminal_score(root) };
            lines.push(self.root_line(score, &[]));
        }
        if self.thread_id == 0 && self.task.root.turn.actor.is_some() {
            self.add_reply(&mut lines[0].steps);
        }
        self.report(&lines, completed_turns)
    }

    /// Searches the root, or the position after a roll at the root, in the way that suits the game.
    pub(super) fn search_root(&mut self, pos: &Position<W>, window: Window, depth: i32) -> Score {
        if self.uses_beams() {
            self.search_turns(pos, window, depth - self.frame().height)
        } else {
            self.search(pos, window, depth, false)
        }
    }

    /// How many turns deep this iteration looks, or `None` if the search has gone as far as it may.
    fn turns_to_search(&self) -> Option<u32> {
        let max_turns = self.max_turns();
        if self.uses_beams() {
            return long_turns::turns_to_search(&self.rules.spec, self.iteration, max_turns, self.hunts_lone_king());
        }

        let turns = self.iteration + 1;
        if max_turns.is_some_and(|max_turns| turns > max_turns) {
            return None;
        }
        if self.iteration > 0 && self.depth_of_turns(turns) > MAX_ROOT_DEPTH {
            return None;
        }
        Some(turns)
    }

    /// The depth in turns that the limits allow, if they bound it.
    fn max_turns(&self) -> Option<u32> {
        let limits = self.task.limits;
        // A mate counts only the winner's turns.
        let mate_turns = limits.mate.map(|turns| turns.saturating_mul(2));
        let turns = limits.depth.into_iter().chain(mate_turns).min()?;
        Some(turns.max(1))
    }

    /// The depth that covers so many turns from the root.
    pub(super) fn depth_of_turns(&self, turns: u32) -> i32 {
        if self.rules.spec.has_chance || self.uses_beams() {
            return turns as i32;
        }
        let mut pos = *self.task.root;
        let mut depth = 0;
        for _ in 0..turns {
            depth += i32::from(pos.turn.left());
            pos = self.rules.pass(&pos);
        }
        depth
    }

    /// Whether a deeper search is unlikely to find a shorter way to a forced result.
    fn is_final(&self, score: Score, turns: u32) -> bool {
        if self.uses_beams() {
            return score >= win_in(1) || score <= loss_in(2);
        }
        if self.is_exact {
            return score >= FORCED;
        }
        let distance = WIN - score.abs();
        self.task.limits.depth.is_none()
            && is_forced(score)
            && params::MATE_STOP_FACTOR * distance + params::MATE_STOP_MARGIN <= turns as i32
    }

    /// The part of an iteration's `nodes` that went into its best step.
    fn best_step_share(&self, nodes: u64) -> f64 {
        if self.uses_beams() {
            return params::TIME_NODES_LONG_TURNS;
        }
        self.best_step_nodes as f64 / nodes.max(1) as f64
    }

    fn is_past_soft_limits(&self, need: Need) -> bool {
        self.time.is_some_and(|time| time.is_past_soft_limit(self.shared.deadline, need))
            || self.task.limits.soft_nodes.is_some_and(|nodes| self.total_nodes() >= nodes)
    }

    /// Whether there is more than one way to play the root's turn.
    fn has_choice(&self) -> bool {
        let root = self.task.root;
        let mut pos = *root;
        while pos.turn.actor == root.turn.actor && pos.number == root.number {
            match self.rules.steps(&pos)[..] {
                [] => break,
                [only] => pos = self.rules.play(&pos, only),
                _ => return true,
            }
        }
        false
    }
}
