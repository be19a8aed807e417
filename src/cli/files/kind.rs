//! Telling an earlier result from a file that only its owner could make again.

use crate::review::{CHARTS_START, SVG_START, is_annotated};
use hensoku_core::lines::bounded_lines;
use hensoku_play::files::{FileError, games_in, head_of};
use serde::de::IgnoredAny;
use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// The analysis of the longest game fits on a line of this size.
const MAX_LINE_MEGABYTES: usize = 256;

/// What a command writes.
#[derive(Clone, Copy)]
pub enum Kind {
    AnnotatedGames,
    GamesAsJson,
    Suite,
    SuiteAsJson,
    Graphs,
    BalanceCharts,
    ManualPage,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplaceError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path} exists, and is not {kind}; --force replaces it")]
    OtherKind { path: String, kind: &'static str },
}

impl Kind {
    /// Refuses a file that holds anything but an earlier result of this kind.
    pub fn ensure_replaceable(self, path: &Path) -> Result<(), ReplaceError> {
        let head = head_of(path)?;
        if head.is_empty() || self.is_kind_of(path, &String::from_utf8_lossy(&head))? {
            return Ok(());
        }
        Err(ReplaceError::OtherKind { path: path.display().to_string(), kind: self.description() })
    }

    /// Games and lines are checked to the end, since a user may have added some.
    fn is_kind_of(self, path: &Path, head: &str) -> Result<bool, FileError> {
        Ok(match self {
            Self::AnnotatedGames => {
                head.starts_with("[Event ")
                    && games_in(&Path::new(".").join(path))?.all(|game| game.is_ok_and(|game| is_annotated(&game.tags)))
            }
            Self::GamesAsJson => has_only(path, |line| is_json_item(line, ["steps", "turns"]))?,
            Self::Suite => has_only(path, is_suite_line)?,
            Self::SuiteAsJson => has_only(path, |line| is_json_item(line, ["solved", "bestmove"]))?,
            Self::Graphs => head.starts_with(SVG_START),
            Self::BalanceCharts => head.starts_with(CHARTS_START),
            Self::ManualPage => head.contains("\n.TH hensoku"),
        })
    }

    fn description(self) -> &'static str {
        match self {
            Self::AnnotatedGames => "an earlier analysis of games in PGN",
            Self::GamesAsJson => "an earlier analysis of games in JSON",
            Self::Suite => "an earlier analysis of a suite as text",
            Self::SuiteAsJson => "an earlier analysis of a suite in JSON",
            Self::Graphs => "an earlier graph of scores",
            Self::BalanceCharts => "an earlier chart of a game's balance",
            Self::ManualPage => "a page of Hensoku's manual",
        }
    }
}

fn has_only(path: &Path, is_own_line: impl Fn(&str) -> bool) -> Result<bool, FileError> {
    let file = File::open(path).map_err(FileError::to("read", path))?;
    let mut lines = bounded_lines(BufReader::new(file), MAX_LINE_MEGABYTES);
    Ok(lines.all(|line| line.is_ok_and(|line| is_own_line(String::from_utf8_lossy(&line).trim_end()))))
}

/// Whether a line ends an array, or has an item with some keys.
fn is_json_item(line: &str, keys: [&str; 2]) -> bool {
    let item = line.trim_start_matches(['[', ',']);
    let has_keys = |fields: HashMap<String, IgnoredAny>| keys.iter().all(|&key| fields.contains_key(key));
    item == "]" || serde_json::from_str(item).is_ok_and(has_keys)
}

/// Whether a line is the sum, or has a score and a depth such as `+0.31/9`, `>=55.0%/9` or `mate 2/9`.
fn is_suite_line(line: &str) -> bool {
    let is_count = |text: &str| text.parse::<u64>().is_ok();
    let words: Vec<&str> = line.split_whitespace().map(|word| word.trim_start_matches(">=")).collect();
    words.array_windows().any(|&[before, word]| {
        let Some((score, depth)) = word.split_once('/') else { return false };
        let is_marked = matches!(before, "mate" | "Solved:") || score.starts_with(['+', '-']) || score.ends_with('%');
        is_marked && score.trim_end_matches('%').parse::<f64>().is_ok() && is_count(depth)
    })
}
