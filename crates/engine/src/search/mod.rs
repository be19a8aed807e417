//! The search: alpha-beta over steps, expectimax at rolls, and Lazy SMP on a shared table.

mod camps;
mod chance;
mod exchange;
mod history;
mod learning;
mod limits;
mod lines;
mod long_turns;
mod node;
mod picker;
mod proving;
mod quiescence;
mod ranking;
mod root;
mod score;
mod selectivity;
mod short_mate;
mod skill;
mod standing;
mod table;
#[cfg(test)]
mod tests;
mod tuning;
mod veto;
mod vital;
mod worker;

use crate::eval::{AnyEvaluator, Evaluator};
use hensoku_core::Random;
use hensoku_core::position::{Position, Step};
use history::Histories;
use limits::Timer;
pub use limits::{Clock, Limits, Signals};
use rand::{RngExt, SeedableRng};
pub use score::Assessment;
pub use skill::FULL_SKILL;
use skill::Handicap;
use std::any::Any;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use table::Table;
pub use table::{OutOfMemory, ensure_room};
use worker::Worker;

pub const DEFAULT_HASH: usize = 16;
pub const MAX_HASH: usize = 1 << 25;
pub const MAX_THREADS: usize = 512;
pub const MAX_LINES: usize = 1024;

/// What a thread that searches needs. Only the part that is used takes memory.
pub const STACK_SIZE: usize = 32 << 20;

/// Threads with room to search on. With 0 there is one for each core.
pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build()
}

/// A position to search, and how the game came to it.
pub struct Task<'a, const W: usize> {
    pub evaluator: &'a Evaluator<W>,
    pub root: &'a Position<W>,
    /// The key at the start of the root's turn, and at the start of each turn before it.
    pub turn_key: u64,
    pub earlier_turns: &'a [u64],
    pub limits: &'a Limits,
}

/// What a search has found so far.
#[derive(Clone, Debug)]
pub struct Report {
    /// The whole turns that have been searched.
    pub depth: u32,
    /// The longest path, in steps.
    pub seldepth: usize,
    pub nodes: u64,
    pub time: Duration,
    /// Of the hash table, in thousandths.
    pub hashfull: usize,
    pub assessment: Assessment,
    /// Best first, or one for each roll if a roll is due. There is always one; in a finished game it has no steps.
    pub lines: Vec<Line>,
    /// What an umpire said to the tries that came before the turn.
    pub notes: Vec<String>,
}

impl Report {
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub assessment: Assessment,
    /// At least a whole turn.
    pub steps: Vec<Step>,
    /// Of the roll that the line begins with.
    pub likelihood: Option<f64>,
}

/// What the threads of one search share.
struct Crew<'a> {
    table: &'a Table,
    signals: &'a Signals,
    lines: usize,
    threads: usize,
    /// A turn that wins at once, if a helper has found one where the table cannot pass it on.
    winning_turn: OnceLock<Vec<Step>>,
    handicap: Handicap,
    nodes: AtomicU64,
    is_done: AtomicBool,
}

/// The settings and memory that last from one search to the next.
pub struct Engine {
    pub threads: usize,
    pub lines: usize,
    pub skill: u32,
    pub overhead: Duration,
    pub random: Random,
    /// For each seat, what its player knows of a game with secrets.
    pub blind_players: [Option<Box<dyn Any + Send>>; 2],
    evaluator: AnyEvaluator,
    table: Table,
    /// Each thread makes its own, so that one that cannot start takes no memory.
    histories: Vec<Option<Histories>>,
}

impl Engine {
    pub fn new(evaluator: AnyEvaluator, hash_megabytes: usize) -> Result<Self, OutOfMemory> {
        let mut table = Table::new();
        table.resize(hash_megabytes)?;
        let (overhead, random) = (Duration::from_millis(10), Random::from_rng(&mut rand::rng()));
        Ok(Self {
            threads: 1,
            lines: 1,
            skill: FULL_SKILL,
            overhead,
            random,
            blind_players: [None, None],
            evaluator,
            table,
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

    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes == self.table.megabytes() { Ok(()) } else { self.table.resize(megabytes) }
    }

    /// Forgets all that earlier searches have learnt.
    pub fn clear(&mut self) {
        self.blind_players = [None, None];
        if !self.histories.is_empty() {
            self.table.clear();
            self.histories.clear();
        }
    }

    /// Searches on the calling thread, which needs `STACK_SIZE`, and on as many more as are set.
    pub(crate) fn search<const W: usize>(
        &mut self,
        task: &Task<W>,
        signals: &Signals,
        report: &mut dyn FnMut(&Report),
    ) -> Report {
        let timer = Timer::start(task.limits, self.overhead);
        self.table.begin_search();
        self.histories.resize_with(self.threads.max(1), || None);
        let handicap = self.handicap();
        let (threads, (nodes, is_done, winning_turn)) = (self.histories.len(), Default::default());
        let crew = &Crew {
            table: &self.table,
            signals,
            lines: self.lines.max(1),
            threads,
            winning_turn,
            handicap,
            nodes,
            is_done,
        };
        let (first, others) = self.histories.split_first_mut().expect("there is at least one thread");
        std::thread::scope(|scope| {
            for (number, history) in (1..).zip(others) {
                let help =
                    move || Worker::new(task, crew, history.get_or_insert_with(Histories::new), number, None).help();
                // If the system has no more threads to give, the search goes on with fewer.
                let _ = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, help);
            }
            let last_report =
                Worker::new(task, crew, first.get_or_insert_with(Histories::new), 0, Some(timer)).deepen(report);
            crew.is_done.store(true, Relaxed);
            last_report
        })
    }

    /// What its skill level allows for a turn.
    pub fn max_nodes(&self) -> Option<u64> {
        (self.skill < FULL_SKILL).then(|| skill::nodes(self.skill))
    }

    fn handicap(&mut self) -> Handicap {
        if self.skill < FULL_SKILL { Handicap::of(self.skill, self.random.random()) } else { Handicap::NONE }
    }
}
