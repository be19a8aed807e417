//! The moves of a game, as the people at it may read them.

use super::line::{Aside, Line, LineId, ListedStep};
use crate::gesture::{trail, trail_names};
use crate::sitting::Sitting;
use serde::Serialize;

/// The numeric annotation glyphs from `$1`.
const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A turn as the page lists it.
#[derive(Serialize)]
pub struct ListedTurn {
    /// The number of steps before it.
    start: usize,
    number: u16,
    seat: usize,
    steps: Vec<String>,
    umpire: Option<String>,
    comments: Vec<String>,
    variations: Vec<ListedVariation>,
}

#[derive(Serialize)]
struct ListedVariation {
    line: LineId,
    turns: Vec<ListedTurn>,
}

/// SAN, comments and variations would tell of hidden men, so until those are shown a person has only the bare text of
/// their own steps.
pub(super) fn turns(line: &Line, sitting: &Sitting) -> Vec<ListedTurn> {
    let viewer = sitting.viewer();
    let text = |listed: &ListedStep| match viewer {
        None => listed.san.clone(),
        Some(seat) if seat == listed.actor => sitting.truth().step_text(listed.step),
        Some(_) => "?".into(),
    };
    let variation = |line: &Line| ListedVariation { line: line.id, turns: turns(line, sitting) };

    let mut listed = Vec::new();
    let mut start = line.start;
    let mut later_asides = if viewer.is_none() { &line.asides[..] } else { &[] };
    for steps in line.steps.chunk_by(|one, next| one.seat == next.seat && one.move_number == next.move_number) {
        let end = start + steps.len();
        let (asides, rest) = later_asides.split_at(later_asides.partition_point(|&(point, _)| point <= end));
        listed.push(ListedTurn {
            start,
            number: steps[0].move_number,
            seat: steps[0].seat.index(),
            steps: steps.iter().map(text).collect(),
            umpire: steps.last().and_then(|last| last.announcement.clone()),
            comments: asides.iter().filter_map(|(_, aside)| comment(aside)).map(String::from).collect(),
            variations: asides.iter().filter_map(|(_, aside)| aside.as_variation()).map(variation).collect(),
        });
        later_asides = rest;
        start = end;
    }
    listed
}

/// The cells of each step that the people may see, of the last turn that touched any.
pub(super) fn last_trails(steps: &[&ListedStep], sitting: &Sitting) -> Vec<Vec<String>> {
    let spec = sitting.truth().variant.spec();
    let viewer = sitting.viewer();
    let touches_cells = |listed: &&ListedStep| !trail(spec, listed.step).is_empty();

    let mut turns = steps.chunk_by(|_, next| !next.begins_turn);
    let last_turn = turns.rfind(|turn| turn.iter().any(touches_cells)).unwrap_or_default();
    last_turn
        .iter()
        .filter(|listed| touches_cells(listed) && viewer.is_none_or(|seat| seat == listed.actor))
        .map(|listed| trail_names(spec, listed.step))
        .collect()
}

fn comment(aside: &Aside) -> Option<&str> {
    match aside {
        Aside::Comment(text) => Some(text),
        Aside::Glyph(glyph) => GLYPHS.get(usize::from(*glyph).checked_sub(1)?).copied(),
        Aside::Variation(_) => None,
    }
}
