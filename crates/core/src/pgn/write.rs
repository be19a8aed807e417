//! Writing a game as PGN.

use super::results::{DOUBLE_FORFEIT, UNFINISHED};
use super::sealed::{SEALED_TAG, seal};
use super::xboard_ranks::{has_xboards_ranks, shift_ranks, xboards_fen};
use super::{Note, Scoresheet};
use crate::board::Army;
use crate::game::Game;
use crate::position::Step;
use crate::variant::DEFAULT_GAME;
use crate::words::one_line;
use std::fmt;

const LINE_WIDTH: usize = 79;
/// The Seven Tag Roster, which the standard puts first, with what each tag holds if nothing is known. Its last tag,
/// the result, is among `DERIVED_TAGS`.
const ROSTER_TAGS: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// These follow from the game, whatever its tags say.
const DERIVED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// The game as PGN, which ends with one line break.
impl fmt::Display for Scoresheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_tags(f)?;

        let movetext = self.movetext();
        if !self.is_sealed() {
            return writeln!(f, "\n{movetext}");
        }
        let mut writer = MovetextWriter::default();
        writer.write_comment(&seal(&movetext));
        writer.push_word(UNFINISHED);
        writeln!(f, "\n{}", writer.text)
    }
}

impl Scoresheet {
    fn movetext(&self) -> String {
        let steps = self.game.steps_in(0..self.game.played());
        let mut writer = MovetextWriter { counts_from_zero: self.counts_from_zero(), ..MovetextWriter::default() };
        writer.write_line(&mut self.game.truncated(0), &steps, &self.notes);
        writer.push_word(if self.result == DOUBLE_FORFEIT { UNFINISHED } else { &self.result });
        writer.text
    }

    fn counts_from_zero(&self) -> bool {
        has_xboards_ranks(&self.tags, &self.game.variant.spec().board)
    }

    fn write_tags(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, unknown) in ROSTER_TAGS {
            write_tag(f, name, self.tags.get(name).unwrap_or(unknown))?;
        }

        write_tag(f, "Result", &self.result)?;
        let variant = self.game.variant.name();
        if variant != DEFAULT_GAME {
            write_tag(f, "Variant", self.tags.spelling_of(&variant))?;
        }
        if let Some(fen) = self.game.start_fen() {
            write_tag(f, "SetUp", "1")?;
            write_tag(f, "FEN", &if self.counts_from_zero() { xboards_fen(&fen, &self.game.variant) } else { fen })?;
        }

        for (name, value) in self.tags.iter() {
            let is_broken_seal = name.eq_ignore_ascii_case(SEALED_TAG) && !self.is_sealed();
            if !has_fixed_place(name) && !is_broken_seal {
                write_tag(f, name, value)?;
            }
        }
        Ok(())
    }
}

fn has_fixed_place(tag: &str) -> bool {
    let roster = ROSTER_TAGS.into_iter().map(|(name, _)| name);
    roster.chain(DERIVED_TAGS).any(|name| name.eq_ignore_ascii_case(tag))
}

fn write_tag(f: &mut fmt::Formatter, name: &str, value: &str) -> fmt::Result {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let value = value.replace(breaks_line, " ").replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(f, "[{name} \"{value}\"]")
}

/// Writes moves and notes, wrapped into lines.
#[derive(Default)]
struct MovetextWriter {
    text: String,
    column: usize,
    counts_from_zero: bool,
}

impl MovetextWriter {
    /// Writes the main line or a variation, and plays it in `game`.
    fn write_line(&mut self, game: &mut Game, steps: &[Step], mut notes: &[(usize, Note)]) {
        // The last move number that was written, unless a comment or a variation has come since.
        let mut shown_number = None;
        for &step in steps {
            let due = take_due(&mut notes, game.played());
            self.write_notes(game, due);
            if due.iter().any(|(_, note)| !matches!(note, Note::Glyph(_))) {
                shown_number = None;
            }

            let begins_turn = game.begins_turn(game.played());
            if begins_turn && shown_number != Some(game.move_number()) {
                shown_number = Some(game.move_number());
                self.write_move_number(game);
            }

            let san = if step == Step::NONE { None } else { Some(game.san(step)) };
            let text = san.as_deref().unwrap_or("--");
            let shifted = self.counts_from_zero.then(|| shift_ranks(text, -1));
            let text = shifted.as_deref().unwrap_or(text);
            if begins_turn || !due.is_empty() {
                self.push_word(text);
            } else {
                // The steps of one turn are joined by commas.
                self.append(",");
                self.push_joined(text);
            }
            game.play(&[step]);
        }

        let due = take_due(&mut notes, game.played());
        self.write_notes(game, due);
    }

    fn write_move_number(&mut self, game: &Game) {
        let dots = if game.seat_to_act() == Army::WHITE { "." } else { "..." };
        let number = format!("{}{dots}", game.move_number());
        if self.text.ends_with('(') {
            self.push_joined(&number);
        } else {
            self.push_word(&number);
        }
    }

    fn write_notes(&mut self, game: &mut Game, notes: &[(usize, Note)]) {
        for (_, note) in notes {
            match note {
                Note::Glyph(glyph) => self.push_word(&format!("${glyph}")),
                Note::Comment(text) => self.write_comment(text),
                Note::Variation(steps, notes) => self.write_variation(game, steps, notes),
            }
        }
    }

    fn write_comment(&mut self, text: &str) {
        let inside = one_line(text).replace('{', "(").replace('}', ")");
        let comment = format!("{{{inside}}}");
        for part in comment.split_inclusive("] ") {
            // A command such as [%eval 0.3] is kept on one line, since some readers look for it there.
            let is_command = part.trim_start_matches('{').starts_with("[%") && part.len() < LINE_WIDTH;
            if is_command {
                self.push_word(part.trim_end());
            } else {
                for word in part.split_whitespace() {
                    self.push_word(word);
                }
            }
        }
    }

    /// Writes steps in place of the last turn, and leaves `game` as it was.
    fn write_variation(&mut self, game: &mut Game, steps: &[Step], notes: &[(usize, Note)]) {
        let branch = game.start_of_last_turn();
        let replaced = game.steps_in(branch..game.played());
        game.go_back_to(branch);

        self.push_word("(");
        self.write_line(game, steps, notes);
        self.push_joined(")");

        game.go_back_to(branch);
        game.play(&replaced);
    }

    /// Adds a word after a space, or on a new line.
    fn push_word(&mut self, word: &str) {
        self.wrap_before(word);
        if self.column > 0 {
            self.append(" ");
        }
        self.append(word);
    }

    /// Adds a word with no space before it, or on a new line.
    fn push_joined(&mut self, word: &str) {
        self.wrap_before(word);
        self.append(word);
    }

    /// Starts a new line if the word does not fit on this one.
    fn wrap_before(&mut self, word: &str) {
        // At the start of a line, readers take these for an escape or for the next game.
        let looks_like_tag = word.starts_with('[') && !word.starts_with("[%");
        let may_start_line = !word.starts_with('%') && !looks_like_tag;
        let fits = self.column + 1 + word.len() < LINE_WIDTH;
        if self.column > 0 && !fits && may_start_line {
            self.text.push('\n');
            self.column = 0;
        }
    }

    fn append(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.len();
    }
}

/// Takes off the front of `notes` those that are due once `played` steps have been made.
fn take_due<'a>(notes: &mut &'a [(usize, Note)], played: usize) -> &'a [(usize, Note)] {
    let count = notes.iter().take_while(|(place, _)| *place <= played).count();
    let (due, later) = notes.split_at(count);
    *notes = later;
    due
}
