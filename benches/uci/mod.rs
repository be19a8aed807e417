//! A program that is run over UCI.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

/// Any error ends a benchmark, and is only printed.
pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub const HENSOKU: &str = env!("CARGO_BIN_EXE_hensoku");

pub struct Engine {
    pub child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    /// The values of its `UCI_Variant` option.
    pub variants: Vec<String>,
}

impl Engine {
    pub fn start(program: &Path, variant_file: Option<&Path>) -> Fallible<Self> {
        let mut child = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| format!("cannot start {}: {error}", program.display()))?;
        let input = child.stdin.take().expect("it is piped");
        let output = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let mut engine = Self { child, input, output, variants: Vec::new() };

        if let Some(path) = variant_file {
            engine.send(&format!("setoption name VariantPath value {}", path.display()))?;
        }
        let options = engine.ask("uci", "uciok")?;
        let combo = options.iter().rfind(|line| line.contains("UCI_Variant")).ok_or("no UCI_Variant")?;
        engine.variants = combo.split(" var ").skip(1).map(String::from).collect();
        Ok(engine)
    }

    pub fn send(&mut self, commands: &str) -> std::io::Result<()> {
        writeln!(self.input, "{commands}")
    }

    /// The output up to and including the first line that starts with `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Fallible<Vec<String>> {
        self.send(commands)?;

        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            lines.push(self.output.next().ok_or("the engine has ended")??);
        }
        Ok(lines)
    }

    /// Returns the seconds that the engine takes to be ready for the variant.
    pub fn set_variant(&mut self, variant: &str) -> Fallible<f64> {
        let start = Instant::now();
        self.ask(&format!("setoption name UCI_Variant value {variant}\nisready"), "readyok")?;
        Ok(start.elapsed().as_secs_f64())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.send("quit");
        let _ = self.child.wait();
    }
}

/// The word that follows a keyword, on the last line that has one.
pub fn word_after<'a>(lines: &'a [String], keyword: &str) -> Option<&'a str> {
    lines.iter().rev().find_map(|line| line.split(' ').skip_while(|&word| word != keyword).nth(1))
}
