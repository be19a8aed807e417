//! Chance nodes, at which the dice are rolled: expectimax, with Ballard's Star1 and Star2 pruning.

use super::alpha_beta::Node;
use super::long_turns;
use super::move_picker::MovePicker;
use super::params;
use super::score::{CERTAIN, FORCED, INFINITE, Score, Window};
use super::star::{Roll, StarBounds};
use super::tt::{Bound, TtEntry, tt_move};
use super::worker::Worker;
use arrayvec::ArrayVec;
use hensoku_core::position::{Position, Step, Tag, mix64};
use hensoku_core::ruleset::Scope;

/// Three dice of nine faces.
const MAX_ROLLS: usize = 729;

type Rolls = ArrayVec<Roll, MAX_ROLLS>;

impl<const W: usize> Worker<'_, W> {
    /// The average over the rolls, or a bound on it outside the window.
    #[inline(never)]
    pub(super) fn chance_node(&mut self, node: &Node<W>) -> Score {
        let pos = node.pos;
        let mut rolls = self.rolls(pos, &node.scope);
        order_for_thread(&mut rolls, self.thread_id as usize, self.shared.threads);
        let mut bounds = StarBounds::new(&rolls, node.window);

        if node.is_cut_node
            && node.depth >= params::STAR2_MIN_DEPTH
            && let Some(score) = self.star2(node, &mut rolls, &mut bounds)
        {
            return score;
        }
        self.star1(pos, &mut rolls, bounds, false, |worker, after, window| {
            worker.search(after, window, depth_after(node.depth, pos, after), false)
        })
    }

    /// The same in quiescence. Only the first roll there is followed, and only for its captures.
    #[inline(never)]
    pub(super) fn quiescent_chance_node(
        &mut self,
        pos: &Position<W>,
        scope: &Scope<W>,
        window: Window,
        qs_ply: i32,
    ) -> Score {
        if qs_ply > 0 {
            let is_mated = scope.in_check() && !self.rules.has_step_in(pos, scope);
            return if is_mated { self.terminal_score(pos) } else { self.corrected_eval(pos, self.evaluate(pos)) };
        }
        let mut rolls = self.rolls(pos, scope);
        let bounds = StarBounds::new(&rolls, window);
        self.star1(pos, &mut rolls, bounds, false, |worker, after, window| {
            worker.renew_qs_budget();
            worker.quiescence(after, window, qs_ply + 1)
        })
    }

    /// The same where turns are long: sparse sampling, which averages over only some of the rolls.
    #[inline(never)]
    pub(super) fn sampled_chance_node(
        &mut self,
        pos: &Position<W>,
        scope: &Scope<W>,
        window: Window,
        turns: i32,
    ) -> Score {
        let seed = self.sample_seed();
        let key = self.tt_key(pos) ^ mix64(seed ^ turns as u64);
        if let Some(entry) = self.tt_probe(key)
            && entry.cuts_off(window)
        {
            return entry.score;
        }

        let height = self.frame().height;
        let mut rolls = self.rolls(pos, scope);
        let sample_size = long_turns::rolls_to_sample(&self.rules.spec, self.iteration, height);
        let is_sampled = sample_size < rolls.len();
        if is_sampled {
            keep_sample(&mut rolls, sample_size, seed);
        }
        // The rolls are shuffled, since in a race the first few have to speak for all.
        rolls.sort_unstable_by_key(|roll| mix64((u64::from(roll.step.bits()) << 8) | u64::from(self.iteration)));

        let is_racing = height == 1 && self.frame_before(1).step.tag() != Tag::Roll;
        if is_racing && !self.race.has_leader() {
            // Every thread needs every roll after the first turn, so each begins with a different part of them.
            let first = rolls.len() * self.thread_id as usize / self.shared.threads;
            rolls.rotate_left(first);
        }
        let bounds = StarBounds::new(&rolls, window);
        let mut score = self.star1(pos, &mut rolls, bounds, is_racing, |worker, after, window| {
            worker.search_turns(after, window, depth_after(turns, pos, after))
        });
        if is_sampled {
            // A sample proves nothing.
            score = score.clamp(1 - CERTAIN, CERTAIN - 1);
        }

        if !self.is_stopped() && !is_racing {
            let bound = Bound::of(score, window);
            self.tt_store(key, TtEntry { step: Step::NONE, score, eval: 0, depth: turns, bound, was_pv: false });
        }
        score
    }

    /// The same for all nodes of a height that follow the same roll. So siblings are compared fairly, and small
    /// samples together cover all rolls.
    fn sample_seed(&self) -> u64 {
        let height = self.frame().height;
        let mut last_roll = Step::default();
        if height > 1 {
            let mut recent = (1..=2).map(|plies| self.frame_before(plies).step);
            last_roll = recent.find(|step| step.tag() == Tag::Roll).unwrap_or_default();
        }
        mix64((u64::from(last_roll.bits()) << 32) | (u64::from(self.iteration) << 8) | height as u64)
    }

    /// Star1: stops as soon as the rolls that are left cannot bring the average back into the window.
    /// `is_racing` says that the rolls follow one of the root's turns, which is in the `Race`.
    fn star1(
        &mut self,
        pos: &Position<W>,
        rolls: &mut [Roll],
        mut bounds: StarBounds,
        is_racing: bool,
        search: impl Fn(&mut Self, &Position<W>, Window) -> Score,
    ) -> Score {
        if rolls.is_empty() {
            return self.terminal_score(pos);
        }
        let count = rolls.len();
        let mut worst = INFINITE;
        let mut best = -INFINITE;

        for (index, roll) in rolls.iter_mut().enumerate() {
            let after = self.rules.play(pos, roll.step);
            let window = bounds.window_for(roll);
            let score = self.descend(pos, roll.step, &after, window, |worker, window| search(worker, &after, window));
            if self.is_stopped() {
                return 0;
            }

            worst = worst.min(score);
            best = best.max(score);
            if score < window.beta {
                bounds.lower_ceiling(roll, score.max(roll.floor));
            }
            if score > window.alpha {
                bounds.raise_floor(roll, score);
            }

            if is_racing {
                self.race.record(roll.step, roll.odds, score);
                if self.race.is_lost(count) && bounds.window.beta < CERTAIN {
                    return bounds.window.beta;
                }
            }

            // A result that no roll can change is forced, and takes as long as its slowest roll.
            let is_last = index + 1 == count;
            if is_last && worst >= FORCED {
                return worst;
            }
            if is_last && best <= -FORCED {
                return best;
            }
            if let Some(bound) = bounds.fail_low().or(bounds.fail_high()) {
                return bound;
            }
        }
        bounds.lower_bound()
    }

    /// Star2: one step after each roll gives it a floor. Returns the node's score if the floors alone reach beta.
    fn star2(&mut self, node: &Node<W>, rolls: &mut [Roll], bounds: &mut StarBounds) -> Option<Score> {
        let pos = node.pos;
        for roll in rolls {
            if self.is_stopped() {
                return Some(0);
            }
            let after = self.rules.play(pos, roll.step);
            if after.turn.actor != Some(pos.turn.seat) {
                continue;
            }
            let window = Window { alpha: -INFINITE, beta: bounds.window_for(roll).beta };
            let floor = self.descend(pos, roll.step, &after, window, |worker, window| {
                worker.search_first_step(&after, window, node.depth)
            });

            bounds.raise_floor(roll, floor);
            if let Some(score) = bounds.fail_high() {
                return Some(score);
            }
        }
        None
    }

    /// Star2's probe: the score of the likeliest step alone, which the position is worth at least.
    fn search_first_step(&mut self, pos: &Position<W>, window: Window, depth: i32) -> Score {
        let scope = self.rules.scope(pos);
        let mut picker = MovePicker::new(self, tt_move(self.tt_probe(self.tt_key(pos))));
        let first = picker.next(self, pos, &scope);
        picker.finish(self);

        let Some(step) = first else { return -INFINITE };
        let after = self.rules.play(pos, step);
        if !self.rules.allows(pos, &scope, step, &after) {
            return -INFINITE;
        }
        let depth = depth_after(depth, pos, &after);
        self.descend(pos, step, &after, window, |worker, window| worker.search(&after, window, depth, false))
    }

    fn rolls(&mut self, pos: &Position<W>, scope: &Scope<W>) -> Rolls {
        let base = self.step_stack.len();
        self.rules.candidates(pos, scope, &mut self.step_stack);
        let steps = self.step_stack.drain(base..);
        steps.map(|step| Roll { step, odds: self.rules.odds(step) as i32, floor: -CERTAIN }).collect()
    }
}

/// Games of chance pay for depth by the turn.
#[inline]
fn depth_after<const W: usize>(depth: i32, pos: &Position<W>, after: &Position<W>) -> i32 {
    if after.turn.seat == pos.turn.seat { depth } else { depth - 1 }
}

/// The Star bounds seldom cut, so threads that took the rolls in one order would all do the same work.
/// They form pairs instead, which set out from one place in opposite directions, and meet in the TT.
fn order_for_thread<T>(rolls: &mut [T], thread_id: usize, threads: usize) {
    let pair = thread_id / 2;
    rolls.rotate_left(rolls.len() * pair / threads.div_ceil(2));
    if thread_id % 2 == 1 {
        rolls.reverse();
    }
}

/// Stratified sampling: makes `size` draws, one from each equal part of the odds, and keeps the rolls that are drawn.
/// A roll's odds become the times that it was drawn.
fn keep_sample(rolls: &mut Rolls, size: usize, seed: u64) {
    let size = size as u64;
    let total_odds: u64 = rolls.iter().map(|roll| roll.odds as u64).sum();
    let mut draws = (0..size).map(|part| (part * total_odds + mix64(seed ^ part) % total_odds) / size).peekable();

    let mut odds_so_far = 0;
    for roll in rolls.iter_mut() {
        odds_so_far += roll.odds as u64;
        roll.odds = 0;
        while draws.next_if(|&draw| draw < odds_so_far).is_some() {
            roll.odds += 1;
        }
    }
    rolls.retain(|roll| roll.odds > 0);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rolls of one die that the threads take first, if each takes so many.
    fn taken_first(threads: usize, each: usize) -> Vec<u8> {
        let mut taken = Vec::new();
        for thread_id in 0..threads {
            let mut rolls = [1, 2, 3, 4, 5, 6];
            order_for_thread(&mut rolls, thread_id, threads);
            taken.extend(&rolls[..each]);
        }
        taken.sort_unstable();
        taken
    }

    #[test]
    fn threads_cover_all_rolls_before_any_repeats_one() {
        for (threads, each) in [(1, 6), (2, 3), (6, 1)] {
            assert_eq!(taken_first(threads, each), [1, 2, 3, 4, 5, 6], "{threads} threads");
        }
    }
}
