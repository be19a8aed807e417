//! How every search and solver stops in time: each thread pays a `Meter` for each step that it tries, and the meter
//! reads the `Deadline` that all threads share.

use hensoku_core::ruleset::{Hooks, Ruleset};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The standard library's, except in WebAssembly, where that has no clock.
pub use web_time::Instant;

/// The most steps between two readings.
const MAX_BATCH: u32 = 128;
/// The same where one step can cost thousands of times as much as the last.
const MAX_BATCH_WITH_LOOKAHEAD: u32 = 16;
/// The hooks of the rules that may play other steps to make or to judge one.
const LOOKAHEAD: Hooks = Hooks::VETO
    .union(Hooks::POSTPONE)
    .union(Hooks::INTERCEPT)
    .union(Hooks::OWN_STEPS)
    .union(Hooks::PREFER)
    .union(Hooks::SETTLE)
    .union(Hooks::HAND_OVER);
/// A batch that takes longer than this is followed by a single step.
const MAX_BATCH_TIME: Duration = Duration::from_micros(500);

/// What time is measured by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeSource {
    #[default]
    Wall,
    /// A microsecond passes with each step that is paid for, so the machine and its load make no difference.
    Work,
}

/// When a piece of work has to end.
pub struct Deadline<'a> {
    source: TimeSource,
    start: Instant,
    limit: Option<Duration>,
    stop: &'a AtomicBool,
    pondering: Option<&'a AtomicBool>,
    /// The microseconds that went by in pondering, which do not count towards the limit.
    pondered: AtomicU64,
    /// The steps that all threads have paid for.
    work: AtomicU64,
    is_over: AtomicBool,
}

impl<'a> Deadline<'a> {
    /// Starts the clock. The work ends after `limit`, or when `stop` is set.
    pub fn start(source: TimeSource, limit: Option<Duration>, stop: &'a AtomicBool) -> Self {
        Self {
            source,
            start: Instant::now(),
            limit,
            stop,
            pondering: None,
            pondered: AtomicU64::new(0),
            work: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
        }
    }

    /// The limit does not run while `pondering` is set.
    pub(crate) fn paused_by(self, pondering: &'a AtomicBool) -> Self {
        Self { pondering: Some(pondering), ..self }
    }

    pub fn elapsed(&self) -> Duration {
        match self.source {
            TimeSource::Wall => self.start.elapsed(),
            TimeSource::Work => Duration::from_micros(self.work.load(Relaxed)),
        }
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.pondering.is_some_and(|pondering| pondering.load(Relaxed))
    }

    /// Ends the work of all threads.
    pub(crate) fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    /// Whether some thread has found that the work has to end.
    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    /// Reads the clock, for work that is not paid for by the step.
    pub(crate) fn has_passed(&self) -> bool {
        self.read(0);
        self.is_over()
    }

    /// A meter for one thread that plays by these rules.
    pub(crate) fn meter<const W: usize>(&self, rules: &Ruleset<W>) -> Meter<'_> {
        let max_batch = if rules.has_hook(LOOKAHEAD) { MAX_BATCH_WITH_LOOKAHEAD } else { MAX_BATCH };
        Meter {
            deadline: self,
            max_batch,
            batch: max_batch,
            credit: max_batch,
            last_reading: self.elapsed(),
            own_limit: None,
            is_spent: false,
        }
    }

    /// The same for a first part of the work, which has to end at this `share` of the time to leave some for the rest.
    pub(crate) fn early_meter<const W: usize>(&self, rules: &Ruleset<W>, share: f64) -> Meter<'_> {
        let mut meter = Meter { own_limit: self.limit.map(|limit| limit.mul_f64(share)), ..self.meter(rules) };
        meter.is_spent = meter.has_run_out();
        meter
    }

    /// Whether `limit` has been reached at a reading of the clock. Pondering does not count.
    fn has_reached(&self, limit: Option<Duration>, elapsed: Duration) -> bool {
        let counted = elapsed.saturating_sub(Duration::from_micros(self.pondered.load(Relaxed)));
        !self.is_pondering() && limit.is_some_and(|limit| counted >= limit)
    }

    /// Takes a batch of steps, ends the work if that is due, and returns the time.
    fn read(&self, steps: u32) -> Duration {
        if self.source == TimeSource::Work {
            self.work.fetch_add(steps.into(), Relaxed);
        }
        let elapsed = self.elapsed();
        if self.is_pondering() {
            self.pondered.fetch_max(elapsed.as_micros() as u64, Relaxed);
            // With all cores busy, the thread that brings `stop` or `ponderhit` would wait for the scheduler's next tick.
            std::thread::yield_now();
        } else if self.has_reached(self.limit, elapsed) {
            self.end();
        }
        if self.stop.load(Relaxed) {
            self.end();
        }
        elapsed
    }
}

/// One thread's account. It reads the clock after each batch of steps, and the dearer they are, the smaller the batch.
pub(crate) struct Meter<'a> {
    deadline: &'a Deadline<'a>,
    max_batch: u32,
    batch: u32,
    /// The steps that are left of the batch.
    credit: u32,
    last_reading: Duration,
    /// An end before the deadline's, for this meter alone.
    own_limit: Option<Duration>,
    is_spent: bool,
}

impl Meter<'_> {
    /// Pays for a step, legal or not, or for other work of that size.
    #[inline(always)]
    pub fn pay(&mut self) {
        self.credit -= 1;
        if self.credit == 0 {
            self.settle();
        }
    }

    /// Whether the work has to end.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Ends this thread's work.
    pub fn spend(&mut self) {
        self.is_spent = true;
    }

    #[cold]
    fn settle(&mut self) {
        let now = self.deadline.read(self.batch);
        let is_slow = now.saturating_sub(self.last_reading) > MAX_BATCH_TIME;
        self.batch = if is_slow { 1 } else { (2 * self.batch).min(self.max_batch) };
        self.credit = self.batch;
        self.last_reading = now;
        self.is_spent |= self.has_run_out();
    }

    fn has_run_out(&self) -> bool {
        self.deadline.is_over() || self.deadline.has_reached(self.own_limit, self.last_reading)
    }
}
