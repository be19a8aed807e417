//! Steps as text: coordinate notation (`e2e4`), SAN (`e4`), and why a text is not a legal step.

mod diagnose;
mod error;
mod read_san;
mod write_san;

use super::{Ruleset, VerbForm};
use crate::piece::PROMOTED_SIGN;
use crate::position::{Position, Step, Tag};
use arrayvec::ArrayString;

pub(super) use error::Objection;
pub use error::StepError;

/// The text of one step, which needs no allocation.
pub type StepText = ArrayString<24>;

/// By the index of the wing.
const CASTLING_SIGNS: [&str; 2] = ["O-O", "O-O-O"];

/// Ends a move by which a promoted form turns back.
const DEMOTED_SIGN: char = '-';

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
                let is_like_move = matches!(verb.form, VerbForm::TwoCells | VerbForm::CellTwice);
                text.push_str(if is_like_move { board.name(step.from()) } else { verb.word });
                if verb.form != VerbForm::Word {
                    text.push_str(board.name(step.to()));
                }
            }
            Tag::Drop => {
                if let Some(kind) = step.kind() {
                    text.push_str(&self.spec.piece(kind).symbol);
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
        if step.tag() == Tag::Castle {
            self.push_castling(text, step);
        } else {
            text.push_str(board.name(step.from()));
            if step.tag() == Tag::Via {
                text.push_str(board.name(step.via()));
            }
            text.push_str(board.name(step.to()));
        }

        if let Some(sign) = self.form_sign(step) {
            text.push(sign);
        } else if let Some(kind) = step.kind().or(step.gate().map(|gate| gate.kind)) {
            text.push(self.spec.piece(kind).letter.to_ascii_lowercase());
        }
        push_notches(text, step);
    }

    /// Castling is the king's move, or the king taking its rook. If it gates on the rook's cell, the rook takes the king.
    fn push_castling(&self, text: &mut StepText, step: Step) {
        let cells = if step.gate().is_some_and(|gate| gate.cell == step.via()) {
            [step.via(), step.from()]
        } else if self.castles.of_step(step).is_some_and(|castle| castle.names_rook) {
            [step.from(), step.via()]
        } else {
            [step.from(), step.to()]
        };
        for cell in cells {
            text.push_str(self.spec.board.name(cell));
        }
    }

    /// The sign of a move that turns its man into its promoted form, or back.
    pub fn form_sign(&self, step: Step) -> Option<char> {
        let kind = step.kind()?;
        if !step.is_move() {
            return None;
        }
        if self.spec.piece(kind).base.is_some() {
            return Some(PROMOTED_SIGN);
        }
        self.demoted_kinds.contains(kind).then_some(DEMOTED_SIGN)
    }

    /// `O-O` or `O-O-O`, if the step castles.
    pub fn castling_sign(&self, step: Step) -> Option<&'static str> {
        self.castling_wing(step).map(|wing| CASTLING_SIGNS[wing])
    }

    /// What SAN adds for a gate: `/H`, and after castling `/He1`.
    fn gate_text(&self, step: Step) -> String {
        let Some(gate) = step.gate() else { return String::new() };
        let cell = if step.tag() == Tag::Castle { self.spec.board.name(gate.cell) } else { "" };
        format!("/{}{cell}", self.spec.piece(gate.kind).letter)
    }

    /// Reads a legal step, in SAN or in coordinate notation of either letter case.
    /// Castling may name the king's target or the rook.
    pub fn read_step(&self, pos: &Position<W>, text: &str) -> Result<Step, StepError> {
        self.parse_step(pos, text).map_err(|objection| StepError::new(text, objection))
    }

    pub(super) fn parse_step(&self, pos: &Position<W>, text: &str) -> Result<Step, Objection> {
        // Where men have promoted forms, a plus sign promotes if it can, and otherwise is the sign of a check.
        let text = text.trim_end_matches(['#', '!', '?']);
        if self.spec.has_promoted_forms()
            && text.ends_with(PROMOTED_SIGN)
            && let Some(step) = self.parse_with_signs(pos, text)?
        {
            return Ok(step);
        }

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

    /// The step that a text means if all its signs count.
    fn parse_with_signs(&self, pos: &Position<W>, text: &str) -> Result<Option<Step>, Objection> {
        let by_san = self.only_match(&self.san_matches(pos, text))?;
        Ok(by_san.or_else(|| self.find_step(&self.steps(pos), text)))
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
        if text.trim_end_matches(DEMOTED_SIGN).contains('-') {
            return false;
        }
        if step.tag() == Tag::Verb {
            let verb = &self.spec.verbs[usize::from(step.via())];
            if verb.form == VerbForm::CellTwice && verb.word.eq_ignore_ascii_case(text) {
                return true;
            }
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
        let sign = self.castling_sign(step).unwrap_or_default().to_string() + &self.gate_text(step);
        let is_signed = sign.replace('0', "O").eq_ignore_ascii_case(&text.replace('0', "O"));
        is_signed || (step.gate().is_none() && (names(step.to()) || names(step.via())))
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
