//! Beam search: builds whole turns a move at a time, and keeps only the most promising series after each.

use super::lone_king::{freedom, lone_king};
use crate::search::params;
use crate::search::score::{Score, WIN};
use crate::search::worker::Worker;
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step, mix64};
use hensoku_core::ruleset::WHOLE;

/// The most memory, in bytes, for the beams of all threads.
const MEMORY: usize = 96 << 20;
/// About what a series takes in the shortlists and in `Beam::seen`, in bytes.
const SERIES_OVERHEAD: usize = 512;
/// The slots of `Beam::seen` for each series of the width.
const SEEN_PER_SERIES: usize = 64;
/// But it has no more for each node of the search so far, since to clear them takes time that no step pays for.
const SEEN_PER_NODE: usize = 8;
/// That bound is never below this.
const SEEN_AT_FIRST: usize = 1 << 14;
/// A shortlist is trimmed when it has twice its capacity and so many more.
const SHORTLIST_SLACK: usize = 16;
/// In place of an index into `Beam::links`, before the first step.
const NO_LINK: u32 = u32::MAX;

/// The last step of a series, and the index of the link before it.
#[derive(Clone, Copy)]
pub struct Link {
    previous: u32,
    step: Step,
}

/// A series that the beam follows.
struct Series<const W: usize> {
    /// Where it has led.
    pos: Position<W>,
    /// The index of its last link.
    link: u32,
}

/// A step that the beam may keep.
#[derive(Clone, Copy)]
struct Proposal {
    score: Score,
    link: Link,
    /// The index in the layer of the series that it lengthens.
    parent: u32,
}

/// The best proposals so far.
#[derive(Default)]
struct Shortlist {
    proposals: Vec<Proposal>,
    capacity: usize,
    /// Only a proposal with a higher score can get in.
    threshold: Score,
    has_dropped: bool,
}

impl Shortlist {
    fn reset(&mut self, capacity: usize) {
        self.proposals.clear();
        self.capacity = capacity;
        self.threshold = Score::MIN;
    }

    #[inline(always)]
    fn consider(&mut self, proposal: Proposal) {
        if proposal.score > self.threshold {
            self.proposals.push(proposal);
            if self.proposals.len() >= 2 * self.capacity + SHORTLIST_SLACK {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        if self.proposals.len() <= self.capacity {
            return;
        }
        let (_, best_dropped, _) = self.proposals.select_nth_unstable_by_key(self.capacity, |proposal| -proposal.score);
        self.threshold = best_dropped.score;
        self.proposals.truncate(self.capacity);
        self.has_dropped = true;
    }
}

/// Its buffers are kept from one run to the next.
#[derive(Default)]
pub struct Beam<const W: usize> {
    /// The whole turns that were found, by their evaluation. After a run the best is first.
    turns: Shortlist,
    /// The series for the next layer, by the guide's score.
    unfinished: Shortlist,
    /// The series of one length.
    layer: Vec<Series<W>>,
    next_layer: Vec<Series<W>>,
    links: Vec<Link>,
    /// Parts of the keys met in this run, so that a series in another order is not followed twice.
    seen: Vec<u32>,
    /// How many of those slots this run uses: a power of two.
    seen_slots: usize,
    /// Salts those keys, so that `seen` need not be cleared.
    runs: u64,
}

impl<const W: usize> Beam<W> {
    /// Whether the last run listed every turn.
    pub fn is_complete(&self) -> bool {
        !self.unfinished.has_dropped && !self.turns.has_dropped
    }

    pub fn listed_turns(&self) -> usize {
        self.turns.proposals.len()
    }

    /// A turn that the last run listed. The best has rank 0.
    pub fn listed_turn(&self, rank: usize) -> Option<Link> {
        self.turns.proposals.get(rank).map(|turn| turn.link)
    }

    /// Replaces `steps` with the series that ends with a link.
    pub fn write_steps(&self, last: Link, steps: &mut Vec<Step>) {
        let links = std::iter::successors(Some(last), |link| self.links.get(link.previous as usize).copied());
        steps.clear();
        steps.extend(links.map(|link| link.step));
        steps.reverse();
    }

    /// Follows `width` series, as `guide` scores them, and lists up to `max_turns` whole turns.
    /// It stops at a turn that wins, and returns that.
    pub fn run(
        &mut self,
        worker: &mut Worker<W>,
        start: &Position<W>,
        width: usize,
        max_turns: usize,
        guide: impl Fn(&mut Worker<W>, &Position<W>) -> Score,
    ) -> Option<Link> {
        let max_width = max_width(worker, start);
        let width = width.min(max_width).max(1);
        self.begin_run(width, max_turns.min(max_width), worker.nodes);

        let mut layer = std::mem::take(&mut self.layer);
        layer.clear();
        layer.push(Series { pos: *start, link: NO_LINK });

        let mut win = None;
        while !layer.is_empty() && win.is_none() && !worker.is_stopped() {
            self.unfinished.reset(width);
            win = (0..).zip(&layer).find_map(|(index, series)| self.expand(worker, series, index, &guide));
            self.unfinished.trim();

            self.next_layer.clear();
            for proposal in &self.unfinished.proposals {
                worker.meter.pay();
                if worker.is_stopped() {
                    break;
                }
                let pos = worker.rules.make_step(&layer[proposal.parent as usize].pos, proposal.link.step);
                self.next_layer.push(Series { pos, link: self.links.len() as u32 });
                self.links.push(proposal.link);
            }
            std::mem::swap(&mut layer, &mut self.next_layer);
        }
        self.layer = layer;

        self.turns.trim();
        self.turns.proposals.sort_unstable_by_key(|turn| -turn.score);
        win
    }

    fn begin_run(&mut self, width: usize, max_turns: usize, nodes: u64) {
        let affordable = SEEN_AT_FIRST + SEEN_PER_NODE * nodes as usize;
        self.seen_slots = (SEEN_PER_SERIES * width).min(affordable).next_power_of_two();
        if self.seen.len() < self.seen_slots {
            self.seen.resize(self.seen_slots, 0);
        }
        self.runs += 1;
        self.links.clear();
        self.turns.reset(max_turns);
        self.turns.has_dropped = false;
        self.unfinished.has_dropped = false;
    }

    /// Proposes each legal step after a series, whose index in the layer is `parent`. Returns a turn that wins.
    #[inline(always)]
    fn expand(
        &mut self,
        worker: &mut Worker<W>,
        series: &Series<W>,
        parent: u32,
        guide: &impl Fn(&mut Worker<W>, &Position<W>) -> Score,
    ) -> Option<Link> {
        if worker.is_stopped() {
            return None;
        }
        let rules = worker.rules;
        let pos = &series.pos;
        let seat = pos.turn.seat;
        let scope = rules.scope(pos);
        let lists_turns = self.turns.capacity > 0;
        let may_stalemate = lists_turns && rules.foes_of(pos, seat).count() <= params::BEAM_STALEMATE_MEN;

        let base = worker.step_stack.len();
        rules.candidates(pos, &scope, &mut worker.step_stack);
        let mut is_stuck = true;
        let mut win = None;
        for index in base..worker.step_stack.len() {
            if worker.is_stopped() {
                break;
            }
            let link = Link { previous: series.link, step: worker.step_stack[index] };
            let mut after = *pos;
            rules.make_step_on(&mut after, pos, link.step);
            if !rules.allows(pos, &scope, link.step, &after) {
                worker.meter.pay();
                continue;
            }
            worker.count_node();
            is_stuck = false;
            if worker.leaves_out_turns() && worker.leaves_out(pos, link.step) {
                continue;
            }

            if after.turn.seat == seat && !rules.is_over(&after) {
                if self.is_new(&after) {
                    self.unfinished.consider(Proposal { score: guide(worker, &after), link, parent });
                }
                continue;
            }
            let may_end_game = may_stalemate || rules.in_check(&after, seat.opponent()) || rules.is_over(&after);
            if may_end_game && !rules.has_step(&after) {
                win = win.or(self.list_ending(worker, &after, link, seat));
            } else if lists_turns && self.is_new(&after) {
                self.turns.consider(Proposal { score: rank_turn(worker, &after, seat), link, parent });
            }
        }
        worker.step_stack.truncate(base);

        if is_stuck
            && !worker.is_stopped()
            && let Some(&last) = self.links.get(series.link as usize)
        {
            return self.list_ending(worker, pos, last, seat);
        }
        win
    }

    /// Lists a turn that ends the game, and returns it if it wins.
    fn list_ending(&mut self, worker: &Worker<W>, end: &Position<W>, link: Link, seat: Army) -> Option<Link> {
        let share = worker.rules.ending(end).share(seat);
        let score = if share == 0 { -WIN } else { 0 };
        self.turns.consider(Proposal { score, link, parent: 0 });
        (share == WHOLE).then_some(link)
    }

    /// Notes a position, and says whether this run has probably not met it before.
    #[inline(always)]
    fn is_new(&mut self, pos: &Position<W>) -> bool {
        let key = mix64(pos.key() ^ self.runs);
        let slot = key as usize & (self.seen_slots - 1);
        let check = (key >> u32::BITS) as u32;
        std::mem::replace(&mut self.seen[slot], check) != check
    }
}

/// How a whole turn of `seat` ranks, by the position after it.
#[inline(always)]
fn rank_turn<const W: usize>(worker: &Worker<W>, end: &Position<W>, seat: Army) -> Score {
    let score = -worker.evaluator.evaluate(end);
    match lone_king(worker.rules, end, seat.opponent()) {
        Some(king) => score - freedom(worker.rules, end, king),
        None => score,
    }
}

/// The widest beam that this node has the memory for.
fn max_width<const W: usize>(worker: &Worker<W>, start: &Position<W>) -> usize {
    let links = size_of::<Link>() * usize::from(start.turn.left());
    let bytes_per_series = 2 * size_of::<Position<W>>() + links + SERIES_OVERHEAD;
    let mut width = MEMORY / worker.shared.threads / bytes_per_series;
    if worker.frame().height > 0 {
        width /= params::BEAM_INNER_MEMORY_DIVISOR;
    }
    width.max(1)
}
