//! Builds whole turns a move at a time, and keeps only the most promising after each.

use crate::search::score::{Score, WIN};
use crate::search::worker::Worker;
use hensoku_core::position::{Position, Step, splitmix};
use hensoku_core::ruleset::WHOLE;

/// The most memory, in bytes, for the beams of all threads.
const MEMORY: usize = 96 << 20;
/// Against so few men, the turns that the evaluation likes best are often stalemates.
const FEW_MEN: u32 = 4;
const NO_LINK: u32 = u32::MAX;

/// A step, and the link of the step before it.
#[derive(Clone, Copy)]
pub struct Link {
    previous: u32,
    step: Step,
}

/// A step that the beam may keep. `parent` is the place of its position in the layer.
#[derive(Clone, Copy)]
pub struct Offer {
    pub score: Score,
    pub link: Link,
    parent: u32,
}

/// The best offers so far.
#[derive(Default)]
pub struct Shortlist {
    pub offers: Vec<Offer>,
    room: usize,
    /// No offer that is worse can get in.
    bar: Score,
    has_dropped: bool,
}

impl Shortlist {
    fn reset(&mut self, room: usize) {
        self.offers.clear();
        (self.room, self.bar) = (room, Score::MIN);
    }

    #[inline(always)]
    fn consider(&mut self, offer: Offer) {
        if offer.score > self.bar {
            self.offers.push(offer);
            if self.offers.len() >= 2 * self.room + 16 {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        if self.offers.len() > self.room {
            self.bar = self.offers.select_nth_unstable_by_key(self.room, |offer| -offer.score).1.score;
            self.offers.truncate(self.room);
            self.has_dropped = true;
        }
    }
}

/// Its buffers are kept from one use to the next.
#[derive(Default)]
pub struct Beam<const W: usize> {
    /// The whole turns that were found, best first, by their evaluation.
    pub turns: Shortlist,
    offers: Shortlist,
    layers: [Vec<(Position<W>, u32)>; 2],
    links: Vec<Link>,
    /// Parts of the keys met in this run, so that a series in another order is not followed twice.
    seen: Vec<u32>,
    runs: u64,
}

impl<const W: usize> Beam<W> {
    /// Whether the last run listed every turn.
    pub fn is_complete(&self) -> bool {
        !self.offers.has_dropped && !self.turns.has_dropped
    }

    /// Writes the steps that end with a link.
    pub fn spell(&self, last: Link, steps: &mut Vec<Step>) {
        steps.clear();
        let links = std::iter::successors(Some(last), |link| self.links.get(link.previous as usize).copied());
        steps.extend(links.map(|link| link.step));
        steps.reverse();
    }

    /// Follows `width` series, as `guide` ranks them, and lists `turns` of them. It stops at one that wins.
    pub fn run(
        &mut self,
        worker: &mut Worker<W>,
        root: &Position<W>,
        (width, turns): (usize, usize),
        guide: impl Fn(&mut Worker<W>, &Position<W>) -> Score,
    ) -> Option<Link> {
        let bytes_each = 2 * size_of::<Position<W>>() + size_of::<Link>() * usize::from(root.turn.left()) + 512;
        let widest = MEMORY / worker.crew.threads / bytes_each / if worker.frame().height == 0 { 1 } else { 16 };
        let width = width.min(widest).max(1);
        self.seen.resize(self.seen.len().max((64 * width).next_power_of_two()), 0);
        self.runs += 1;
        self.links.clear();
        self.turns.reset(turns.min(widest.max(1)));
        (self.turns.has_dropped, self.offers.has_dropped) = (false, false);
        let [mut layer, mut next] = std::mem::take(&mut self.layers);
        layer.clear();
        layer.push((*root, NO_LINK));
        let mut win = None;
        while !layer.is_empty() && win.is_none() && !worker.is_stopped {
            self.offers.reset(width);
            win = (0..).zip(&layer).find_map(|(place, (pos, link))| self.expand(worker, pos, (place, *link), &guide));
            self.offers.trim();
            next.clear();
            for offer in &self.offers.offers {
                next.push((
                    worker.rules.make_step(&layer[offer.parent as usize].0, offer.link.step),
                    self.links.len() as u32,
                ));
                self.links.push(offer.link);
            }
            std::mem::swap(&mut layer, &mut next);
        }
        self.layers = [layer, next];
        self.turns.trim();
        self.turns.offers.sort_unstable_by_key(|turn| -turn.score);
        win
    }

    #[inline(always)]
    fn expand(
        &mut self,
        worker: &mut Worker<W>,
        pos: &Position<W>,
        (parent, previous): (u32, u32),
        guide: &impl Fn(&mut Worker<W>, &Position<W>) -> Score,
    ) -> Option<Link> {
        if worker.is_stopped {
            return None;
        }
        let (rules, seat, base) = (worker.rules, pos.turn.seat, worker.stack.len());
        let (scope, mut is_stuck, mut win) = (rules.scope(pos), true, None);
        let may_stalemate = self.turns.room > 0 && rules.foes_of(pos, seat).count() <= FEW_MEN;
        rules.candidates(pos, &scope, &mut worker.stack);
        for index in base..worker.stack.len() {
            let link = Link { previous, step: worker.stack[index] };
            let mut after = *pos;
            rules.make_step_on(&mut after, pos, link.step);
            let goes_on = after.turn.seat == seat && !rules.is_over(&after);
            let may_end_game =
                !goes_on && (may_stalemate || rules.in_check(&after, seat.opponent()) || rules.is_over(&after));
            if !rules.allows(pos, &scope, link.step, &after) {
                continue;
            }
            worker.count_node();
            is_stuck = false;
            if worker.leaves_out_turns() && worker.leaves_out(pos, link.step) {
                continue;
            }
            if may_end_game && !rules.has_step(&after) {
                win = win.or(self.list_ending(worker, &after, link, seat));
            } else if goes_on && self.is_new(&after) {
                self.offers.consider(Offer { score: guide(worker, &after), link, parent });
            } else if !goes_on && self.turns.room > 0 && self.is_new(&after) {
                self.turns.consider(Offer { score: -worker.evaluator.evaluate(&after), link, parent });
            }
        }
        worker.stack.truncate(base);
        let dead_end = self.links.get(previous as usize).copied().filter(|_| is_stuck);
        win.or_else(|| self.list_ending(worker, pos, dead_end?, seat))
    }

    /// Lists a turn that ends the game, or returns it if it wins.
    fn list_ending(
        &mut self,
        worker: &Worker<W>,
        end: &Position<W>,
        link: Link,
        seat: hensoku_core::board::Army,
    ) -> Option<Link> {
        let share = worker.rules.ending(end).share(seat);
        self.turns.consider(Offer { score: if share == 0 { -WIN } else { 0 }, link, parent: 0 });
        (share == WHOLE).then_some(link)
    }

    #[inline(always)]
    fn is_new(&mut self, pos: &Position<W>) -> bool {
        let key = splitmix(pos.key() ^ self.runs);
        let place = key as usize & ((64 * self.offers.room).next_power_of_two() - 1);
        std::mem::replace(&mut self.seen[place], (key >> 32) as u32) != (key >> 32) as u32
    }
}
