//! A game's review as PGN: scores, marks, and the better lines as variations.

use super::game::{GameReview, TurnReview};
use super::numbering::first_san;
use super::score::Bound;
use super::{Score, begins_with};
use hensoku_core::game::Game;
use hensoku_core::pgn::{Note, Scoresheet, Tags};

const MAX_VARIATION_TURNS: usize = 8;

/// How a score begins in a comment.
const EVAL_COMMAND: &str = "[%eval";

impl GameReview {
    /// Earlier scores, and Hensoku's own earlier lines, give way to the new ones. All other notes stay.
    pub fn annotated(&self) -> Scoresheet {
        let mut sheet = self.sheet.clone();
        remove_old_analysis(&mut sheet);

        for turn in &self.turns {
            let notes = turn.notes(&self.sheet.game);
            sheet.notes.extend(notes.into_iter().map(|note| (turn.range.end, note)));
        }
        sheet.notes.sort_by_key(|(place, note)| (*place, order_after_step(note)));
        sheet.notes.dedup();

        sheet.tags.set("Annotator", hensoku_play::NAME_AND_VERSION);
        sheet
    }
}

impl TurnReview {
    fn notes(&self, game: &Game) -> Vec<Note> {
        let mut notes = vec![Note::Comment(self.comment(game))];
        if let Some(mark) = self.mark() {
            notes.push(Note::Glyph(mark.glyph));
        }
        if self.report.assessment.expectation >= self.played.assessment.expectation {
            notes.extend(self.variations(game));
        }
        notes
    }

    /// The score after the turn and, if the turn has a mark, what was best.
    fn comment(&self, game: &Game) -> String {
        let after = self.score_after();
        let mut comment = self.eval_command(game, after);

        if game.variant.spec().has_chance && after.assessment.mate.is_none() {
            comment += &format!(" {after} for the mover.");
        }

        if let Some(mark) = self.mark() {
            let before = game.truncated(self.range.start);
            let best = first_san(&before, &self.report.lines[0].steps);
            let (initial, rest) = mark.name.split_at(1);
            comment += &format!(" {}{rest}. Best is {best}.", initial.to_uppercase());
        }
        comment
    }

    /// The search's lines that begin with another turn, each with its score at the end.
    fn variations(&self, game: &Game) -> Vec<Note> {
        let before = game.truncated(self.range.start);
        let played = game.steps_in(self.range.clone());
        // A variation replaces the whole turn, so it repeats the steps before the choice, such as a roll.
        let turn_start = game.truncated(self.range.end).start_of_last_turn();

        let mut variations = Vec::new();
        for line in &self.report.lines {
            if begins_with(&before, &line.steps, &played) {
                continue;
            }

            let mut steps = game.steps_in(turn_start..self.range.start);
            steps.extend(before.turns(&line.steps).into_iter().take(MAX_VARIATION_TURNS).flatten());
            let end = turn_start + steps.len();
            let score = Note::Comment(self.eval_command(game, Score::of_line(game, line)));
            variations.push(Note::Variation(steps, vec![(end, score)]));
        }
        variations
    }

    fn eval_command(&self, game: &Game, movers_score: Score) -> String {
        let score = self.as_published(game, movers_score);
        let number = match score.assessment.mate {
            Some(turns) => format!("#{turns}"),
            None => format!("{:.2}", score.pawns()),
        };
        let command = format!("{EVAL_COMMAND} {number},{}]", self.report.depth);

        // Other programs read only a number in the command, so a bound stands after it.
        if score.bound == Bound::Exact { command } else { format!("{command} Only a bound: {score}.") }
    }
}

/// Whether a game's tags are those that a review has written.
pub fn is_annotated(tags: &Tags) -> bool {
    tags.get("Annotator").is_some_and(|name| name.starts_with("Hensoku"))
}

fn remove_old_analysis(sheet: &mut Scoresheet) {
    if is_annotated(&sheet.tags) {
        sheet.notes.retain(|(_, note)| !is_own_note(note));
    }

    sheet.notes.retain_mut(|(_, note)| {
        let Note::Comment(text) = note else { return true };
        remove_score(text);
        !text.trim().is_empty()
    });
}

/// Whether a note has the form of the comments and variations that a review writes.
fn is_own_note(note: &Note) -> bool {
    match note {
        Note::Variation(_, notes) => matches!(&notes[..], [(_, only)] if is_score(only)),
        _ => is_score(note),
    }
}

fn is_score(note: &Note) -> bool {
    matches!(note, Note::Comment(text) if text.starts_with(EVAL_COMMAND))
}

fn remove_score(comment: &mut String) {
    if let Some((before, rest)) = comment.split_once(EVAL_COMMAND)
        && let Some((_, after)) = rest.split_once(']')
    {
        *comment = format!("{before}{after}");
    }
}

fn order_after_step(note: &Note) -> u8 {
    match note {
        Note::Glyph(_) => 0,
        Note::Comment(_) => 1,
        Note::Variation(..) => 2,
    }
}
