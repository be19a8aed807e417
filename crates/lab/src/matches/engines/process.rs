//! An engine's process. No wait on it is endless, and it never outlives the runner.

use super::process_group::ProcessGroup;
use crate::matches::EngineConfig;
use crate::referee::SeatError;
use hensoku_core::lines::bounded_lines;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// For an answer that needs no thought.
const REPLY_TIMEOUT: Duration = Duration::from_secs(10);
/// Between looks at whether the runner has to stop.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// For an engine to leave by itself.
const EXIT_MILLISECONDS: u32 = 100;
const MAX_LINE_MEGABYTES: usize = 1;
/// An engine that is further ahead of the runner has to wait.
const BUFFERED_LINES: usize = 16;

/// An engine floods if it says more to one command than this, and the next for each second that it takes.
const FLOOD_BYTES: f64 = 4e6;
const FLOOD_BYTES_PER_SECOND: f64 = 2e5;
/// Each line counts for so many bytes more.
const BYTES_PER_LINE: usize = 64;

pub struct Process<'a> {
    child: Child,
    _group: ProcessGroup,
    input: Sender<String>,
    output: Receiver<io::Result<Vec<u8>>>,
    log: Option<File>,
    stop: &'a AtomicBool,
    /// When the engine was last sent something, and how much it has said since.
    sent_at: Instant,
    bytes_received: usize,
}

impl<'a> Process<'a> {
    pub fn start(config: &EngineConfig, stop: &'a AtomicBool) -> Result<Self, SeatError> {
        Self::spawn(config, stop).map_err(SeatError::CannotStart)
    }

    fn spawn(config: &EngineConfig, stop: &'a AtomicBool) -> io::Result<Self> {
        let log = config.log.as_ref().map(|path| File::options().append(true).create(true).open(path)).transpose()?;
        let stderr = match &log {
            Some(log) => Stdio::from(log.try_clone()?),
            None => Stdio::null(),
        };
        // Systems differ on whether a relative path starts from the new working directory, so it is resolved first.
        let mut command = Command::new(config.program().unwrap_or_else(|| config.command[0].clone().into()));
        command.args(&config.command[1..]);
        command.current_dir(config.folder.as_deref().unwrap_or(Path::new(".")));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);

        let (_group, mut child) = ProcessGroup::spawn(&mut command)?;
        let stdin = child.stdin.take().ok_or(ErrorKind::BrokenPipe)?;
        let stdout = child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;

        // The process is owned before the threads start, so that it is ended if they cannot.
        let (input, commands) = mpsc::channel();
        let (lines, output) = mpsc::sync_channel(BUFFERED_LINES);
        let process = Self { child, _group, input, output, log, stop, sent_at: Instant::now(), bytes_received: 0 };
        thread::Builder::new().spawn(move || write_commands(commands, stdin))?;
        thread::Builder::new().spawn(move || read_lines(stdout, lines))?;
        Ok(process)
    }

    /// An engine that has gone away shows that when it is next waited for.
    pub fn send(&mut self, lines: impl Into<String>) {
        let text = lines.into() + "\n";
        self.write_log('>', &text);
        self.sent_at = Instant::now();
        self.bytes_received = 0;
        let _ = self.input.send(text);
    }

    /// The next line, if it comes in time.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, SeatError> {
        let bytes = self.receive_bytes(deadline)?;
        self.bytes_received += bytes.len() + BYTES_PER_LINE;
        let allowed = FLOOD_BYTES + FLOOD_BYTES_PER_SECOND * self.sent_at.elapsed().as_secs_f64();
        if self.bytes_received as f64 > allowed {
            return Err(SeatError::Flood);
        }

        let line = String::from_utf8_lossy(&bytes).trim().to_string();
        self.write_log('<', &line);
        Ok(line)
    }

    fn receive_bytes(&mut self, deadline: Instant) -> Result<Vec<u8>, SeatError> {
        loop {
            let time_left = deadline.saturating_duration_since(Instant::now());
            let received = self.output.recv_timeout(time_left.min(POLL_INTERVAL));
            if self.stop.load(Relaxed) {
                return Err(SeatError::Interrupted);
            }
            if time_left.is_zero() {
                return Err(SeatError::OutOfTime);
            }
            match received {
                Ok(Ok(bytes)) => return Ok(bytes),
                Ok(Err(error)) if error.kind() == ErrorKind::FileTooLarge => return Err(SeatError::Flood),
                // A child of the engine can hold its output open after it has gone.
                Err(RecvTimeoutError::Timeout) if self.exit_status().is_none() => {}
                _ => return Err(self.wait_for_exit().map_or(SeatError::Disconnected, SeatError::Exited)),
            }
        }
    }

    /// The lines that come before the next one that begins with `last`.
    pub fn receive_until(&mut self, last: &str) -> Result<Vec<String>, SeatError> {
        let deadline = Instant::now() + REPLY_TIMEOUT;
        let mut lines = Vec::new();
        loop {
            match self.receive(deadline) {
                Ok(line) if line.starts_with(last) => return Ok(lines),
                Ok(line) => lines.push(line),
                Err(SeatError::OutOfTime) => return Err(SeatError::Unresponsive),
                Err(error) => return Err(error),
            }
        }
    }

    /// The lines that come within some time.
    pub fn receive_for(&mut self, time: Duration) -> Result<Vec<String>, SeatError> {
        let deadline = Instant::now() + time;
        let mut lines = Vec::new();
        loop {
            match self.receive(deadline) {
                Ok(line) => lines.push(line),
                Err(SeatError::OutOfTime) => return Ok(lines),
                Err(error) => return Err(error),
            }
        }
    }

    fn write_log(&mut self, direction: char, text: &str) {
        if let Some(log) = &mut self.log {
            let lines: String = text.lines().map(|line| format!("{} {direction} {line}\n", self.child.id())).collect();
            let _ = log.write_all(lines.as_bytes());
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// How the engine has ended, if it does so soon.
    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        for _ in 0..EXIT_MILLISECONDS {
            if let Some(status) = self.exit_status() {
                return Some(status);
            }
            thread::sleep(Duration::from_millis(1));
        }
        None
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.send("quit");
        self.wait_for_exit();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn write_commands(commands: Receiver<String>, mut stdin: ChildStdin) {
    for text in commands {
        if stdin.write_all(text.as_bytes()).is_err() {
            return;
        }
    }
}

fn read_lines(stdout: ChildStdout, lines: SyncSender<io::Result<Vec<u8>>>) {
    for line in bounded_lines(BufReader::new(stdout), MAX_LINE_MEGABYTES) {
        if lines.send(line).is_err() {
            return;
        }
    }
}
