//! Input and a background search, as one stream of events. So commands are read while the engine thinks.

use super::Refusal;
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
const GRACE: Duration = Duration::from_secs(2);

/// In bytes. The longest game fits in it.
const LONGEST_LINE: usize = 4 << 20;

pub enum Event {
    Line(String),
    Progress(Report),
    /// The search has ended, and `Link::finish` has its last word.
    Finished,
    /// The input has ended, and nothing is left to do.
    Closed,
}

enum Message {
    Line(String),
    EndOfInput,
    /// From the search with this number: a report, or `None` at its end.
    Search(u64, Option<Report>),
}

struct Search {
    thread: JoinHandle<Report>,
    signals: Arc<Signals>,
    /// It will end, and be answered, without being told to.
    is_bounded: bool,
    began: Instant,
}

pub struct Link {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    /// Commands that wait for the search to end.
    deferred: VecDeque<String>,
    search: Option<Search>,
    searches_begun: u64,
    closed_at: Option<Instant>,
}

impl Link {
    pub fn open(input: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let (mut input, commands) = (BufReader::new(input), sender.clone());
        thread::spawn(move || {
            let lines = std::iter::from_fn(|| read_line(&mut input)).filter(|line| !line.is_empty());
            lines.map(Message::Line).chain([Message::EndOfInput]).try_for_each(|message| commands.send(message).ok())
        });
        Self { sender, receiver, deferred: VecDeque::new(), search: None, searches_begun: 0, closed_at: None }
    }

    /// Waits for the next event. Deferred commands come first, unless a search with a limit is running.
    pub fn next(&mut self) -> Event {
        loop {
            if !self.is_busy() {
                match (self.deferred.pop_front(), self.closed_at, &self.search) {
                    (Some(line), ..) => return Event::Line(line),
                    (None, Some(_), None) => return Event::Closed,
                    (None, Some(_), Some(_)) => self.stop(),
                    (None, None, _) => {}
                }
            }
            let patience =
                self.closed_at.zip(self.search.as_ref()).filter(|(_, search)| !search.signals.stop.load(Relaxed));
            let patience =
                patience.map(|(closed_at, search)| GRACE.saturating_sub(closed_at.max(search.began).elapsed()));
            match self.receiver.recv_timeout(patience.unwrap_or(Duration::MAX)) {
                Ok(Message::Line(line)) => return Event::Line(line),
                Ok(Message::EndOfInput) => self.closed_at = Some(Instant::now()),
                Ok(Message::Search(number, _)) if number != self.searches_begun || self.search.is_none() => {}
                Ok(Message::Search(_, report)) => return report.map_or(Event::Finished, Event::Progress),
                Err(RecvTimeoutError::Timeout) => self.stop(),
                Err(RecvTimeoutError::Disconnected) => return Event::Closed,
            }
        }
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

    pub fn start(
        &mut self,
        engine: &Arc<Mutex<Engine>>,
        game: Game,
        limits: Limits,
        ponders: bool,
    ) -> std::io::Result<()> {
        self.searches_begun += 1;
        let signals = Arc::new(Signals { pondering: ponders.into(), ..Signals::default() });
        let (engine, sender, number, steering) =
            (engine.clone(), self.sender.clone(), self.searches_begun, signals.clone());
        let is_bounded = limits.is_bounded();
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
            let ending = Ending(sender, number);
            let mut report = |report: &Report| drop(ending.0.send(Message::Search(number, Some(report.clone()))));
            engine.lock().expect("no search panics").think(&game, &limits, &steering, &mut report)
        })?;
        self.search = Some(Search { thread, signals, is_bounded, began: Instant::now() });
        Ok(())
    }

    /// Asks the search to end soon.
    pub fn stop(&self) {
        self.search.iter().for_each(|search| search.signals.stop.store(true, Relaxed));
    }

    /// Starts the clock of a search that ponders.
    pub fn end_pondering(&self) {
        self.search.iter().for_each(|search| search.signals.pondering.store(false, Relaxed));
    }

    /// Ends the search, if there is one, and returns its last word.
    pub fn finish(&mut self) -> Option<Report> {
        self.stop();
        self.search.take().map(|search| search.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

/// Of a line that is too long, it keeps just enough for `ensure_whole` to see that.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    let (line, is_cut) = (encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0, bytes.len() > LONGEST_LINE + 1);
    if is_cut && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(if is_cut { &line } else { line.trim() }.into())
}

pub fn ensure_whole(line: &str) -> Result<(), Refusal> {
    if line.len() > LONGEST_LINE { Err(format!("a line has at most {} MB", LONGEST_LINE >> 20).into()) } else { Ok(()) }
}

/// Announces the end of a search however its thread ends, so that nobody waits for ever.
struct Ending(Sender<Message>, u64);

impl Drop for Ending {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Search(self.1, None));
    }
}
