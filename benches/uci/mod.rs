//! A program that is run over UCI.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub const HENSOKU: &str = env!("CARGO_BIN_EXE_hensoku");

pub struct Engine {
    pub child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    pub games: Vec<String>,
}

impl Engine {
    pub fn start(program: &Path, variants: Option<&Path>) -> Fallible<Self> {
        let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = child.map_err(|error| format!("cannot start {}: {error}", program.display()))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
        let mut engine = Self { child, input, output: BufReader::new(output).lines(), games: Vec::new() };
        let setting = variants.map(|path| format!("setoption name VariantPath value {}\n", path.display()));
        let options = engine.ask(&format!("{}uci", setting.unwrap_or_default()), "uciok")?;
        let combo = options.iter().rfind(|line| line.contains("UCI_Variant")).ok_or("no UCI_Variant")?;
        engine.games = combo.split(" var ").skip(1).map(String::from).collect();
        Ok(engine)
    }

    pub fn send(&mut self, commands: &str) -> std::io::Result<()> {
        writeln!(self.input, "{commands}")
    }

    /// The output up to the first line that starts with `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Fallible<Vec<String>> {
        self.send(commands)?;
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            lines.push(self.output.next().ok_or("the engine has ended")??);
        }
        Ok(lines)
    }

    /// The seconds that it takes to be ready for another game.
    pub fn choose(&mut self, game: &str) -> Fallible<f64> {
        let start = Instant::now();
        self.ask(&format!("setoption name UCI_Variant value {game}\nisready"), "readyok")?;
        Ok(start.elapsed().as_secs_f64())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.send("quit");
        let _ = self.child.wait();
    }
}
