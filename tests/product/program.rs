//! Running the program.

use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use tempfile::TempDir;

pub const HENSOKU: &str = env!("CARGO_BIN_EXE_hensoku");

/// The exit status after bad input.
pub const BAD_INPUT: i32 = 2;

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(120);

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(HENSOKU);
    command.args(arguments).env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// The output of a command that must succeed.
pub fn output(arguments: &[&str]) -> String {
    let output = command(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The message of a command that must be refused.
pub fn refusal(arguments: &[&str]) -> String {
    let output = command(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(BAD_INPUT), "{arguments:?}");
    assert_eq!(String::from_utf8_lossy(&output.stdout), "", "{arguments:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// Writes a file, and returns its path.
pub fn save(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().into()
}

/// A folder with a copy of each stored file.
pub fn fixtures() -> TempDir {
    let folder = TempDir::new().unwrap();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap().flatten() {
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

/// A command as it is typed in a folder, after `hensoku`, by someone who has installed the program.
pub fn command_in(folder: &TempDir, line: &str) -> Command {
    let mut folders = vec![Path::new(HENSOKU).parent().unwrap().to_path_buf()];
    folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    let path = std::env::join_paths(folders).unwrap();

    let mut command = command(&[]);
    command.args(shell_words::split(line).unwrap()).current_dir(folder).env("PATH", path);
    command
}

/// All that such a command prints. It must succeed.
pub fn run_in(folder: &TempDir, line: &str) -> String {
    let run = command_in(folder, line).output().unwrap();
    let printed = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert!(run.status.success(), "{line}: {printed}");
    printed
}

/// The output of a command with `--json`.
pub fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&output(&[arguments, &["--json"]].concat())).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in {text:?}");
    }
}

/// A running program.
pub struct Session {
    pub child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Session {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child = command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = child.stdin.take();
        let output = BufReader::new(child.stdout.take().unwrap());

        // A thread reads the output, so that a wait for a line can time out.
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            for line in output.lines().map_while(Result::ok) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        });
        Self { child, input, lines }
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    /// All output up to and including the first line that starts with `last`.
    #[track_caller]
    pub fn read_to(&mut self, last: &str) -> String {
        let mut text = String::new();
        loop {
            let Ok(line) = self.lines.recv_timeout(TIMEOUT) else { panic!("no {last:?} after {text:?}") };
            text += &line;
            if line.starts_with(last) {
                return text;
            }
            text.push('\n');
        }
    }

    /// Sends some lines, and reads the reply as `read_to` does.
    #[track_caller]
    pub fn ask(&mut self, lines: impl AsRef<[u8]>, last: &str) -> String {
        self.send(lines);
        self.read_to(last)
    }

    /// The word after `keyword` on the first line that starts with it.
    #[track_caller]
    pub fn answer(&mut self, lines: &str, keyword: &str) -> String {
        let reply = self.ask(lines, keyword);
        let last_line = reply.lines().last().unwrap();
        last_line.split(' ').nth(1).unwrap().into()
    }

    /// Ends the input, and returns what the program prints before it exits with success.
    pub fn close(mut self) -> String {
        self.input = None;
        let rest: Vec<String> = std::iter::from_fn(|| self.lines.recv_timeout(TIMEOUT).ok()).collect();
        assert!(self.child.wait().unwrap().success());
        rest.join("\n")
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
