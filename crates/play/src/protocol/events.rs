//! Input and a background search or perft, as one stream of events. So commands are read while the engine thinks.

use super::input;
use hensoku_core::game::Game;
use hensoku_engine::perft;
use hensoku_engine::search::{Engine, Limits, Report, STACK_SIZE, Signals};
use std::collections::VecDeque;
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a search with a limit may go on after the input has ended, so that a piped script gets its answer.
const GRACE_PERIOD: Duration = Duration::from_secs(2);

/// The leaves below each step, by the step's text.
pub type PerftCounts = Vec<(String, u64)>;

pub enum Event {
    Line(String),
    Progress(Report),
    /// The search or the perft has ended. [`EventQueue::finish_search`] or [`EventQueue::finish_perft`] has its result.
    Finished,
    /// The input has ended, and nothing is left to do.
    Closed,
}

/// What the other threads send. Searches are numbered, since one that has been called off may still be heard from.
enum Message {
    Line { line: String, came_at: Instant },
    EndOfInput,
    Progress { search_id: u64, report: Report },
    Finished { search_id: u64 },
}

struct Search {
    id: u64,
    thread: JoinHandle<Option<Report>>,
    signals: Arc<Signals>,
    /// It will end, and be answered, without being told to.
    is_bounded: bool,
    started_at: Instant,
}

struct Perft {
    id: u64,
    thread: JoinHandle<Option<PerftCounts>>,
    stop: Arc<AtomicBool>,
}

pub struct EventQueue {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    /// Commands that wait for the search to end.
    deferred: VecDeque<String>,
    /// How many of them came before an order to stop.
    overruled_count: usize,
    /// The last event is one of those.
    is_overruled: bool,
    search: Option<Search>,
    perft: Option<Perft>,
    last_search_id: u64,
    last_line_came_at: Instant,
    input_ended_at: Option<Instant>,
}

impl EventQueue {
    /// Starts a thread that reads the input.
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let line_sender = sender.clone();
        thread::spawn(move || forward_lines(input, &line_sender));
        Self {
            sender,
            receiver,
            deferred: VecDeque::new(),
            overruled_count: 0,
            is_overruled: false,
            search: None,
            perft: None,
            last_search_id: 0,
            last_line_came_at: Instant::now(),
            input_ended_at: None,
        }
    }

    /// From now on, a signal that would end the program arrives as the command `quit`.
    pub fn quit_on_signals(&self) {
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once(|| {
                let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) else { return };
                let sender = self.sender.clone();
                thread::spawn(move || {
                    for _ in &mut signals {
                        let _ = sender.send(Message::Line { line: "quit".into(), came_at: Instant::now() });
                    }
                });
            });
        }
    }

    /// Waits for the next event. Deferred commands come first, unless a search with a limit is running.
    pub fn next(&mut self) -> Event {
        self.is_overruled = false;
        loop {
            if !self.is_busy() {
                if let Some(line) = self.deferred.pop_front() {
                    self.is_overruled = self.overruled_count > 0;
                    self.overruled_count = self.overruled_count.saturating_sub(1);
                    return Event::Line(line);
                }
                if self.input_ended_at.is_some() {
                    if self.search.is_none() {
                        return Event::Closed;
                    }
                    self.stop_search();
                }
            }

            match self.receiver.recv_timeout(self.grace_left().unwrap_or(Duration::MAX)) {
                Ok(Message::Line { line, came_at }) => {
                    self.last_line_came_at = came_at;
                    return Event::Line(line);
                }
                Ok(Message::EndOfInput) => self.input_ended_at = Some(Instant::now()),
                Ok(Message::Progress { search_id, report }) if self.is_current(search_id) => {
                    return Event::Progress(report);
                }
                Ok(Message::Finished { search_id }) if self.is_current(search_id) => return Event::Finished,
                Ok(Message::Progress { .. } | Message::Finished { .. }) => {}
                Err(RecvTimeoutError::Timeout) => self.stop_search(),
                Err(RecvTimeoutError::Disconnected) => return Event::Closed,
            }
        }
    }

    /// The line that `next` will give, if one comes in time. Nothing may be running.
    pub fn peek_line(&mut self, patience: Duration) -> Option<&str> {
        debug_assert!(self.search.is_none() && self.perft.is_none());
        while self.deferred.is_empty() && self.input_ended_at.is_none() {
            match self.receiver.recv_timeout(patience).ok()? {
                Message::Line { line, .. } => self.defer(line),
                Message::EndOfInput => self.input_ended_at = Some(Instant::now()),
                Message::Progress { .. } | Message::Finished { .. } => {}
            }
        }
        self.deferred.front().map(String::as_str)
    }

    pub fn last_line_came_at(&self) -> Instant {
        self.last_line_came_at
    }

    fn is_current(&self, id: u64) -> bool {
        self.search.as_ref().is_some_and(|search| search.id == id)
            || self.perft.as_ref().is_some_and(|perft| perft.id == id)
    }

    /// How much longer the search may run, if the input has ended and it has not been stopped.
    fn grace_left(&self) -> Option<Duration> {
        let search = self.search.as_ref().filter(|search| !search.signals.stop.load(Relaxed))?;
        let since = self.input_ended_at?.max(search.started_at);
        Some(GRACE_PERIOD.saturating_sub(since.elapsed()))
    }

    pub fn defer(&mut self, line: String) {
        self.deferred.push_back(line);
    }

    /// Notes an order to stop, which holds for all that the deferred commands will start.
    pub fn overrule_deferred(&mut self) {
        self.overruled_count = self.deferred.len();
    }

    /// Whether an order to stop has come since the command that is being carried out.
    pub fn is_overruled(&self) -> bool {
        self.is_overruled
    }

    /// Whether a new command has to wait its turn behind others.
    pub fn has_backlog(&self) -> bool {
        self.is_busy() && !self.deferred.is_empty()
    }

    /// Whether something is running that will end by itself.
    pub fn is_busy(&self) -> bool {
        let will_end = |search: &Search| search.is_bounded && !search.signals.pondering.load(Relaxed);
        self.is_counting() || self.search.as_ref().is_some_and(will_end)
    }

    pub fn start_search(
        &mut self,
        engine: Arc<Mutex<Engine>>,
        game: Game,
        limits: Limits,
        ponders: bool,
    ) -> std::io::Result<()> {
        self.start_job(limits.is_bounded(), ponders, move |signals, reporter| {
            let mut engine = engine.lock().expect("no search panics");
            Some(engine.think(&game, &limits, signals, &mut |report| reporter.send_progress(report)))
        })
    }

    /// Starts a search that ends by itself or when its flag is set, and gives its own answer.
    pub fn start_solver(&mut self, solve: impl FnOnce(&AtomicBool) + Send + 'static) -> std::io::Result<()> {
        self.start_job(true, false, move |signals, _| {
            solve(&signals.stop);
            None
        })
    }

    fn start_job(
        &mut self,
        is_bounded: bool,
        ponders: bool,
        job: impl FnOnce(&Signals, &Reporter) -> Option<Report> + Send + 'static,
    ) -> std::io::Result<()> {
        self.last_search_id += 1;
        let id = self.last_search_id;
        let signals = Arc::new(Signals { pondering: ponders.into(), ..Signals::default() });

        let reporter = Reporter { sender: self.sender.clone(), search_id: id };
        let search_signals = signals.clone();
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(move || job(&search_signals, &reporter))?;

        self.search = Some(Search { id, thread, signals, is_bounded, started_at: Instant::now() });
        Ok(())
    }

    /// Asks the search to end soon.
    pub fn stop_search(&self) {
        if let Some(search) = &self.search {
            search.signals.stop.store(true, Relaxed);
        }
    }

    /// Starts the clock of a search that ponders.
    pub fn end_pondering(&self) {
        if let Some(search) = &self.search {
            search.signals.pondering.store(false, Relaxed);
        }
    }

    /// Ends the search, if there is one, and returns its last report.
    pub fn finish_search(&mut self) -> Option<Report> {
        self.stop_search();
        let search = self.search.take()?;
        search.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl EventQueue {
    /// `depth` is at least 1.
    pub fn start_perft(&mut self, pool: rayon::ThreadPool, game: Game, depth: u32) -> std::io::Result<()> {
        self.last_search_id += 1;
        let id = self.last_search_id;
        let stop = Arc::new(AtomicBool::new(false));

        let reporter = Reporter { sender: self.sender.clone(), search_id: id };
        let perft_stop = stop.clone();
        let thread = thread::Builder::new().spawn(move || {
            let _announces_end = reporter;
            pool.install(|| perft::divide_until(&game, depth, &perft_stop))
        })?;

        self.perft = Some(Perft { id, thread, stop });
        Ok(())
    }

    pub fn is_counting(&self) -> bool {
        self.perft.is_some()
    }

    /// Calls off the perft, and returns whether there was one. Its threads share nothing, so they are not waited for.
    pub fn abandon_perft(&mut self) -> bool {
        let Some(perft) = self.perft.take() else { return false };
        perft.stop.store(true, Relaxed);
        true
    }

    /// Waits for the perft, if there is one.
    pub fn finish_perft(&mut self) -> Option<PerftCounts> {
        self.perft.take()?.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// A search's end of the channel. It announces the end however the thread ends, so that nobody waits for ever.
struct Reporter {
    sender: Sender<Message>,
    search_id: u64,
}

impl Reporter {
    fn send_progress(&self, report: &Report) {
        let _ = self.sender.send(Message::Progress { search_id: self.search_id, report: report.clone() });
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        let _ = self.sender.send(Message::Finished { search_id: self.search_id });
    }
}

fn forward_lines(input: impl Read, sender: &Sender<Message>) {
    for (line, came_at) in input::lines(input) {
        if sender.send(Message::Line { line, came_at }).is_err() {
            return;
        }
    }
    let _ = sender.send(Message::EndOfInput);
}
