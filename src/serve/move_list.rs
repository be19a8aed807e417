//! The moves of a game, as the people at it may read them.

use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::Note;
use hensoku_core::position::Step;
use hensoku_play::drawing;
use hensoku_play::sitting::Sitting;
use serde_json::{Value, json};

/// SAN is slow to write, so each step's is kept.
#[derive(Default)]
pub struct MoveList {
    entries: Vec<Entry>,
    /// Those of a PGN, each with the number of steps before it.
    pub notes: Vec<(usize, Note)>,
}

struct Entry {
    step: Step,
    san: String,
    actor: Army,
    /// Whose turn it was. An answer to a proposal is listed in that turn.
    seat: Army,
    number: u16,
    begins_turn: bool,
    /// What the umpire told both players.
    announcement: Option<String>,
}

impl MoveList {
    pub fn with_notes(notes: Vec<(usize, Note)>) -> Self {
        Self { notes, ..Self::default() }
    }

    pub fn go_back_to(&mut self, played: usize) {
        self.entries.truncate(played);
        self.notes.retain(|&(place, _)| place <= played);
    }

    pub fn catch_up(&mut self, truth: &Game) {
        let mut game = truth.as_after(self.entries.len());
        for step in truth.steps_in(self.entries.len()..truth.played()) {
            let san = if step == Step::NONE { game.step_text(step) } else { game.san(step).to_string() };
            let (actor, seat, number) = (game.seat_to_act(), game.turn().seat, game.move_number());
            let begins_turn = game.begins_turn(game.played());
            game.play(&[step]);
            self.entries.push(Entry { step, san, actor, seat, number, begins_turn, announcement: game.announcement() });
        }
    }

    /// The turns. SAN and comments would tell of hidden men, so until those are shown a person has only the bare
    /// text of their own steps.
    pub fn turns(&self, sitting: &Sitting) -> Vec<Value> {
        let (viewer, mut played) = (sitting.viewer(), 0);
        let text = |entry: &Entry| match viewer {
            None => entry.san.clone(),
            Some(seat) if seat == entry.actor => sitting.truth().step_text(entry.step),
            Some(_) => "?".into(),
        };
        let turn = |entries: &[Entry]| {
            let start = played;
            played += entries.len();
            let notes = &self.notes[self.notes.partition_point(|&(place, _)| place <= start && start > 0)..];
            let notes = notes.iter().take_while(|&&(place, _)| place <= played && viewer.is_none());
            json!({
                "start": start,
                "number": entries[0].number,
                "seat": entries[0].seat.0,
                "steps": entries.iter().map(text).collect::<Value>(),
                "umpire": entries[entries.len() - 1].announcement,
                "comments": notes.filter_map(|(_, note)| comment(note)).collect::<Value>(),
            })
        };
        self.entries.chunk_by(|one, next| (one.seat, one.number) == (next.seat, next.number)).map(turn).collect()
    }

    /// The cells of each step that the people may see, of the last turn before `played` that touched any.
    pub fn last_trails(&self, sitting: &Sitting, played: usize) -> Vec<Value> {
        let (truth, viewer) = (sitting.truth(), sitting.viewer());
        let mut turns = self.entries[..played].chunk_by(|_, next| !next.begins_turn).rev();
        let last = turns
            .find(|turn| turn.iter().any(|entry| !drawing::trail(truth, entry.step).is_empty()))
            .unwrap_or_default();
        let seen = last.iter().filter(|entry| viewer.is_none_or(|seat| seat == entry.actor));
        seen.map(|entry| drawing::trail(truth, entry.step)).filter(|cells| !cells.is_empty()).map(Value::from).collect()
    }

    /// What the umpire said when so many steps had been played.
    pub fn announcement(&self, played: usize) -> Option<&str> {
        self.entries[..played].last()?.announcement.as_deref()
    }
}

fn comment(note: &Note) -> Option<&str> {
    match note {
        Note::Comment(text) => Some(text),
        Note::Glyph(glyph) => ["!", "?", "!!", "??", "!?", "?!"].get(usize::from(*glyph).wrapping_sub(1)).copied(),
        Note::Variation(..) => None,
    }
}
