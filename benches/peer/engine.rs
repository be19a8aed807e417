//! A program that is measured over UCI.

use crate::Fallible;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

pub struct Engine {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    pub games: Vec<String>,
}

/// The result of a perft.
#[derive(Clone, Copy)]
pub struct Count {
    pub leaves: f64,
    pub seconds: f64,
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

    /// The output up to the first line that starts with `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Fallible<Vec<String>> {
        writeln!(self.input, "{commands}")?;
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

    /// `position` is what follows that word in UCI.
    pub fn set_up(&mut self, position: &str, threads: usize) -> Fallible<()> {
        let commands = format!("setoption name Threads value {threads}\nucinewgame\nposition {position}\nisready");
        self.ask(&commands, "readyok").map(drop)
    }

    pub fn perft(&mut self, position: &str, threads: usize, depth: u32) -> Fallible<Count> {
        self.set_up(position, threads)?;
        let start = Instant::now();
        let leaves = number_after(&self.ask(&format!("go perft {depth}"), "Nodes searched")?, "searched:")?;
        Ok(Count { leaves, seconds: start.elapsed().as_secs_f64() })
    }

    /// Nodes a second. A roll of the dice can leave nothing to search, so it may take several tries.
    pub fn search(&mut self, position: &str, threads: usize, millis: u64) -> Fallible<f64> {
        for _ in 0..100 {
            self.set_up(position, threads)?;
            if let Ok(rate) = number_after(&self.ask(&format!("go movetime {millis}"), "bestmove")?, "nps") {
                return Ok(rate);
            }
        }
        Err(format!("the engine does not search {position}").into())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = writeln!(self.input, "quit");
        let _ = self.child.wait();
    }
}

/// The number after the last occurrence of a word.
pub fn number_after(lines: &[String], word: &str) -> Fallible<f64> {
    let number = lines.iter().rev().find_map(|line| line.split(' ').skip_while(|&other| other != word).nth(1));
    Ok(number.ok_or(format!("the engine gave no {word}"))?.parse()?)
}
