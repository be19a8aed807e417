//! Lists of games: "My games", and a PGN that has several.

use super::StoreError;
use super::saved::Heading;
use hensoku_core::pgn::{GameText, Lexer};
use serde::Serialize;

/// A row of a list.
#[derive(Default, Serialize)]
pub struct Entry {
    id: String,
    #[serde(flatten)]
    heading: Heading,
    /// How many it has, if it is itself a list.
    games: Option<usize>,
    fault: Option<String>,
    /// In seconds since 1970, if it has a file of its own.
    pub(super) changed: Option<u64>,
}

impl Entry {
    pub(super) fn new(id: String, heading: Heading) -> Self {
        Self { id, heading, ..Self::default() }
    }

    pub(super) fn of_list(id: String, pgn: &str) -> Self {
        let event = games(pgn).next().and_then(|first| Heading::of_text(&first).event);
        Self { games: Some(games(pgn).count()), ..Self::new(id, Heading { event, ..Heading::default() }) }
    }

    pub(super) fn of_fault(id: String, error: &StoreError) -> Self {
        Self { id, fault: Some(error.to_string()), ..Self::default() }
    }
}

/// Reading from memory cannot fail. A game with bad syntax carries its own error.
pub(super) fn games(pgn: &str) -> impl Iterator<Item = GameText> {
    Lexer::new(pgn.trim_start_matches('\u{feff}').as_bytes()).flatten()
}

/// A PGN with new texts for some of its games, which are given by their numbers. All else stays letter for letter. A
/// game that shares a line with another stays too, and its new text comes at the end.
pub(super) fn with_changes(pgn: &str, changes: &[(u64, String)]) -> String {
    let lines: Vec<&str> = pgn.split_inclusive('\n').collect();
    let mut starts: Vec<usize> =
        games(pgn).map(|game| (game.line.saturating_sub(1) as usize).min(lines.len())).collect();
    starts.push(lines.len());

    let mut text = lines[..starts[0]].concat();
    let mut appendix = String::new();
    for (number, bounds) in (1..).zip(starts.windows(2)) {
        let old = lines[bounds[0]..bounds[1]].concat();
        match changes.iter().find(|(changed, _)| *changed == number) {
            Some((_, new)) if is_one_whole_game(&old) => text += &format!("{new}\n"),
            Some((_, new)) => {
                text += &old;
                appendix += &format!("\n\n{new}");
            }
            None => text += &old,
        }
    }
    text + &appendix
}

fn is_one_whole_game(pgn: &str) -> bool {
    matches!(&games(pgn).collect::<Vec<_>>()[..], [game] if game.result.is_some())
}
