//! The engine: the settings and the memory that last from one search to the next.

use super::helpers::Helpers;
use super::history::Histories;
use super::lazy_smp::{self, SharedState};
use super::memory::OutOfMemory;
use super::report::Report;
use super::skill::{self, FULL_SKILL, Handicap};
use super::time::TimeManager;
use super::tt::TranspositionTable;
use super::worker::Task;
use crate::deadline::{Deadline, TimeSource};
use crate::eval::AnyEvaluator;
use crate::tables::Tablebase;
use hensoku_core::Random;
use rand::{RngExt, SeedableRng};
use std::any::Any;
use std::time::Duration;

/// The usual size of the transposition table, in megabytes.
pub const DEFAULT_HASH: usize = 16;
/// Its greatest size, in megabytes.
pub const MAX_HASH: usize = 1 << 25;
pub const MAX_THREADS: usize = 512;
/// The greatest MultiPV.
pub const MAX_LINES: usize = 1024;

const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

/// A player of one variant at a time. `think` starts a search.
pub struct Engine {
    pub threads: usize,
    /// MultiPV: how many of the best turns get a line.
    pub lines: usize,
    /// From 0 to `FULL_SKILL`.
    pub skill: u32,
    /// Move overhead: what each turn loses on its way to the clock.
    pub overhead: Duration,
    pub time_source: TimeSource,
    pub random: Random,
    /// For each seat, what its player knows of a game with secrets.
    pub blind_players: [Option<Box<dyn Any + Send>>; 2],
    evaluator: AnyEvaluator,
    tt: TranspositionTable,
    pub(crate) helpers: Helpers,
    /// By thread. Each thread makes its own.
    histories: Vec<Option<Histories>>,
}

impl Engine {
    pub fn new(evaluator: AnyEvaluator, hash_megabytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            threads: 1,
            lines: 1,
            skill: FULL_SKILL,
            overhead: DEFAULT_OVERHEAD,
            time_source: TimeSource::Wall,
            random: Random::from_rng(&mut rand::rng()),
            blind_players: [None, None],
            evaluator,
            tt: TranspositionTable::new(hash_megabytes)?,
            helpers: Helpers::default(),
            histories: Vec::new(),
        })
    }

    pub fn evaluator(&self) -> &AnyEvaluator {
        &self.evaluator
    }

    /// Goes on with another network or variant. What was learnt with the last one is forgotten.
    pub fn set_evaluator(&mut self, evaluator: &AnyEvaluator) {
        if !self.evaluator.is_same_as(evaluator) {
            self.evaluator = evaluator.clone();
            self.clear();
        }
    }

    /// Gives the transposition table another size, which empties it. If that fails, the table stays as it is.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes == self.tt.megabytes() {
            return Ok(());
        }
        self.tt.resize(megabytes)
    }

    /// Forgets all that earlier searches have learnt.
    pub fn clear(&mut self) {
        self.blind_players = [None, None];

        let has_searched = !self.histories.is_empty();
        if has_searched {
            self.tt.clear();
            self.histories.clear();
        }
    }

    /// The nodes that the skill level allows for a turn, unless it is the highest.
    pub fn max_nodes(&self) -> Option<u64> {
        (self.skill < FULL_SKILL).then(|| skill::max_nodes(self.skill))
    }

    /// Searches on the calling thread, which needs `STACK_SIZE`, and on as many more as are set.
    pub(super) fn search<const W: usize>(
        &mut self,
        task: &Task<W>,
        tables: Option<&Tablebase>,
        time: TimeManager,
        deadline: &Deadline,
        on_iteration: &mut dyn FnMut(&Report),
    ) -> Report {
        let threads = if time.has_time_for_helpers() { self.muster_threads() } else { 1 };
        let handicap = self.draw_handicap();
        self.tt.begin_search();
        self.histories.resize_with(self.threads.max(1), || None);

        let shared =
            SharedState { tables, ..SharedState::new(&self.tt, deadline, threads, self.lines.max(1), handicap) };
        lazy_smp::search(task, &shared, &self.helpers, &mut self.histories[..threads], time, on_iteration)
    }

    /// Starts the helpers if need be. Returns how many threads there are, with the calling one.
    pub(crate) fn muster_threads(&mut self) -> usize {
        1 + self.helpers.muster(self.threads.saturating_sub(1))
    }

    fn draw_handicap(&mut self) -> Handicap {
        if self.skill < FULL_SKILL { Handicap::of(self.skill, self.random.random()) } else { Handicap::NONE }
    }
}
