//! Steps as text: coordinate notation (`e2e4`), SAN (`e4`), and why a text is not a legal step.

mod diagnose;
mod error;
mod read_san;
mod write_san;

use super::Ruleset;
use crate::position::{Position, Step, Tag};
use arrayvec::ArrayString;

pub(super) use error::Objection;
pub use error::StepError;

/// The text of one step, which needs no allocation.
pub type StepText = ArrayString<24>;

/// By the index of the wing.
const CASTLING_SIGNS: [&str; 2] = ["O-O", "O-O-O"];

/// The letter that SAN and drops may leave out.
const PAWN_LETTER: char = 'P';

impl<const W: usize> Ruleset<W> {
    /// A step in coordinate notation, which needs no position to be read.
    pub fn step_text(&self, step: Step) -> StepText {
        let board = &self.spec.board;
        let mut text = StepText::new();
        if step == Step::NONE {
            text.push_str("--");
            return text;
        }

        match step.tag() {
            Tag::Roll => {
                text.push_str("roll");
                for face in [step.from(), step.to(), step.via()] {
                    if face != 0 {
                        text.push(digit(face));
                    }
                }
            }
            Tag::Verb => {
                let verb = &self.spec.verbs[usize::from(step.via())];
                text.push_str(verb.word);
                if verb.names_a_cell {
                    text.push_str(board.name(step.to()));
                }
            }
            Tag::Drop => {
                if let Some(kind) = step.kind() {
                    text.push(self.spec.piece(kind).letter);
                }
                text.push('@');
                text.push_str(board.name(step.to()));
            }
            _ => self.push_move(&mut text, step),
        }
        text
    }

    fn push_move(&self, text: &mut StepText, step: Step) {
        let board = &self.spec.board;
        text.push_str(board.name(step.from()));
        if step.tag() == Tag::Via {
            text.push_str(board.name(step.via()));
        }

        let names_rook = step.tag() == Tag::Castle && self.castles.names_rook;
        text.push_str(board.name(if names_rook { step.via() } else { step.to() }));
        if let Some(kind) = step.kind() {
            text.push(self.spec.piece(kind).letter.to_ascii_lowercase());
        }
        push_notches(text, step);
    }

    /// `O-O` or `O-O-O`, if the step castles.
    pub fn castling_sign(&self, step: Step) -> Option<&'static str> {
        if step.tag() != Tag::Castle {
            return None;
        }
        let castle = self.castles.of_king_on(step.from()).iter().find(|castle| castle.cells.rook == step.via())?;
        Some(CASTLING_SIGNS[castle.wing])
    }

    /// Reads a legal step, in SAN or in coordinate notation of either letter case.
    /// Castling may name the king's target or the rook.
    pub fn read_step(&self, pos: &Position<W>, text: &str) -> Result<Step, StepError> {
        self.parse_step(pos, text).map_err(|objection| StepError::new(text, objection))
    }

    pub(super) fn parse_step(&self, pos: &Position<W>, text: &str) -> Result<Step, Objection> {
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        if let Some(step) = self.only_match(&self.san_matches(pos, text))? {
            return Ok(step);
        }

        let legal = self.steps(pos);
        if let Some(step) = self.find_step(&legal, text) {
            return Ok(step);
        }
        if let Some(step) = self.only_match(&self.matches_by_files(pos, text))? {
            return Ok(step);
        }
        Err(self.san_objection(pos, text).unwrap_or_else(|| self.objection(pos, &legal, text)))
    }

    fn only_match(&self, matches: &[Step]) -> Result<Option<Step>, Objection> {
        if matches.len() > 1 {
            return Err(Objection::Ambiguous(self.step_texts(matches)));
        }
        Ok(matches.first().copied())
    }

    fn step_texts(&self, steps: &[Step]) -> Vec<StepText> {
        steps.iter().map(|&step| self.step_text(step)).collect()
    }

    /// The one of `steps` that a text in coordinate notation, or a castling sign, means.
    fn find_step(&self, steps: &[Step], text: &str) -> Option<Step> {
        let exact = steps.iter().find(|&&step| self.is_written_as(step, text));
        exact.or_else(|| steps.iter().find(|&&step| self.castles_as(step, text))).copied()
    }

    fn is_written_as(&self, step: Step, text: &str) -> bool {
        if text.contains('-') {
            return false;
        }
        let written = self.step_text(step);
        if text.starts_with('@') {
            return written.strip_prefix(PAWN_LETTER) == Some(text);
        }
        written.eq_ignore_ascii_case(text)
    }

    /// Whether the step castles, and the text is its sign, the king's move, or the king taking its rook.
    fn castles_as(&self, step: Step, text: &str) -> bool {
        if step.tag() != Tag::Castle {
            return false;
        }
        let board = &self.spec.board;
        let names = |to| format!("{}{}", board.name(step.from()), board.name(to)).eq_ignore_ascii_case(text);
        let sign = self.castling_sign(step).unwrap_or_default();
        sign.eq_ignore_ascii_case(&text.replace('0', "O")) || names(step.to()) || names(step.via())
    }
}

/// Whether a step's two cells say all about it, so that SAN can write it.
fn is_simple(step: Step) -> bool {
    matches!(step.tag(), Tag::Move | Tag::DoubleStep | Tag::EnPassant)
}

/// Appends `/2` for a man that rotates by two notches, and `/1` for a token that is flipped.
fn push_notches(text: &mut StepText, step: Step) {
    if step.notches() > 0 {
        text.push('/');
        text.push(digit(step.notches()));
    }
}

fn digit(number: u8) -> char {
    char::from(b'0' + number)
}
