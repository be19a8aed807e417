//! An engine's process. No wait on it is endless, and it never outlives the runner.

use super::Fault;
use crate::matches::Entrant;
use hensoku_core::lines::bounded_lines;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// For an answer that needs no thought.
const PATIENCE: Duration = Duration::from_secs(10);
/// For an engine to leave by itself, and between looks at whether the runner has to stop.
const MOMENT: Duration = Duration::from_millis(100);
const LINE_MEGABYTES: usize = 1;
/// In bytes, with 64 more for each line: what an engine may say to one command, and for each second that it takes.
const TALK: [f64; 2] = [4e6, 2e5];

pub struct Process<'a> {
    child: Child,
    guard: Option<Child>,
    input: Sender<String>,
    output: Receiver<io::Result<Vec<u8>>>,
    log: Option<File>,
    stop: &'a AtomicBool,
    /// When it was last sent something, and how much it has said since.
    asked_at: Instant,
    talk: usize,
}

impl<'a> Process<'a> {
    pub fn start(entrant: &Entrant, stop: &'a AtomicBool) -> Result<Self, Fault> {
        Self::spawn(entrant, stop).map_err(Fault::Unstartable)
    }

    fn spawn(entrant: &Entrant, stop: &'a AtomicBool) -> io::Result<Self> {
        let log = entrant.log.as_ref().map(|path| File::options().append(true).create(true).open(path)).transpose()?;
        let mut command = Command::new(&entrant.command[0]);
        command.args(&entrant.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(log.as_ref().map(File::try_clone).transpose()?.map_or(Stdio::null(), Stdio::from));
        command.current_dir(entrant.folder.as_deref().unwrap_or(".".as_ref()));
        let (guard, mut child) = (guard(&mut command)?, command.spawn()?);
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).ok_or(ErrorKind::BrokenPipe)?;
        let ((input, commands), (lines, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(16));
        let process = Self { child, guard, input, output, log, stop, asked_at: Instant::now(), talk: 0 };
        thread::Builder::new().spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        let mut output = bounded_lines(BufReader::new(stdout), LINE_MEGABYTES);
        thread::Builder::new().spawn(move || output.try_for_each(|line| lines.send(line)))?;
        Ok(process)
    }

    /// An engine that has gone away shows that when it is next waited for.
    pub fn send(&mut self, lines: impl Into<String>) {
        let text = lines.into() + "\n";
        self.write_log('>', &text);
        (self.asked_at, self.talk) = (Instant::now(), 0);
        let _ = self.input.send(text);
    }

    /// The next line, if it comes in time.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, Fault> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let bytes = match self.output.recv_timeout(left.min(MOMENT)) {
                _ if self.stop.load(Relaxed) => return Err(Fault::Interrupted),
                _ if left.is_zero() => return Err(Fault::Late),
                Ok(Ok(bytes)) => bytes,
                Ok(Err(cause)) if cause.kind() == ErrorKind::FileTooLarge => return Err(Fault::Flood),
                Err(RecvTimeoutError::Timeout) if !matches!(self.child.try_wait(), Ok(Some(_))) => continue,
                _ => return Err(Fault::Crash(self.wait_a_moment().unwrap_or("it closed its output".into()))),
            };
            self.talk += bytes.len() + 64;
            if self.talk as f64 > TALK[0] + TALK[1] * self.asked_at.elapsed().as_secs_f64() {
                return Err(Fault::Flood);
            }
            let line = String::from_utf8_lossy(&bytes).trim().to_string();
            self.write_log('<', &line);
            return Ok(line);
        }
    }

    /// The lines that come before the next one that begins with `last`.
    pub fn receive_until(&mut self, last: &str) -> Result<Vec<String>, Fault> {
        let (deadline, mut lines) = (Instant::now() + PATIENCE, Vec::new());
        loop {
            match self.receive(deadline) {
                Ok(line) if line.starts_with(last) => return Ok(lines),
                Ok(line) => lines.push(line),
                Err(Fault::Late) => return Err(Fault::Silent),
                Err(fault) => return Err(fault),
            }
        }
    }

    fn write_log(&mut self, direction: char, text: &str) {
        if let Some(log) = &mut self.log {
            let lines: String = text.lines().map(|line| format!("{} {direction} {line}\n", self.child.id())).collect();
            let _ = log.write_all(lines.as_bytes());
        }
    }

    /// How it has ended, if it does so soon.
    fn wait_a_moment(&mut self) -> Option<String> {
        let mut looks = (0..MOMENT.as_millis()).map(|waited| {
            thread::sleep(Duration::from_millis(waited.min(1) as u64));
            self.child.try_wait().ok().flatten()
        });
        looks.find_map(|status| status.as_ref().map(ToString::to_string))
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.send("quit");
        self.wait_a_moment();
        let _ = self.child.kill();
        let _ = self.child.wait();
        self.guard.iter_mut().for_each(|guard| drop(guard.wait()));
    }
}

/// A shell that shares a process group with the engine, and ends the whole group when its input closes. The system
/// closes that however the runner ends, and so does waiting for the shell.
#[cfg(unix)]
fn guard(engine: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "trap '' HUP INT TERM; read _; kill -9 0"]).process_group(0);
    let guard = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    engine.process_group(guard.id() as i32);
    Ok(Some(guard))
}

#[cfg(not(unix))]
fn guard(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
