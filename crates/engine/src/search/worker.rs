//! One thread's search state. Most other files of the search add methods to `Worker`.

use super::history::Histories;
use super::lazy_smp::SharedState;
use super::limits::Limits;
use super::long_turns::{Race, TurnBuffers};
use super::params;
use super::proving::Proofs;
use super::pruning;
use super::pv::RootLine;
use super::repetition::Path;
use super::score::Score;
use super::stack::{FRAMES, Frame, MAX_PLY};
use super::static_eval;
use super::time::TimeManager;
use super::tt::{TranspositionTable, TtEntry};
use super::tunables::Tunables;
use crate::deadline::Meter;
use crate::eval::{Evaluator, alternating_kinds};
use hensoku_core::board::Army;
use hensoku_core::piece::Kinds;
use hensoku_core::position::{Position, Slot, Step, mix64};
use hensoku_core::ruleset::{Hooks, Ruleset, Scope, Shortcuts};
use std::sync::atomic::Ordering::Relaxed;

/// How many nodes pass between looks at the limit on nodes.
const NODE_BATCH: u64 = 128;
/// The first capacity of the stacks of steps and of ranks.
const STEP_STACK_CAPACITY: usize = 1 << 12;
/// What an exact search adds to the salt.
const EXACT_SALT: u64 = 1;

/// A position to search, and how the game came to it.
pub struct Task<'a, const W: usize> {
    pub evaluator: &'a Evaluator<W>,
    pub root: &'a Position<W>,
    /// The key at the start of the root's turn.
    pub turn_key: u64,
    /// The key at the start of each turn before it.
    pub earlier_turns: &'a [u64],
    /// Each position before the root, with the step that was played in it.
    pub past: &'a [(Position<W>, Step)],
    pub limits: &'a Limits,
}

pub struct Worker<'a, const W: usize> {
    // What is searched, and with what.
    pub task: &'a Task<'a, W>,
    pub rules: &'a Ruleset<W>,
    pub evaluator: &'a Evaluator<W>,
    pub shared: &'a SharedState<'a>,
    pub tt: &'a TranspositionTable,
    pub history: &'a mut Histories,
    /// The main thread's is 0.
    pub thread_id: u64,
    /// Only the main thread has a soft limit.
    pub time: Option<TimeManager>,

    // How it is searched.
    pub tunables: Tunables,
    /// The techniques that are sound under these rules.
    pub shortcuts: Shortcuts,
    /// Nothing is pruned, reduced or extended but by alpha-beta and the Star bounds.
    pub is_exact: bool,
    /// Steps are as plain as in chess, so the key and the evaluation after one can be foreseen.
    pub is_predictable: bool,
    /// Quiescence ends after so many steps.
    pub qs_max_plies: i32,
    /// Men change their form back and forth, so a change of form is no promotion.
    pub has_alternating_forms: bool,
    /// Positions with different keys can be repetitions of each other.
    pub has_fleeting_slots: bool,
    /// Where the game keeps a count that draws it, as makruk does.
    pub count_slot: Option<Slot>,
    /// The kinds that lose nothing by promoting.
    pub outgrown_kinds: Kinds,
    /// How much the evaluation fades with each idle turn.
    pub fade_rate: Score,
    /// XORed into every key, to keep searches whose scores must not mix apart in the TT.
    pub salt: u64,

    // The current path.
    /// Steps from the root.
    pub ply: usize,
    pub frames: [Frame; FRAMES],
    /// The key at the start of each turn of the game, and then of the path.
    pub turn_keys: Vec<u64>,
    pub path: Path<W>,
    /// The generated steps of each node on the path.
    pub step_stack: Vec<Step>,
    /// How the move pickers rank those steps.
    pub rank_stack: Vec<i32>,

    // Progress.
    pub nodes: u64,
    pub seldepth: usize,
    pub meter: Meter<'a>,
    /// The present quiescence search tries no more captures from so many nodes on.
    pub qs_node_limit: u64,
    /// Counted from 0.
    pub iteration: u32,
    /// The depth of this iteration, in steps.
    pub root_depth: i32,
    /// The score of the root's PV.
    pub root_score: Score,
    /// The nodes that went into the first step of the root's PV.
    pub best_step_nodes: u64,
    /// MultiPV: the turns from the root that earlier lines of this iteration have taken.
    pub taken_turns: Vec<u64>,

    // Searches of other kinds.
    pub has_sought_short_mate: bool,
    pub short_mate: Option<RootLine>,
    pub proofs: Proofs<'a, W>,
    /// By height, for games with long turns.
    pub turn_buffers: Vec<TurnBuffers<W>>,
    pub race: Race,
}

impl<'a, const W: usize> Worker<'a, W> {
    pub fn new(
        task: &'a Task<W>,
        shared: &'a SharedState,
        history: &'a mut Histories,
        thread_id: u64,
        time: Option<TimeManager>,
    ) -> Self {
        let rules = &*task.evaluator.rules;
        let mut turn_keys = task.earlier_turns.to_vec();
        turn_keys.resize(turn_keys.len() + MAX_PLY, task.turn_key);

        let mut salt = shared.handicap.seed;
        let scores_depend_on_root = rules.spec.sides() > 2 || rules.spec.profile.contempt != 0;
        if scores_depend_on_root {
            salt ^= mix64(task.root.turn.to_act().0.into());
        }

        let mut worker = Self {
            task,
            rules,
            evaluator: task.evaluator,
            shared,
            tt: shared.tt,
            history,
            thread_id,
            time,
            tunables: task.evaluator.tunables,
            shortcuts: rules.spec.profile.shortcuts,
            is_exact: false,
            is_predictable: static_eval::is_predictable(rules) && shared.handicap.noise == 0,
            qs_max_plies: if rules.spec.profile.lacks_quiet_moves { 0 } else { params::QS_MAX_PLIES },
            has_alternating_forms: alternating_kinds(rules) != Kinds::NONE,
            has_fleeting_slots: rules.spec.slots.iter().any(|slot| slot.is_fleeting),
            count_slot: rules.spec.count_slot(),
            outgrown_kinds: pruning::outgrown_kinds(rules),
            fade_rate: static_eval::fade_rate(rules, task.root),
            salt,
            ply: 0,
            frames: std::array::from_fn(|_| Frame::default()),
            turn_keys,
            path: Path::new(task),
            step_stack: Vec::with_capacity(STEP_STACK_CAPACITY),
            rank_stack: Vec::with_capacity(STEP_STACK_CAPACITY),
            nodes: 0,
            seldepth: 0,
            meter: shared.deadline.meter(rules),
            qs_node_limit: 0,
            iteration: 0,
            root_depth: 0,
            root_score: 0,
            best_step_nodes: 0,
            taken_turns: Vec::new(),
            has_sought_short_mate: false,
            short_mate: None,
            proofs: Proofs::default(),
            turn_buffers: Vec::new(),
            race: Race::default(),
        };
        worker.set_exact(task.limits.mate.is_some());
        worker
    }

    pub fn set_exact(&mut self, is_exact: bool) {
        if self.is_exact != is_exact {
            self.salt ^= EXACT_SALT;
        }
        self.is_exact = is_exact;

        let allowed = if is_exact { Shortcuts::IRREVERSIBLE } else { Shortcuts::all() };
        self.shortcuts = self.rules.spec.profile.shortcuts & allowed;
    }

    /// Whether a technique is sound in this search.
    #[inline]
    pub fn may_use(&self, shortcut: Shortcuts) -> bool {
        self.shortcuts.contains(shortcut)
    }

    #[inline]
    pub fn root_seat(&self) -> Army {
        self.task.root.turn.to_act()
    }

    #[inline]
    pub fn tt_key(&self, pos: &Position<W>) -> u64 {
        pos.key() ^ self.salt
    }

    #[inline(always)]
    pub fn tt_probe(&self, key: u64) -> Option<TtEntry> {
        self.tt.probe(key, self.frame().height)
    }

    #[inline(always)]
    pub fn tt_store(&self, key: u64, entry: TtEntry) {
        self.tt.store(key, self.frame().height, entry);
    }

    /// Starts to fetch the TT entry after a step, if its key can be foreseen. It arrives while the step is made.
    #[inline(always)]
    pub fn prefetch_before(&self, pos: &Position<W>, step: Step) {
        if self.is_predictable {
            self.tt.prefetch(pos.likely_key_after(step) ^ self.salt);
        }
    }

    /// Starts to fetch the TT entry that `prefetch_before` could not.
    #[inline(always)]
    pub fn prefetch_after(&self, after: &Position<W>) {
        if !self.is_predictable {
            self.tt.prefetch(self.tt_key(after));
        }
    }

    /// Whether a step captures or promotes.
    #[inline(always)]
    pub fn is_noisy(&self, pos: &Position<W>, step: Step) -> bool {
        let rules = self.rules;
        let changes_men = if step.is_plain() {
            pos.occupied().contains(step.to())
        } else {
            rules.victim(pos, step).is_some()
                || (step.is_move() && step.kind().is_some() && !self.has_alternating_forms)
        };
        changes_men
            || (rules.has_hook(Hooks::SWEEP) && rules.swept(pos, step).intersects(rules.foes_of(pos, pos.turn.seat)))
    }

    /// Whether a node has only compulsory captures to choose from.
    #[inline(always)]
    pub fn must_capture(&self, scope: &Scope<W>) -> bool {
        scope.compelled && self.rules.spec.profile.forces_captures
    }

    /// Whether a limit has been reached. Then no score can be trusted, and every loop has to end.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.meter.is_spent()
    }

    /// Counts a node and pays for it. A step that is made but not searched has to be paid for too.
    #[inline]
    pub fn count_node(&mut self) {
        self.meter.pay();
        self.count_paid_node();
    }

    #[inline]
    pub fn count_paid_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODE_BATCH) {
            self.hand_in_nodes();
        }
    }

    /// The nodes of all threads, but for the batches that the others have not finished.
    pub fn total_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes % NODE_BATCH
    }

    /// Hands in a batch of nodes, and stops the search if it has had all that it may.
    #[cold]
    fn hand_in_nodes(&mut self) {
        let shared = self.shared;
        let nodes = shared.nodes.fetch_add(NODE_BATCH, Relaxed) + NODE_BATCH;
        if nodes >= self.task.limits.nodes.unwrap_or(u64::MAX).min(shared.handicap.max_nodes) {
            self.meter.spend();
        }
    }
}
