//! Iterative deepening: from the root to lines of whole turns.

use super::Report;
use super::lines::Found;
use super::long_turns::{LAST_ROUND, turns_in};
use super::score::{FORCED, INFINITE, Score, WIN, Window, is_forced};
use super::worker::{MAX_PLY, Worker};
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};
use std::sync::atomic::Ordering::Relaxed;

const FIRST_ASPIRATION: Score = 14;

impl<const W: usize> Worker<'_, W> {
    /// Searches deeper and deeper, tells `report` of each iteration, and returns the last word.
    pub(super) fn deepen(&mut self, report: &mut dyn FnMut(&Report)) -> Report {
        let (root, has_choice) = (self.task.root, self.has_choice());
        let (mut lines, mut reached, mut settled_for) = (Vec::<Found>::new(), 0, 0);
        while let Some(turns) = self.turns_this_round().filter(|_| self.rules.has_step(root)) {
            self.root_depth = self.steps_in(turns);
            let (nodes_before, previous) = (self.nodes, lines.first().cloned().unwrap_or_default());
            let fresh = if root.turn.actor.is_some() { self.best_lines(&lines) } else { self.line_for_each_roll() };
            if self.is_stopped {
                // The first line of an unfinished iteration has beaten the last one, so it is the better choice.
                if root.turn.actor.is_some() && !fresh.is_empty() && fresh.len() >= lines.len() {
                    lines = fresh;
                }
                break;
            }
            (lines, reached) = (fresh, turns);
            report(&self.report(&lines, reached));
            let Some(best) = lines.first().filter(|_| self.short_mate.is_none()) else { break };
            settled_for = if best.steps.first() == previous.steps.first() { settled_for + 1 } else { 0 };
            let focus =
                if self.plans() { 0.7 } else { self.root_best.1 as f64 / (self.nodes - nodes_before).max(1) as f64 };
            let need = if has_choice { need_for_time(focus, settled_for, previous.score - best.score) } else { 0.0 };
            if has_choice && self.seek_proof(best, self.nodes - nodes_before) {
                continue;
            }
            let has_had_its_share =
                self.timer.as_ref().is_some_and(|timer| timer.has_had_its_share(self.crew.signals, need));
            let has_had_its_nodes = self.task.limits.soft_nodes.is_some_and(|nodes| self.total_nodes() >= nodes);
            if has_had_its_share || has_had_its_nodes || lines.iter().all(|line| self.is_proven(line.score, turns)) {
                break;
            }
            self.round += 1;
        }
        if let Some(steps) = self.crew.winning_turn.get().filter(|_| self.crew.lines == 1) {
            lines = vec![Found { score: WIN - 1, steps: steps.clone(), odds: 1 }];
        }
        if lines.is_empty() {
            let score = if self.rules.has_step(root) { self.evaluate(root) } else { self.ending(root) };
            lines.push(Found { score, steps: self.whole_turn(root, &[]), odds: 1 });
        }
        self.report(&lines, reached)
    }

    /// Searches as a helper. Its findings reach the first worker through the table, except for a series that wins.
    pub(super) fn help(&mut self) {
        let Report { assessment, mut lines, .. } = self.deepen(&mut |_| {});
        if self.plans() && self.crew.lines == 1 && self.task.root.turn.actor.is_some() && assessment.mate == Some(1) {
            self.crew.winning_turn.get_or_init(|| lines.swap_remove(0).steps);
            self.crew.is_done.store(true, Relaxed);
        }
    }

    fn plans(&self) -> bool {
        self.rules.spec.profile.has_long_turns && !self.is_exact
    }

    /// How many turns deep this round looks, or `None` if the search has gone as far as it may.
    fn turns_this_round(&self) -> Option<u32> {
        let (limits, round) = (self.task.limits, self.round);
        let seldepth = limits
            .depth
            .into_iter()
            .chain(limits.mate.map(|turns| turns.saturating_mul(2)))
            .min()
            .map(|turns| turns.max(1));
        match seldepth {
            None if self.plans() => (round <= LAST_ROUND).then(|| turns_in(round, self.rules.spec.has_chance)),
            Some(seldepth) if self.plans() => {
                (round <= seldepth.saturating_add(3).min(LAST_ROUND)).then_some(seldepth.min(round + 1))
            }
            _ => Some(round + 1).filter(|&turns| {
                turns <= seldepth.unwrap_or(turns) && (round == 0 || self.steps_in(turns) <= MAX_PLY as i32 / 2)
            }),
        }
    }

    /// Whether a deeper search is unlikely to find a shorter way to a forced result.
    fn is_proven(&self, score: Score, turns: u32) -> bool {
        match () {
            () if self.plans() => score >= WIN - 1,
            () if self.is_exact => score >= FORCED,
            () => self.task.limits.depth.is_none() && is_forced(score) && 2 * (WIN - score.abs()) + 6 <= turns as Score,
        }
    }

    fn search_root(&mut self, pos: &Position<W>, window: Window, depth: i32) -> Score {
        if self.plans() {
            self.plan(pos, window, depth - self.frame().height)
        } else {
            self.search(pos, window, depth, false)
        }
    }

    /// Whether this node belongs to the root's turn, and some ways of playing that turn are left out.
    #[inline(always)]
    pub(super) fn leaves_out_turns(&self) -> bool {
        rarely(self.frame().height == 0) && !(self.taken_turns.is_empty() && self.task.limits.search_moves.is_empty())
    }

    pub(super) fn leaves_out(&self, pos: &Position<W>, step: Step) -> bool {
        let (is_first, after) = (pos.key() == self.task.root.key(), &self.rules.play(pos, step));
        let wanted = &self.task.limits.search_moves;
        is_first && !wanted.is_empty() && !wanted.contains(&step)
            || self.taken_turns.contains(&turn_mark(pos, step, after))
    }

    /// The best turns, each found with the better ones left out.
    fn best_lines(&mut self, previous: &[Found]) -> Vec<Found> {
        let (root, mut lines) = (self.task.root, Vec::new());
        while lines.len() < self.crew.lines && !self.is_stopped {
            let Some(line) = self.aspire(root, previous.get(lines.len()).map(|line| line.score)) else { break };
            let (mut pos, mut mark) = (*root, 0);
            for &step in &line.steps[..self.rules.turn_length(root, &line.steps)] {
                let after = self.rules.play(&pos, step);
                (mark, pos) = (turn_mark(&pos, step, &after), after);
            }
            if self.taken_turns.contains(&mark) {
                break;
            }
            self.taken_turns.push(mark);
            lines.push(line);
        }
        self.taken_turns.clear();
        lines.sort_by_key(|line| -line.score);
        lines
    }

    fn line_for_each_roll(&mut self) -> Vec<Found> {
        let (root, mut lines) = (self.task.root, Vec::new());
        for roll in self.rules.steps(root) {
            let after = self.rules.play(root, roll);
            let mut steps = vec![roll];
            let score = self.descend((root, roll, &after), Window::FULL, |worker, window| {
                let score = worker.search_root(&after, window, worker.root_depth);
                steps.extend(worker.frame().line.iter().copied().filter(|_| after.turn.actor.is_some()));
                score
            });
            lines.push(Found { score, steps, odds: self.rules.odds(roll) });
        }
        lines
    }

    /// Searches in a window around the expected score, and widens it until the score lies inside.
    fn aspire(&mut self, root: &Position<W>, expected: Option<Score>) -> Option<Found> {
        let expected = expected
            .filter(|&score| self.root_depth >= 5 && !is_forced(score) && !self.rules.spec.has_chance && !self.plans());
        let (mut width, mut found) = (FIRST_ASPIRATION, None);
        let mut window = expected.map_or(Window::FULL, |score| Window { alpha: score - width, beta: score + width });
        // A step that is better than expected needs less proof each time it says so.
        let mut relief = 0;
        loop {
            let score = self.search_root(root, window, self.root_depth - relief);
            let is_better = score >= window.beta && !is_forced(score) && !self.is_exact;
            relief = if is_better { (relief + 1).min(3) } else { 0 };
            if !self.frame().line.is_empty() {
                found =
                    Some(Found { score: self.root_best.0, steps: self.whole_turn(root, &self.frame().line), odds: 1 });
            }
            self.seek_short_mate(score);
            width += if width > 400 { INFINITE } else { width * 2 / 3 };
            match () {
                () if self.short_mate.is_some() => return self.short_mate.clone(),
                () if self.is_stopped || score == -INFINITE => return found,
                () if score <= window.alpha => window.alpha = (score - width).max(-INFINITE),
                () if score >= window.beta => window.beta = (score + width).min(INFINITE),
                () => return found,
            }
        }
    }

    /// Whether there is more than one way to play the root's turn.
    fn has_choice(&self) -> bool {
        let mut pos = *self.task.root;
        while pos.turn.actor == self.task.root.turn.actor && pos.number == self.task.root.number {
            match self.rules.steps(&pos)[..] {
                [] => break,
                [only] => pos = self.rules.play(&pos, only),
                _ => return true,
            }
        }
        false
    }

    /// The depth that covers so many turns from the root.
    pub(super) fn steps_in(&self, turns: u32) -> i32 {
        let starts = std::iter::successors(Some(*self.task.root), |pos| Some(self.rules.pass(pos)));
        starts
            .take(turns as usize)
            .map(|pos| if self.rules.spec.has_chance || self.plans() { 1 } else { i32::from(pos.turn.left()) })
            .sum()
    }
}

/// Tells turns apart by where they lead, so that a series in another order is no new line.
fn turn_mark<const W: usize>(pos: &Position<W>, step: Step, after: &Position<W>) -> u64 {
    after.key() ^ if pos.turn.made == 0 { u64::from(step.bits()) } else { 0 }
}

/// How much of its usual time a turn needs: less if one step takes all the `focus` and stays best, more if the score falls.
fn need_for_time(focus: f64, settled_for: u32, fall: Score) -> f64 {
    (1.6 - focus) * (1.25 - 0.05 * f64::from(settled_for.min(8))) * (1.0 + f64::from(fall.clamp(-10, 50)) / 100.0)
}
