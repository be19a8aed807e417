//! Input and a background search, as one stream of events. So commands are read while the engine thinks.

use hensoku_core::game::Game;
use hensoku_engine::search::{Engine, Limits, Report, STACK_SIZE, Signals};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a search with a limit may go on after the input has ended, so that a piped script gets its answer.
const GRACE_PERIOD: Duration = Duration::from_secs(2);

/// The longest game fits in a line of this length.
const MAX_LINE_MEGABYTES: usize = 4;
const MAX_LINE_BYTES: usize = MAX_LINE_MEGABYTES << 20;

#[derive(Debug, thiserror::Error)]
#[error("a line has at most {MAX_LINE_MEGABYTES} MB")]
pub struct LineTooLong;

pub enum Event {
    Line(String),
    Progress(Report),
    /// The search has ended, and [`EventQueue::finish_search`] has its last report.
    Finished,
    /// The input has ended, and nothing is left to do.
    Closed,
}

/// What the other threads send. Searches are numbered, since one that has been called off may still be heard from.
enum Message {
    Line(String),
    EndOfInput,
    Progress { search_id: u64, report: Report },
    Finished { search_id: u64 },
}

struct Search {
    id: u64,
    thread: JoinHandle<Report>,
    signals: Arc<Signals>,
    /// It will end, and be answered, without being told to.
    is_bounded: bool,
    started_at: Instant,
}

pub struct EventQueue {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    /// Commands that wait for the search to end.
    deferred: VecDeque<String>,
    search: Option<Search>,
    last_search_id: u64,
    input_ended_at: Option<Instant>,
}

impl EventQueue {
    /// Starts a thread that reads the input.
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let line_sender = sender.clone();
        thread::spawn(move || forward_lines(BufReader::new(input), &line_sender));
        Self { sender, receiver, deferred: VecDeque::new(), search: None, last_search_id: 0, input_ended_at: None }
    }

    /// Waits for the next event. Deferred commands come first, unless a search with a limit is running.
    pub fn next(&mut self) -> Event {
        loop {
            if !self.is_busy() {
                if let Some(line) = self.deferred.pop_front() {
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
                Ok(Message::Line(line)) => return Event::Line(line),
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

    fn is_current(&self, search_id: u64) -> bool {
        self.search.as_ref().is_some_and(|search| search.id == search_id)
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

    /// Whether a new command has to wait its turn behind others.
    pub fn has_backlog(&self) -> bool {
        self.is_busy() && !self.deferred.is_empty()
    }

    /// Whether a search is running that will end by itself.
    pub fn is_busy(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.is_bounded && !search.signals.pondering.load(Relaxed))
    }

    pub fn start_search(
        &mut self,
        engine: Arc<Mutex<Engine>>,
        game: Game,
        limits: Limits,
        ponders: bool,
    ) -> std::io::Result<()> {
        self.last_search_id += 1;
        let id = self.last_search_id;
        let is_bounded = limits.is_bounded();
        let signals = Arc::new(Signals { pondering: ponders.into(), ..Signals::default() });

        let reporter = Reporter { sender: self.sender.clone(), search_id: id };
        let search_signals = signals.clone();
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
            let mut engine = engine.lock().expect("no search panics");
            engine.think(&game, &limits, &search_signals, &mut |report| reporter.send_progress(report))
        })?;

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
        Some(search.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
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

fn forward_lines(mut input: impl BufRead, sender: &Sender<Message>) {
    while let Some(line) = read_line(&mut input) {
        if !line.is_empty() && sender.send(Message::Line(line)).is_err() {
            return;
        }
    }
    let _ = sender.send(Message::EndOfInput);
}

/// Of a line that is too long, this keeps just enough for [`ensure_whole`] to see that.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let max_with_newline = MAX_LINE_BYTES + 1;
    let mut bytes = Vec::new();
    input.take(max_with_newline as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
    if bytes.is_empty() {
        return None;
    }

    let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    if bytes.len() <= max_with_newline {
        return Some(line.trim().into());
    }
    if !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(line.into())
}

/// An error if a line was cut short when it was read.
pub fn ensure_whole(line: &str) -> Result<(), LineTooLong> {
    if line.len() > MAX_LINE_BYTES { Err(LineTooLong) } else { Ok(()) }
}
