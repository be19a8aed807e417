//! One thread's search state, and what every kind of node does on arrival.

use super::history::{Context, Histories, PieceTo};
use super::limits::Timer;
use super::lines::Found;
use super::long_turns::{Race, Workshop};
use super::proving::Proofs;
use super::score::{Score, WIN, Window};
use super::table::{Entry, Table};
use super::tuning::Tuning;
use super::{Crew, Task, exchange, standing};
use crate::eval::{Evaluator, MAX_EVAL};
use hensoku_core::board::{Army, Cells};
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step, splitmix};
use hensoku_core::ruleset::{Hooks, Ruleset, Shortcuts};

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

/// The most steps from the root.
pub const MAX_PLY: usize = 200;
/// Room for the longest path, and a power of two, so that a mask can stand in for a bounds check.
const FRAMES: usize = 256;
/// Frames before the root, so that looking back needs no test.
const PADDING: usize = 4;
/// How many nodes pass between looks at the clock.
const POLL_INTERVAL: u64 = 128;
/// How far back a repetition is looked for where any step can be undone.
const LONGEST_CYCLE: usize = 64;

/// What the search remembers about one node of the current path.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Frame {
    pub eval: Option<Score>,
    /// The step being searched, which is `Step::NONE` for a pass.
    pub step: Step,
    pub piece_to: PieceTo,
    /// What that step wins at once.
    pub gain: i16,
    /// If the step hands the turn to the other camp: how far it is reduced and, if it is quiet, who makes it.
    pub reduction: u8,
    pub quiet_mover: Option<Army>,
    pub killer: Step,
    /// How many nodes at this distance from the root have been cut, since the node two steps back was reached.
    pub cuts: u8,
    /// The step left out by a test of whether it is the only good one.
    pub excluded: Step,
    /// Turns that have ended since the root.
    pub height: i32,
    /// The height of the last pass. No repetition reaches across it.
    pub passed_at: Option<i32>,
    /// The step being searched is the best reply of the root's opponents, so the next of them has no choice.
    pub has_spent_reply: bool,
    /// The best steps from here.
    pub line: Vec<Step>,
}

pub struct Worker<'a, const W: usize> {
    pub task: &'a Task<'a, W>,
    pub rules: &'a Ruleset<W>,
    pub evaluator: &'a Evaluator<W>,
    pub crew: &'a Crew<'a>,
    pub table: &'a Table,
    pub history: &'a mut Histories,
    /// Counts the threads from 0.
    pub number: u64,
    /// Only the first worker has one.
    pub timer: Option<Timer>,
    pub shortcuts: Shortcuts,
    pub tuning: Tuning,
    /// Nothing is pruned, reduced or extended but by alpha-beta and the Star bounds.
    pub is_exact: bool,
    pub has_sought_mate: bool,
    pub short_mate: Option<Found>,
    pub proofs: Proofs<'a, W>,
    /// The steps of each node on the path, and how a picker ranks them.
    pub stack: Vec<Step>,
    pub ranks: Vec<i32>,
    /// See `standing::can_forecast` and `standing::fading`.
    pub forecasts: bool,
    pub fading: Score,
    /// Steps from the root.
    pub ply: usize,
    pub seldepth: usize,
    pub nodes: u64,
    pub is_stopped: bool,
    /// The depth of this iteration, in steps.
    pub root_depth: i32,
    /// The turns from the root that earlier lines of this iteration have taken; see `turn_mark`.
    pub taken_turns: Vec<u64>,
    /// The score of the root's line, and the nodes that went into its first step.
    pub root_best: (Score, u64),
    /// Counts the iterations from 0.
    pub round: u32,
    /// By height, for games with long turns.
    pub workshops: Vec<Workshop<W>>,
    pub race: Race,
    frames: [Frame; FRAMES],
    /// The key at the start of each turn of the game, and then of the current path.
    trail: Vec<u64>,
    /// Keeps searches whose scores must not mix apart in the table.
    salt: u64,
}

/// The seat for which a position is scored.
#[inline(always)]
pub fn side<const W: usize>(pos: &Position<W>) -> Army {
    pos.turn.to_act()
}

impl<'a, const W: usize> Worker<'a, W> {
    pub fn new(
        task: &'a Task<W>,
        crew: &'a Crew,
        history: &'a mut Histories,
        number: u64,
        timer: Option<Timer>,
    ) -> Self {
        let rules = &*task.evaluator.rules;
        let mut trail = task.earlier_turns.to_vec();
        trail.resize(trail.len() + MAX_PLY, task.turn_key);
        let is_partisan = rules.spec.sides() > 2 || rules.spec.profile.contempt != 0;
        let mut worker = Self {
            task,
            rules,
            evaluator: task.evaluator,
            crew,
            table: crew.table,
            history,
            number,
            timer,
            shortcuts: rules.spec.profile.shortcuts,
            tuning: Tuning::of(&rules.spec.profile),
            is_exact: false,
            has_sought_mate: false,
            short_mate: None,
            proofs: Proofs::default(),
            stack: Vec::with_capacity(1 << 12),
            ranks: Vec::with_capacity(1 << 12),
            forecasts: standing::can_forecast(rules) && crew.handicap.blur == 0,
            fading: standing::fading(rules, task.root),
            ply: 0,
            seldepth: 0,
            nodes: 0,
            is_stopped: false,
            root_depth: 0,
            taken_turns: Vec::new(),
            root_best: (0, 0),
            round: 0,
            workshops: Vec::new(),
            race: Race::default(),
            frames: std::array::from_fn(|_| Frame::default()),
            trail,
            salt: crew.handicap.seed ^ if is_partisan { splitmix(side(task.root).0.into()) } else { 0 },
        };
        worker.set_exact(task.limits.mate.is_some());
        worker
    }

    pub fn set_exact(&mut self, is_exact: bool) {
        self.salt ^= u64::from(std::mem::replace(&mut self.is_exact, is_exact) != is_exact);
        self.shortcuts =
            self.rules.spec.profile.shortcuts & if is_exact { Shortcuts::IRREVERSIBLE } else { Shortcuts::all() };
    }

    /// Where the frame so many steps further down the path is kept.
    #[inline(always)]
    fn frame_index(&self, steps: isize) -> usize {
        (PADDING + self.ply).wrapping_add_signed(steps) % FRAMES
    }

    #[inline(always)]
    pub fn frame(&self) -> &Frame {
        self.frame_before(0)
    }

    #[inline(always)]
    pub fn frame_before(&self, steps: usize) -> &Frame {
        &self.frames[self.frame_index(-steps.cast_signed())]
    }

    #[inline(always)]
    pub fn next_frame(&self) -> &Frame {
        &self.frames[self.frame_index(1)]
    }

    #[inline(always)]
    pub fn frame_mut(&mut self) -> &mut Frame {
        self.frame_after_mut(0)
    }

    #[inline(always)]
    pub fn last_frame_mut(&mut self) -> &mut Frame {
        &mut self.frames[self.frame_index(-1)]
    }

    #[inline(always)]
    pub fn frame_after_mut(&mut self, steps: usize) -> &mut Frame {
        &mut self.frames[self.frame_index(steps.cast_signed())]
    }

    #[inline(always)]
    pub fn context(&self) -> Context {
        [self.frame_before(1).piece_to, self.frame_before(2).piece_to]
    }

    #[inline(always)]
    pub fn key(&self, pos: &Position<W>) -> u64 {
        pos.key() ^ self.salt
    }

    /// Starts to fetch the entry after a step. Where its key can be foreseen, it arrives while the step is weighed and made.
    #[inline(always)]
    pub fn prefetch_before(&self, pos: &Position<W>, step: Step) {
        if self.forecasts {
            self.table.prefetch(pos.likely_key_after(step) ^ self.salt);
        }
    }

    /// Does so after the step, where it could not be foreseen.
    #[inline(always)]
    pub fn prefetch_after(&self, after: &Position<W>) {
        if !self.forecasts {
            self.table.prefetch(self.key(after));
        }
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        self.table.probe(key, self.frame().height)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, entry: Entry) {
        self.table.store(key, self.frame().height, entry);
    }

    #[inline(always)]
    pub fn is_noisy(&self, pos: &Position<W>, step: Step) -> bool {
        let changes_men = match step.is_plain() {
            true => pos.occupied().contains(step.to()),
            false => self.rules.victim(pos, step).is_some() || step.is_move() && step.kind().is_some(),
        };
        changes_men
            || self.rules.has_hook(Hooks::SWEEP)
                && self.rules.swept(pos, step).intersects(self.rules.foes_of(pos, pos.turn.seat))
    }

    /// Where quiet steps are worth trying even when the rest are pruned.
    #[inline(always)]
    pub fn urgent_targets(&self, pos: &Position<W>) -> Cells<W> {
        let royal = pos.royal(pos.turn.seat.opponent()).filter(|_| self.rules.spec.profile.checks_matter);
        royal.map_or(Cells::NONE, |royal| self.rules.tables.checking_cells(pos, royal, pos.army(pos.turn.seat)).1)
    }

    /// Searches the position after a step with `search`. Window and score flip only if the other camp is to act.
    #[inline(always)]
    pub fn descend(
        &mut self,
        (pos, step, after): (&Position<W>, Step, &Position<W>),
        window: Window,
        search: impl FnOnce(&mut Self, Window) -> Score,
    ) -> Score {
        let flips = self.step_down(pos, step, after);
        let score = search(self, if flips { window.flipped() } else { window });
        self.ply -= 1;
        if flips { -score } else { score }
    }

    /// Goes to the next frame, and returns whether the other camp is to act there.
    ///
    /// This is what counts a node: a position that a step was made to reach, however often it is then searched.
    #[inline(always)]
    pub fn step_down(&mut self, pos: &Position<W>, step: Step, after: &Position<W>) -> bool {
        let (mut piece_to, mut gain) = (PieceTo::default(), 0);
        if step != Step::NONE {
            self.count_node();
            piece_to = PieceTo::of(pos, step);
            gain =
                if self.forecasts { exchange::gain(self.evaluator, pos, step).clamp(-MAX_EVAL, MAX_EVAL) } else { 0 };
        }
        let frame = self.frame_mut();
        (frame.step, frame.piece_to, frame.gain) = (step, piece_to, gain as i16);
        (frame.reduction, frame.quiet_mover) = (0, None);
        let height = frame.height + i32::from(!after.is_in_turn_of(pos));
        let passed_at = if step == Step::NONE { Some(height) } else { frame.passed_at };
        self.ply += 1;
        (self.frame_mut().height, self.frame_mut().passed_at) = (height, passed_at);
        self.flips(pos, after)
    }

    /// Makes `steps` the line from this node, followed by the line that was just found if that `goes_on` from them.
    pub fn adopt_line(&mut self, steps: &[Step], goes_on: bool) {
        let [frame, next, ..] = &mut self.frames[PADDING + self.ply..] else { return };
        frame.line.clear();
        frame.line.extend(steps);
        frame.line.extend(if goes_on { &next.line[..] } else { &[] });
    }

    /// A node's score if that needs no search, and otherwise its key. It may narrow the window.
    #[inline(always)]
    pub fn arrive(&mut self, pos: &Position<W>, window: &mut Window) -> ControlFlow<Score, u64> {
        let key = self.key(pos);
        self.frame_mut().line.clear();
        self.frame_mut().has_spent_reply = false;
        self.frame_after_mut(1).killer = Step::NONE;
        self.seldepth = self.seldepth.max(self.ply);
        if rarely(self.is_stopped) {
            return Break(0);
        }
        if rarely(self.ply <= 1) {
            if self.ply == 0 {
                return Continue(key);
            } else if let Some(score) = self.settled_score() {
                return Break(score);
            }
        }
        if let Some(score) = self.knock_out(pos) {
            return Break(score);
        }
        if rarely(self.rules.is_between_turns(pos) && self.is_drawn(pos, key ^ self.salt)) {
            return Break(if self.rules.has_step(pos) { self.draw(pos) } else { self.ending(pos) });
        }
        if rarely(self.ply >= MAX_PLY - 1) {
            return Break(self.evaluate(pos));
        }
        let soonest = WIN - self.frame().height;
        (window.alpha, window.beta) = (window.alpha.max(-soonest - 1), window.beta.min(soonest + 1));
        if rarely(window.alpha >= window.beta) { Break(window.alpha.min(soonest + 1)) } else { Continue(key) }
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.poll();
        }
    }

    pub fn total_nodes(&self) -> u64 {
        self.crew.nodes.load(Relaxed) + self.nodes % POLL_INTERVAL
    }

    #[cold]
    fn poll(&mut self) {
        let crew = self.crew;
        let nodes = crew.nodes.fetch_add(POLL_INTERVAL, Relaxed) + POLL_INTERVAL;
        let is_out_of_time = self.timer.as_mut().is_some_and(|timer| timer.has_run_out(crew.signals));
        let is_out_of_nodes = nodes >= self.task.limits.nodes.unwrap_or(u64::MAX).min(crew.handicap.nodes);
        self.is_stopped |=
            is_out_of_time || is_out_of_nodes || crew.signals.stop.load(Relaxed) || crew.is_done.load(Relaxed);
    }

    #[inline(always)]
    fn is_drawn(&mut self, pos: &Position<W>, key: u64) -> bool {
        let here = self.task.earlier_turns.len() + self.frame().height as usize;
        self.trail[here] = key;
        let reversible =
            if self.shortcuts.contains(Shortcuts::IRREVERSIBLE) { pos.halfmove_clock.into() } else { LONGEST_CYCLE };
        reversible >= 2 && self.repeats(here, reversible) || self.rules.lacks_progress(pos) || self.rules.is_dead(pos)
    }

    #[inline(always)]
    fn repeats(&self, here: usize, reversible: usize) -> bool {
        let (frame, root) = (self.frame(), self.task.earlier_turns.len());
        let span = frame.passed_at.map_or(here, |passed_at| (frame.height - passed_at) as usize).min(reversible);
        let (mut back, mut weight) = (2, 0);
        while back <= span {
            if self.trail[here - back] == self.trail[here] {
                // One earlier occurrence is enough if the search chose it, since it could choose it again.
                weight += if here - back > root { 2 } else { 1 };
            }
            back += if self.rules.is_crowded() { 1 } else { 2 };
        }
        weight >= 2 && self.rules.spec.has_repetition
    }
}
