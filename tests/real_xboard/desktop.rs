//! A virtual display with XBoard on it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const HENSOKU: &str = env!("CARGO_BIN_EXE_hensoku");
/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(45);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// For XBoard to finish drawing before a screenshot.
const REPAINT_TIME: Duration = Duration::from_millis(300);

/// XBoard reads the user's own settings whatever `HOME` says, so the clock is always given.
const FLAGS: &str = "-popupExitMessage false -soundProgram true -xponder -sgf xboard.pgn -spf xboard.fen -debug \
                     -nameOfDebugFile log -startupMessage {} -autoflag -mps 40 -tc 5 -inc -1";

pub fn seed() -> u64 {
    std::env::var("XBOARD_SEED").map_or(1, |seed| seed.parse().unwrap())
}

pub struct Desktop {
    folder: TempDir,
    display: String,
    x_server: Child,
    /// `hensoku xboard`
    launcher: Child,
}

impl Desktop {
    pub fn open(game: &str, skill: u32, flags: &[&str]) -> Self {
        let mut x_server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1200x1100x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let display_number = BufReader::new(x_server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{display_number}");

        let folder = tempfile::tempdir().unwrap();
        let options = format!("Game={game},Skill Level={skill},GameFile=first.pgn,Legality Reminder=0,Seed={}", seed());
        let launcher = Command::new(HENSOKU)
            .args(["xboard", "--variant", game, "--", "-firstOptions", &options])
            .args(FLAGS.split_whitespace())
            .args(flags)
            .current_dir(&folder)
            .stderr(Stdio::null())
            .env("DISPLAY", &display)
            .env("HOME", folder.path())
            .env("XDG_DATA_HOME", folder.path())
            .spawn()
            .unwrap();
        Self { folder, display, x_server, launcher }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Empty if the file is not there yet.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// All that XBoard and the engines have said to each other.
    pub fn log(&self) -> String {
        self.read("log")
    }

    /// Runs a program on this display, and returns its output.
    pub fn run(&self, program: &str, arguments: &str) -> String {
        let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("the program is installed").stdout).unwrap()
    }

    /// Does nothing unless `XBOARD_PICTURES` is set.
    pub fn take_screenshot(&self, name: &str) {
        if let Ok(folder) = std::env::var("XBOARD_PICTURES") {
            std::thread::sleep(REPAINT_TIME);
            self.run("import", &format!("-window root -trim {folder}/{name}.png"));
        }
    }

    /// Fails with the log unless something comes true.
    #[track_caller]
    pub fn wait_until(&self, is_true: impl FnMut() -> bool) {
        assert!(comes_true_within(TIMEOUT, is_true), "{}", self.log());
    }

    /// Waits for a file of an engine's, and for XBoard's last position.
    pub fn wait_for_file(&self, name: &str) {
        self.wait_until(|| !self.read(name).is_empty() && !self.read("xboard.fen").is_empty());
    }

    pub fn wait_for_exit(&mut self) {
        assert!(comes_true_within(TIMEOUT, || self.launcher.try_wait().unwrap().is_some()), "{}", self.log());
    }
}

impl Drop for Desktop {
    /// XBoard ends with its display, and the engines with XBoard.
    fn drop(&mut self) {
        let _ = self.x_server.kill();
        let _ = self.x_server.wait();
        let _ = self.launcher.wait();
    }
}

pub fn comes_true_within(timeout: Duration, mut is_true: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_true() {
        if start.elapsed() > timeout {
            return false;
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    true
}
