//! The moves of a game, as the people at it may read them.

use super::line::{Aside, Line, LineId, ListedStep};
use crate::sitting::Sitting;
use serde::Serialize;

/// The numeric annotation glyphs from `$1`.
const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Stands for all the drops of a set-up.
const SET_UP: &str = "set-up";

/// A turn as the page lists it.
#[derive(Serialize)]
pub struct ListedTurn {
    /// The number of steps before it. A set-up is listed as its last step.
    start: usize,
    /// A set-up has none.
    number: Option<u16>,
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
    let turn_of = |listed: &ListedStep| (listed.seat, listed.move_number, listed.is_set_up);
    for steps in line.steps.chunk_by(|one, next| turn_of(one) == turn_of(next)) {
        let is_set_up = steps[0].is_set_up;
        let texts: Vec<String> = if is_set_up { vec![SET_UP.into()] } else { steps.iter().map(text).collect() };
        let end = start + steps.len();
        let (asides, rest) = later_asides.split_at(later_asides.partition_point(|&(point, _)| point <= end));
        listed.push(ListedTurn {
            start: end - texts.len(),
            number: (!is_set_up).then_some(steps[0].move_number),
            seat: steps[0].seat.index(),
            steps: texts,
            umpire: steps.last().and_then(|last| last.announcement.clone()),
            comments: asides.iter().filter_map(|(_, aside)| comment(aside)).map(String::from).collect(),
            variations: asides.iter().filter_map(|(_, aside)| aside.as_variation()).map(variation).collect(),
        });
        later_asides = rest;
        start = end;
    }
    listed
}

fn comment(aside: &Aside) -> Option<&str> {
    match aside {
        Aside::Comment(text) => Some(text),
        Aside::Glyph(glyph) => GLYPHS.get(usize::from(*glyph).checked_sub(1)?).copied(),
        Aside::Variation(_) => None,
    }
}
