//! Long work, which sends lines to the page until it is done or stopped.
//!
//! On the static site a job has a worker of its own, with copies of the variant files and of the game that its field
//! `table` names. So it only reads: to keep what it has found, the page makes a request afterwards.

use super::balance::BalanceOrder;
use super::{Reply, Service, lock, to_json};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{DEFAULT_HASH, Engine, Signals};
use hensoku_play::browser::editor::Problem;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The fields are named as those of a [`Request`](super::Request).
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Job {
    Turn { table: String },
    Analysis { table: String, at: Option<usize> },
    Judge { table: String },
    Solve(Problem),
    Balance(BalanceOrder),
}

/// A job's link to the page.
pub struct Progress<'a> {
    /// `stop` is set when the page no longer listens.
    pub signals: &'a Signals,
    /// Takes a line of JSON.
    pub output: &'a (dyn Fn(String) + Sync),
}

impl Progress<'_> {
    /// Lines wait in memory until they are read, so a job sends no more than the page can show.
    pub fn send(&self, line: &impl Serialize) {
        (self.output)(to_json(line));
    }

    pub fn is_stopped(&self) -> bool {
        self.signals.stop.load(Relaxed)
    }
}

impl Service {
    /// Runs a job to its end, on a stack of `STACK_SIZE`. Its signals are those of [`Self::signals_for`].
    pub fn run(&self, job: Job, progress: &Progress) -> Reply<()> {
        let _running = Counted::among(&self.running_jobs);
        match job {
            Job::Turn { table } => self.play_turn(&table, progress),
            Job::Analysis { table, at } => self.analyse(&table, at, progress),
            Job::Judge { table } => self.review(&table, progress),
            Job::Balance(order) => self.balance(&order, progress),
            Job::Solve(problem) => {
                progress.send(&problem.solve(&self.catalogue(), &progress.signals.stop)?);
                Ok(())
            }
        }
    }

    /// A room has one search for a turn and one analysis, which any change to it stops. Other jobs stop only for the page.
    pub fn signals_for(&self, job: &Job) -> Reply<Arc<Signals>> {
        if let Job::Turn { table } = job {
            return self.in_room(table, |kept| Ok(kept.room.searcher.replace_turn_search()));
        }
        if let Job::Analysis { table, .. } = job {
            return self.in_room(table, |kept| Ok(kept.room.searcher.replace_analysis()));
        }
        Ok(Arc::default())
    }

    /// Lends an engine. It remembers nothing of its last search, but keeps the settings.
    pub(super) fn with_engine<T>(
        &self,
        evaluator: &AnyEvaluator,
        work: impl FnOnce(&mut Engine) -> Reply<T>,
    ) -> Reply<T> {
        let idle = lock(&self.idle_engines).pop();
        let mut engine = match idle {
            Some(engine) => engine,
            None => Engine::new(evaluator.clone(), DEFAULT_HASH)?,
        };
        engine.set_evaluator(evaluator);

        let result = work(&mut engine);

        engine.clear();
        lock(&self.idle_engines).push(engine);
        result
    }
}

/// Counts as one until it is dropped, by a panic too.
struct Counted<'a>(&'a AtomicUsize);

impl<'a> Counted<'a> {
    fn among(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Relaxed);
        Self(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
