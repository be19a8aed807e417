//! A node at which the dice are rolled: expectimax, with Ballard's Star1 and Star2 pruning.

use super::long_turns::Breadth;
use super::node::Node;
use super::picker::Picker;
use super::score::{CERTAIN, FORCED, INFINITE, Score, Window};
use super::table::{Bound, Entry};
use super::worker::Worker;
use arrayvec::ArrayVec;
use hensoku_core::position::{Position, Step, Tag, splitmix};
use hensoku_core::ruleset::Scope;

/// Three dice of nine faces.
const MAX_ROLLS: usize = 729;

#[derive(Clone, Copy)]
struct Roll {
    step: Step,
    odds: i32,
    /// What it is known to be worth at least.
    floor: Score,
}

type Rolls = ArrayVec<Roll, MAX_ROLLS>;

/// Keeps `size` draws, one from each equal share of the odds. A roll's odds become the times that it was drawn.
fn keep_sample(rolls: &mut Rolls, size: usize, seed: u64) {
    let (total, size) = (rolls.iter().map(|roll| roll.odds as u64).sum::<u64>(), size as u64);
    let mut draws = (0..size).map(|share| (share * total + splitmix(seed ^ share) % total) / size).peekable();
    let mut passed = 0;
    rolls.retain(|roll| {
        passed += roll.odds as u64;
        roll.odds = std::iter::from_fn(|| draws.next_if(|&draw| draw < passed)).count() as i32;
        roll.odds > 0
    });
}

/// Bounds on a weighted sum of scores, which narrow as rolls are searched.
struct Ledger {
    total_odds: i64,
    least: i64,
    most: i64,
    window: Window,
    /// The rolls follow one of the root's turns, which is in the `Race`.
    races: bool,
}

impl Ledger {
    fn new(rolls: &[Roll], window: Window) -> Self {
        let total_odds: i64 = rolls.iter().map(|roll| i64::from(roll.odds)).sum();
        // A bound beyond certainty is about distances to mate, which an average cannot tell.
        let window = Window { alpha: window.alpha.min(CERTAIN - 1), beta: window.beta.max(1 - CERTAIN) };
        Self {
            total_odds,
            least: -i64::from(CERTAIN) * total_odds,
            most: i64::from(CERTAIN) * total_odds,
            window,
            races: false,
        }
    }

    /// The scores of one roll outside which the other rolls no longer matter.
    fn window_for(&self, roll: &Roll) -> Window {
        let odds = i64::from(roll.odds);
        let above_alpha = self.most - (i64::from(self.window.alpha + 1) * self.total_odds - 1);
        let below_beta = i64::from(self.window.beta) * self.total_odds - self.least;
        let alpha = i64::from(CERTAIN) + (-above_alpha).div_euclid(odds);
        let beta = i64::from(roll.floor) - (-below_beta).div_euclid(odds);
        Window {
            alpha: if alpha <= i64::from(-CERTAIN) { -INFINITE } else { alpha as Score },
            beta: if beta >= i64::from(CERTAIN) { INFINITE } else { beta as Score },
        }
    }

    fn raise_floor(&mut self, roll: &mut Roll, score: Score) {
        let floor = score.clamp(roll.floor, CERTAIN);
        self.least += i64::from(floor - roll.floor) * i64::from(roll.odds);
        roll.floor = floor;
    }

    fn lower_ceiling(&mut self, roll: &Roll, score: Score) {
        self.most -= i64::from(CERTAIN - score.clamp(-CERTAIN, CERTAIN)) * i64::from(roll.odds);
    }

    fn mean(&self, sum: i64) -> Score {
        sum.div_euclid(self.total_odds) as Score
    }

    fn fails_high(&self) -> Option<Score> {
        Some(self.mean(self.least)).filter(|&least| least >= self.window.beta)
    }

    fn fails_low(&self) -> Option<Score> {
        Some(self.mean(self.most)).filter(|&most| most <= self.window.alpha)
    }
}

impl<const W: usize> Worker<'_, W> {
    /// The average over the rolls, or a bound on it outside the window.
    #[inline(never)]
    pub(super) fn expect(&mut self, node: &Node<W>) -> Score {
        let (pos, depth) = (node.pos, node.depth);
        let mut rolls = self.rolls(pos, &node.scope);
        let mut ledger = Ledger::new(&rolls, node.window);
        // Star2: one step after each roll gives it a floor, and the floors alone may reach beta.
        for roll in rolls.iter_mut().filter(|_| node.expects_cut && depth >= 2) {
            let (after, window) =
                (self.rules.play(pos, roll.step), Window { alpha: -INFINITE, ..ledger.window_for(roll) });
            if after.turn.actor != Some(pos.turn.seat) {
                continue;
            }
            let floor = self
                .descend((pos, roll.step, &after), window, |worker, window| worker.sound_out(&after, window, depth));
            ledger.raise_floor(roll, floor);
            if let Some(score) = ledger.fails_high() {
                return score;
            }
        }
        self.average(pos, &mut rolls, ledger, |worker, after, window| {
            worker.search(after, window, depth - i32::from(after.turn.seat != pos.turn.seat), false)
        })
    }

    /// The same beyond the depth. Only the first roll there is followed, and only for its captures.
    #[inline(never)]
    pub(super) fn expect_captures(
        &mut self,
        pos: &Position<W>,
        scope: &Scope<W>,
        window: Window,
        beyond: i32,
    ) -> Score {
        if beyond > 0 {
            let is_over = scope.in_check() && !self.rules.has_step_in(pos, scope);
            return if is_over { self.ending(pos) } else { self.corrected(pos, self.evaluate(pos)) };
        }
        let mut rolls = self.rolls(pos, scope);
        let ledger = Ledger::new(&rolls, window);
        self.average(pos, &mut rolls, ledger, |worker, after, window| worker.quiesce(after, window, beyond + 1))
    }

    /// The same where turns are long: over an even sample of the rolls, which is the same for all nodes of a height that
    /// follow the same roll. So siblings are compared fairly, and small samples together cover all rolls.
    #[inline(never)]
    pub(super) fn expect_sample(&mut self, pos: &Position<W>, scope: &Scope<W>, window: Window, turns: i32) -> Score {
        let height = self.frame().height;
        let last_roll =
            (1..=2).map(|back| self.frame_before(back).step).find(|step| step.tag() == Tag::Roll && height > 1);
        let seed = splitmix(
            u64::from(last_roll.unwrap_or_default().bits()) << 32 | u64::from(self.round) << 8 | height as u64,
        );
        let key = self.key(pos) ^ splitmix(seed ^ turns as u64);
        if let Some(hit) = self.probe(key).filter(|hit| hit.settles(window)) {
            return hit.score;
        }
        let (mut rolls, size) = (self.rolls(pos, scope), Breadth::of(self.round, height, true).rolls);
        let is_sampled = size < rolls.len();
        if is_sampled {
            keep_sample(&mut rolls, size, seed);
        }
        // The first few rolls have to speak for all.
        rolls.sort_unstable_by_key(|roll| splitmix(u64::from(roll.step.bits()) << 8 | u64::from(self.round)));
        let races = height == 1 && self.frame_before(1).step.tag() != Tag::Roll;
        let ledger = Ledger { races, ..Ledger::new(&rolls, window) };
        let score = self.average(pos, &mut rolls, ledger, |worker, after, window| {
            worker.plan(after, window, turns - i32::from(after.turn.seat != pos.turn.seat))
        });
        let score = if is_sampled { score.clamp(1 - CERTAIN, CERTAIN - 1) } else { score };
        if !self.is_stopped && !races {
            let bound = Bound::of(score, window);
            self.store(key, Entry { step: Step::NONE, score, eval: 0, depth: turns, bound, was_principal: false });
        }
        score
    }

    /// Star1: stops as soon as the rolls that are left cannot bring the average back into the window.
    fn average(
        &mut self,
        pos: &Position<W>,
        rolls: &mut [Roll],
        mut ledger: Ledger,
        search: impl Fn(&mut Self, &Position<W>, Window) -> Score,
    ) -> Score {
        if rolls.is_empty() {
            return self.ending(pos);
        }
        let (mut worst, mut best, last) = (INFINITE, -INFINITE, rolls.len() - 1);
        for (index, roll) in rolls.iter_mut().enumerate() {
            let (after, window) = (self.rules.play(pos, roll.step), ledger.window_for(roll));
            let score = self.descend((pos, roll.step, &after), window, |worker, window| search(worker, &after, window));
            (worst, best) = (worst.min(score), best.max(score));
            if score < window.beta {
                ledger.lower_ceiling(roll, score.max(roll.floor));
            }
            if score > window.alpha {
                ledger.raise_floor(roll, score);
            }
            let is_beaten = ledger.races && self.race.is_lost_after((roll.step, roll.odds), score, last + 1);
            if is_beaten && ledger.window.beta < CERTAIN {
                return ledger.window.beta;
            }
            let is_forced = index == last && (worst >= FORCED || best <= -FORCED);
            if let Some(bound) = ledger.fails_low().or(ledger.fails_high()).filter(|_| !is_forced) {
                return bound;
            }
        }
        // A result that no roll can change is forced, and takes as long as its slowest roll.
        match () {
            () if worst >= FORCED => worst,
            () if best <= -FORCED => best,
            () => ledger.mean(ledger.least),
        }
    }

    /// The score of the likeliest step alone, which the position is worth at least.
    fn sound_out(&mut self, pos: &Position<W>, window: Window, depth: i32) -> Score {
        let scope = self.rules.scope(pos);
        let mut picker = Picker::new(self, self.probe(self.key(pos)).map_or(Step::NONE, |hit| hit.step));
        let first = picker.next(self, pos, &scope).map(|step| (step, self.rules.play(pos, step)));
        picker.finish(self);
        let Some((step, after)) = first.filter(|(step, after)| self.rules.allows(pos, &scope, *step, after)) else {
            return -INFINITE;
        };
        let depth = depth - i32::from(after.turn.seat != pos.turn.seat);
        self.descend((pos, step, &after), window, |worker, window| worker.search(&after, window, depth, false))
    }

    fn rolls(&mut self, pos: &Position<W>, scope: &Scope<W>) -> Rolls {
        let base = self.stack.len();
        self.rules.candidates(pos, scope, &mut self.stack);
        let steps = self.stack.drain(base..);
        steps.map(|step| Roll { step, odds: self.rules.odds(step) as i32, floor: -CERTAIN }).collect()
    }
}
