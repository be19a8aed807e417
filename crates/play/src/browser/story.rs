//! What has happened since the person's last turn, as the page tells and marks it.

use crate::drawing::{PageDie, dice_for_page};
use crate::gesture::trail_names;
use crate::sitting::{Sitting, ToldTurn};
use hensoku_core::board::Cell;
use hensoku_core::ruleset::{Mark, Spec};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageStory {
    story: Vec<PageTurn>,
    /// The cells of each step.
    last_turn: Vec<Vec<String>>,
    marks: Vec<PageMark>,
}

#[derive(Serialize)]
struct PageTurn {
    start: usize,
    seat: usize,
    dice: Vec<PageDie>,
    sentences: Vec<String>,
    old: bool,
}

#[derive(Serialize)]
struct PageMark {
    cell: String,
    mark: &'static str,
}

impl PageStory {
    pub fn new(sitting: &Sitting, at: usize) -> Self {
        let spec = sitting.truth().variant.spec();
        let turns = sitting.story(at);

        let mut trails = Vec::new();
        let mut marks = BTreeMap::<Cell, Mark>::new();
        for event in turns.iter().filter(|turn| turn.is_marked).flat_map(|turn| &turn.events) {
            trails.extend(event.step.map(|step| trail_names(spec, step)).filter(|cells| !cells.is_empty()));
            // The last thing that has happened on a cell is the one to show.
            marks.extend(event.marks.iter().copied());
        }
        Self {
            story: turns.into_iter().filter(ToldTurn::is_worth_telling).map(|turn| page_turn(spec, turn)).collect(),
            last_turn: trails,
            marks: marks.into_iter().map(|(cell, mark)| page_mark(spec, cell, mark)).collect(),
        }
    }
}

fn page_turn(spec: &Spec, turn: ToldTurn) -> PageTurn {
    PageTurn {
        start: turn.start,
        seat: turn.seat.index(),
        dice: dice_for_page(spec, &turn.dice),
        sentences: turn.events.into_iter().map(|event| event.sentence).collect(),
        old: turn.is_old,
    }
}

fn page_mark(spec: &Spec, cell: Cell, mark: Mark) -> PageMark {
    let mark = match mark {
        Mark::Moved => "moved",
        Mark::Removed => "removed",
        Mark::Arrived => "arrived",
        Mark::Changed => "changed",
    };
    PageMark { cell: spec.board.name(cell).into(), mark }
}
