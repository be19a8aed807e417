//! A virtual display with XBoard on it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const HENSOKU: &str = env!("CARGO_BIN_EXE_hensoku");
/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(45);
/// XBoard reads the user's own settings whatever `HOME` says, so the clock is always given.
const FLAGS: &str = "-popupExitMessage false -soundProgram true -xponder -sgf xboard.pgn -spf xboard.fen -debug \
                     -nameOfDebugFile log -startupMessage {} -autoflag -mps 40 -tc 5 -inc -1";

pub fn seed() -> u64 {
    std::env::var("XBOARD_SEED").map_or(1, |seed| seed.parse().unwrap())
}

pub struct Desk {
    folder: TempDir,
    display: String,
    server: Child,
    launcher: Child,
}

impl Desk {
    pub fn open(game: &str, skill: u32, flags: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1200x1100x24"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = server.spawn().expect("Xvfb is installed");
        let display = format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let folder = tempfile::tempdir().unwrap();
        let mut launcher = Command::new(HENSOKU);
        let options = format!("Game={game},Skill Level={skill},GameFile=first.pgn,Legality Reminder=0,Seed={}", seed());
        launcher.args(["xboard", "--variant", game, "--", "-firstOptions", &options]);
        launcher.args(FLAGS.split_whitespace()).args(flags).current_dir(&folder).stderr(Stdio::null());
        let launcher = launcher.env("DISPLAY", &display).env("HOME", folder.path()).spawn().unwrap();
        Self { folder, display, server, launcher }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// All that XBoard and the engines have said to each other.
    pub fn log(&self) -> String {
        self.read("log")
    }

    pub fn run(&self, program: &str, arguments: &str) -> String {
        let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("the program is installed").stdout).unwrap()
    }

    pub fn photograph(&self, name: &str) {
        if let Ok(folder) = std::env::var("XBOARD_PICTURES") {
            std::thread::sleep(Duration::from_millis(300));
            self.run("import", &format!("-window root -trim {folder}/{name}.png"));
        }
    }

    pub fn wait_for_file(&self, name: &str) {
        assert!(
            wait(PATIENCE, || !self.read(name).is_empty() && !self.read("xboard.fen").is_empty()),
            "{}",
            self.log()
        );
    }

    pub fn wait_for_exit(&mut self) {
        assert!(wait(PATIENCE, || self.launcher.try_wait().unwrap().is_some()), "{}", self.log());
    }

    /// XBoard ends with its display, and the engines with XBoard.
    pub fn close(&mut self) {
        let _ = self.server.kill();
        let _ = [self.server.wait(), self.launcher.wait()];
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.close();
    }
}

/// Returns whether something came true in time.
pub fn wait(patience: Duration, mut is_true: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_true() {
        if start.elapsed() > patience {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}
