//! Lazy SMP: every thread searches the same root, and they help each other through the transposition table.

use super::helpers::Helpers;
use super::history::Histories;
use super::report::Report;
use super::skill::Handicap;
use super::time::TimeManager;
use super::tt::TranspositionTable;
use super::worker::{Task, Worker};
use crate::deadline::Deadline;
use crate::tables::Tablebase;
use hensoku_core::position::Step;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

/// The shared search state: what all threads of one search see.
pub struct SharedState<'a> {
    pub tt: &'a TranspositionTable,
    pub deadline: &'a Deadline<'a>,
    pub threads: usize,
    pub multi_pv: usize,
    pub handicap: Handicap,
    pub tables: Option<&'a Tablebase>,
    /// A turn that wins at once, if a helper has found one where the TT cannot pass it on.
    pub winning_turn: OnceLock<Vec<Step>>,
    /// Of all threads. Each adds its own in batches.
    pub nodes: AtomicU64,
}

impl<'a> SharedState<'a> {
    pub fn new(
        tt: &'a TranspositionTable,
        deadline: &'a Deadline<'a>,
        threads: usize,
        multi_pv: usize,
        handicap: Handicap,
    ) -> Self {
        Self {
            tt,
            deadline,
            threads,
            multi_pv,
            handicap,
            tables: None,
            winning_turn: OnceLock::new(),
            nodes: AtomicU64::new(0),
        }
    }
}

/// Searches with a thread for each of `histories`. The calling thread is the main one: it decides when to stop, and reports.
pub fn search<const W: usize>(
    task: &Task<W>,
    shared: &SharedState,
    helpers: &Helpers,
    histories: &mut [Option<Histories>],
    time: TimeManager,
    on_iteration: &mut dyn FnMut(&Report),
) -> Report {
    let (main_history, helper_histories) = histories.split_first_mut().expect("there is at least one thread");
    let job = |(thread_id, history)| {
        move || help(task, shared, Option::get_or_insert_with(history, Histories::new), thread_id)
    };
    helpers.run((1..).zip(helper_histories).map(job).collect(), || {
        let history = main_history.get_or_insert_with(Histories::new);
        let report = Worker::new(task, shared, history, 0, Some(time)).iterative_deepening(on_iteration);
        shared.deadline.end();
        report
    })
}

/// Searches as a helper. Its findings reach the main thread through the TT, except for a long turn that wins.
fn help<const W: usize>(task: &Task<W>, shared: &SharedState, history: &mut Histories, thread_id: u64) {
    let mut worker = Worker::new(task, shared, history, thread_id, None);
    let mut report = worker.iterative_deepening(&mut |_| {});

    let wins_at_once = task.root.turn.actor.is_some() && report.assessment.mate == Some(1);
    if wins_at_once && worker.uses_beams() && shared.multi_pv == 1 {
        shared.winning_turn.get_or_init(|| report.lines.swap_remove(0).steps);
        shared.deadline.end();
    }
}
