//! Timing a program over UCI.

use crate::{Engine, Fallible};
use std::time::Instant;

/// The result of a perft.
#[derive(Clone, Copy)]
pub struct Count {
    pub leaves: f64,
    pub seconds: f64,
}

impl Engine {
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

/// The number after the last occurrence of a word.
pub fn number_after(lines: &[String], word: &str) -> Fallible<f64> {
    let number = lines.iter().rev().find_map(|line| line.split(' ').skip_while(|&other| other != word).nth(1));
    Ok(number.ok_or(format!("the engine gave no {word}"))?.parse()?)
}
