//! Timing a program over UCI.

use crate::uci::{Engine, Fallible, word_after};
use std::time::Instant;

/// A roll of the dice can leave nothing to search, so a search may take several tries.
const MAX_SEARCH_TRIES: usize = 100;

#[derive(Clone, Copy)]
pub struct PerftResult {
    pub leaves: f64,
    pub seconds: f64,
}

impl Engine {
    /// `position` is what follows that word in UCI.
    pub fn set_up(&mut self, position: &str, threads: usize) -> Fallible<()> {
        let commands = format!("setoption name Threads value {threads}\nucinewgame\nposition {position}\nisready");
        self.ask(&commands, "readyok")?;
        Ok(())
    }

    pub fn perft(&mut self, position: &str, threads: usize, depth: u32) -> Fallible<PerftResult> {
        self.set_up(position, threads)?;

        let start = Instant::now();
        let lines = self.ask(&format!("go perft {depth}"), "Nodes searched")?;
        let seconds = start.elapsed().as_secs_f64();
        Ok(PerftResult { leaves: number_after(&lines, "searched:")?, seconds })
    }

    /// The nodes a second of a search.
    pub fn nps(&mut self, position: &str, threads: usize, millis: u64) -> Fallible<f64> {
        for _ in 0..MAX_SEARCH_TRIES {
            self.set_up(position, threads)?;
            let lines = self.ask(&format!("go movetime {millis}"), "bestmove")?;
            if let Ok(nps) = number_after(&lines, "nps") {
                return Ok(nps);
            }
        }
        Err(format!("the engine does not search {position}").into())
    }
}

pub fn number_after(lines: &[String], keyword: &str) -> Fallible<f64> {
    let number = word_after(lines, keyword).ok_or_else(|| format!("the engine gave no {keyword}"))?;
    Ok(number.parse()?)
}
