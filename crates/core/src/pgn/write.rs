//! Writing a game as PGN.

use super::{Note, Scoresheet};
use crate::board::Army;
use crate::game::Game;
use crate::position::Step;
use crate::variant::DEFAULT_GAME;
use crate::words::one_line;
use std::fmt;

const WIDTH: usize = 79;
/// The tags that the standard puts first, with what they hold if nothing is known.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// These follow from the record.
const DERIVED: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// It ends with one line break.
impl fmt::Display for Scoresheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (variant, fen) = (Some(self.game.variant.name()).filter(|name| name != DEFAULT_GAME), self.game.set_up());
        let derived = [Some(self.result.as_str()), variant.as_deref(), fen.as_ref().map(|_| "1"), fen.as_deref()];
        let move_classes = ROSTER.map(|(name, unknown)| (name, self.tags.get(name).unwrap_or(unknown)));
        let is_other =
            |name: &str| !ROSTER.map(|(name, _)| name).iter().chain(&DERIVED).any(|own| own.eq_ignore_ascii_case(name));
        let others =
            self.tags.0.iter().map(|(name, value)| (name.as_str(), value.as_str())).filter(|(name, _)| is_other(name));
        let derived = DERIVED.into_iter().zip(derived).filter_map(|(name, value)| Some((name, value?)));
        for (name, value) in move_classes.into_iter().chain(derived).chain(others) {
            let value = value.replace(|c: char| c.is_control() || "\u{2028}\u{2029}".contains(c), " ");
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        let (mut page, mut game) = (Page::default(), self.game.as_after(0));
        page.write_line(&mut game, &self.game.steps_in(0..self.game.played()), &self.notes);
        page.put(&self.result, true);
        writeln!(f, "\n{}", page.text)
    }
}

#[derive(Default)]
struct Page {
    text: String,
    column: usize,
}

impl Page {
    fn put(&mut self, word: &str, is_spaced: bool) {
        // At the start of a line, readers take these for an escape or for the next game.
        let may_break = !word.starts_with('%') && (!word.starts_with('[') || word.starts_with("[%"));
        if self.column > 0 && self.column + 1 + word.len() >= WIDTH && may_break {
            self.text.push('\n');
            self.column = 0;
        }
        let space = if self.column > 0 && is_spaced { " " } else { "" };
        self.text.extend([space, word]);
        self.column += space.len() + word.len();
    }

    fn append(&mut self, symbol: char) {
        self.text.push(symbol);
        self.column += 1;
    }

    fn write_line(&mut self, game: &mut Game, steps: &[Step], notes: &[(usize, Note)]) {
        let (mut notes, mut shown_number) = (notes.iter().peekable(), None);
        for step in steps.iter().copied().map(Some).chain([None]) {
            let (played, mut is_joined) = (game.played(), !game.begins_turn(game.played()));
            while let Some((_, note)) = notes.next_if(|(place, _)| *place <= played) {
                self.write_note(game, note);
                (is_joined, shown_number) = (false, shown_number.filter(|_| matches!(note, Note::Glyph(_))));
            }
            let Some(step) = step else { break };
            if is_joined {
                self.append(',');
            } else if game.begins_turn(played) && shown_number.replace(game.move_number()) != shown_number {
                let dots = if game.seat_to_act() == Army::WHITE { "." } else { "..." };
                self.put(&format!("{}{dots}", game.move_number()), !self.text.ends_with('('));
            }
            if step == Step::NONE {
                self.put("--", !is_joined)
            } else {
                self.put(&game.san(step), !is_joined)
            }
            game.play(&[step]);
        }
    }

    fn write_note(&mut self, game: &mut Game, note: &Note) {
        match note {
            Note::Glyph(glyph) => self.put(&format!("${glyph}"), true),
            Note::Comment(text) => {
                let text = format!("{{{}}}", one_line(text).replace('{', "(").replace('}', ")"));
                // A command is kept on one line, since some readers look for it there.
                let is_command = |part: &str| part.trim_start_matches('{').starts_with("[%") && part.len() < WIDTH;
                let parts = text
                    .split_inclusive("] ")
                    .flat_map(|part| part.split(move |c: char| c == ' ' && !is_command(part)));
                let parts = parts.filter(|part| !part.is_empty());
                parts.for_each(|part| self.put(part.trim_end(), true));
            }
            Note::Variation(steps, notes) => {
                let branch = game.start_of_last_turn();
                let replaced = game.steps_in(branch..game.played());
                game.go_back_to(branch);
                self.put("(", true);
                self.write_line(game, steps, notes);
                self.put(")", false);
                game.go_back_to(branch);
                game.play(&replaced);
            }
        }
    }
}
