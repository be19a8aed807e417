//! Searches of many positions side by side, each on one thread.

use hensoku_core::Random;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{Engine, FULL_SKILL, Limits, OutOfMemory, Report, Signals, ensure_room};
use once_cell::sync::OnceCell;
use rand::SeedableRng;
use rayon::ThreadPool;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

/// Threads with an engine each, which all the variants of a file share.
pub struct EnginePool {
    threads: ThreadPool,
    limits: Limits,
    multi_pv: usize,
    megabytes_each: usize,
    /// Made for the first reviewer, since an engine needs an evaluator, and only the file says for which variant.
    engines: OnceCell<Vec<Mutex<Engine>>>,
}

impl EnginePool {
    /// The threads divide the hash between them. A size that does not fit is refused here, before any file is opened.
    pub fn new(threads: ThreadPool, limits: Limits, multi_pv: usize, megabytes: usize) -> Result<Self, OutOfMemory> {
        let count = threads.current_num_threads();
        let megabytes_each = (megabytes / count).max(1);
        ensure_room(count * megabytes_each)?;
        Ok(Self { threads, limits, multi_pv, megabytes_each, engines: OnceCell::new() })
    }

    pub fn threads(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// Runs work on the pool's threads, which is where its reviewers have to search.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.threads.install(work)
    }

    /// A reviewer for games of the evaluator's variant.
    pub fn reviewer(&self, evaluator: AnyEvaluator) -> Result<Reviewer<'_>, OutOfMemory> {
        let new_engines = || (0..self.threads()).map(|_| self.new_engine(&evaluator)).collect();
        let engines = self.engines.get_or_try_init(new_engines)?;
        Ok(Reviewer { engines: Engines::OfThreads(engines), limits: &self.limits, evaluator })
    }

    fn new_engine(&self, evaluator: &AnyEvaluator) -> Result<Mutex<Engine>, OutOfMemory> {
        let mut engine = Engine::new(evaluator.clone(), self.megabytes_each)?;
        engine.lines = self.multi_pv;
        Ok(Mutex::new(engine))
    }
}

/// Searches positions of one variant, with the engine of the calling thread.
pub struct Reviewer<'a> {
    engines: Engines<'a>,
    limits: &'a Limits,
    evaluator: AnyEvaluator,
}

enum Engines<'a> {
    OfThreads(&'a [Mutex<Engine>]),
    Lent(Mutex<&'a mut Engine>),
}

/// The last whole iteration of a search, or its final report if that has a mate or no iteration ended.
pub(super) struct Iteration {
    pub report: Report,
    /// How many iterations ended.
    pub number: usize,
}

impl<'a> Reviewer<'a> {
    /// One that needs no pool, for games of the engine's present variant.
    pub fn with_engine(engine: &'a mut Engine, limits: &'a Limits) -> Self {
        engine.lines = 1;
        engine.skill = FULL_SKILL;
        Self { evaluator: engine.evaluator().clone(), engines: Engines::Lent(Mutex::new(engine)), limits }
    }

    pub(super) fn think(&self, game: &Game) -> Report {
        self.search(game, self.limits, &Signals::default(), &mut |_| {})
    }

    /// Searches all turns or those with a given first step, up to the limits or to iteration `max_iterations`.
    pub(super) fn iterate(&self, game: &Game, first_step: Option<Step>, max_iterations: Option<usize>) -> Iteration {
        let limits = Limits { search_moves: Vec::from_iter(first_step), ..self.limits.clone() };
        let max_iterations = max_iterations.unwrap_or(usize::MAX);
        let signals = Signals::default();

        let mut last_whole = None;
        let mut number = 0;
        let final_report = self.search(game, &limits, &signals, &mut |report| {
            if number < max_iterations {
                last_whole = Some(report.clone());
                number += 1;
            }
            signals.stop.store(number == max_iterations, Relaxed);
        });

        let report = match last_whole {
            Some(report) if final_report.assessment.mate.is_none() => report,
            _ => final_report,
        };
        Iteration { report, number }
    }

    /// Each search starts afresh, so that its result does not depend on which thread has it.
    fn search(&self, game: &Game, limits: &Limits, signals: &Signals, on_iteration: &mut dyn FnMut(&Report)) -> Report {
        let mut think = |engine: &mut Engine| {
            engine.set_evaluator(&self.evaluator);
            engine.clear();
            engine.random = Random::seed_from_u64(game.key());
            engine.think(game, limits, signals, on_iteration)
        };
        match &self.engines {
            Engines::OfThreads(engines) => {
                let thread = rayon::current_thread_index().unwrap_or(0);
                think(&mut engines[thread].lock().expect("no search panics"))
            }
            Engines::Lent(engine) => think(&mut engine.lock().expect("no search panics")),
        }
    }
}
