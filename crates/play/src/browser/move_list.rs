//! The moves of a game, as the people at it may read them.

use crate::gesture::{trail, trail_names};
use crate::sitting::Sitting;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::Note;
use hensoku_core::position::Step;
use serde::Serialize;
use std::ops::Range;

/// The numeric annotation glyphs from `$1`.
const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// SAN is slow to write, so each step's is kept.
pub struct MoveList {
    steps: Vec<ListedStep>,
    /// Those of a PGN, in order, each with the number of steps before it.
    notes: Vec<(usize, Note)>,
}

struct ListedStep {
    step: Step,
    san: String,
    actor: Army,
    /// Whose turn it was. An answer to a proposal is listed in that turn.
    seat: Army,
    move_number: u16,
    begins_turn: bool,
    /// What the umpire told both players.
    announcement: Option<String>,
}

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
}

impl MoveList {
    pub fn new(notes: Vec<(usize, Note)>) -> Self {
        Self { steps: Vec::new(), notes }
    }

    pub fn notes(&self) -> &[(usize, Note)] {
        &self.notes
    }

    pub fn go_back_to(&mut self, played: usize) {
        self.steps.truncate(played);
        self.notes.retain(|&(place, _)| place <= played);
    }

    /// Lists the steps that have been played since the last call.
    pub fn catch_up(&mut self, truth: &Game) {
        let mut game = truth.truncated(self.steps.len());
        for step in truth.steps_in(self.steps.len()..truth.played()) {
            let mut listed = ListedStep {
                step,
                san: if step == Step::NONE { game.step_text(step) } else { game.san(step).to_string() },
                actor: game.seat_to_act(),
                seat: game.turn().seat,
                move_number: game.move_number(),
                begins_turn: game.begins_turn(game.played()),
                announcement: None,
            };
            game.play(&[step]);
            listed.announcement = game.announcement();
            self.steps.push(listed);
        }
    }

    /// SAN and comments would tell of hidden men, so until those are shown a person has only the bare text of their
    /// own steps.
    pub fn turns(&self, sitting: &Sitting) -> Vec<ListedTurn> {
        let viewer = sitting.viewer();
        let text = |listed: &ListedStep| match viewer {
            None => listed.san.clone(),
            Some(seat) if seat == listed.actor => sitting.truth().step_text(listed.step),
            Some(_) => "?".into(),
        };

        let mut turns = Vec::new();
        let mut start = 0;
        for steps in self.steps.chunk_by(|one, next| one.seat == next.seat && one.move_number == next.move_number) {
            let end = start + steps.len();
            turns.push(ListedTurn {
                start,
                number: steps[0].move_number,
                seat: steps[0].seat.index(),
                steps: steps.iter().map(text).collect(),
                umpire: self.announcement(end),
                comments: if viewer.is_none() { self.comments(start..end) } else { Vec::new() },
            });
            start = end;
        }
        turns
    }

    /// The comments after each step of a turn. The first turn also has those before the game.
    fn comments(&self, turn: Range<usize>) -> Vec<String> {
        let first = if turn.start == 0 { 0 } else { self.notes.partition_point(|&(place, _)| place <= turn.start) };
        let notes = self.notes[first..].iter().take_while(|&&(place, _)| place <= turn.end);
        notes.filter_map(|(_, note)| comment(note)).map(String::from).collect()
    }

    /// The cells of each step that the people may see, of the last turn before `played` that touched any.
    pub fn last_trails(&self, sitting: &Sitting, played: usize) -> Vec<Vec<String>> {
        let spec = sitting.truth().variant.spec();
        let viewer = sitting.viewer();
        let touches_cells = |listed: &ListedStep| !trail(spec, listed.step).is_empty();

        let mut turns = self.steps[..played].chunk_by(|_, next| !next.begins_turn);
        let last_turn = turns.rfind(|turn| turn.iter().any(touches_cells)).unwrap_or_default();
        last_turn
            .iter()
            .filter(|listed| touches_cells(listed) && viewer.is_none_or(|seat| seat == listed.actor))
            .map(|listed| trail_names(spec, listed.step))
            .collect()
    }

    /// What the umpire said when so many steps had been played.
    pub fn announcement(&self, played: usize) -> Option<String> {
        self.steps[..played].last()?.announcement.clone()
    }
}

fn comment(note: &Note) -> Option<&str> {
    match note {
        Note::Comment(text) => Some(text),
        Note::Glyph(glyph) => GLYPHS.get(usize::from(*glyph).checked_sub(1)?).copied(),
        Note::Variation(..) => None,
    }
}
