//! Reading a FEN: the text is parsed into a draft, which is then validated into a position.

use super::address::from_address;
use super::marks::marks_of;
use super::sfen::{from_sfen, has_sfen};
use super::{
    BoardError, EMPTY_FIELD, FenError, FieldError, HandError, PositionError, RowError, SideError, read_men, rows,
};
use crate::board::{Army, Cells};
use crate::piece::{Flag, Man};
use crate::position::{Position, Slot, Turn};
use crate::ruleset::{Count, Hooks, Ruleset, SlotForm, Tokens};

/// What may stand around a FEN that has been pasted: straight and curly quotes, and a byte-order mark.
const WRAPPING: [char; 7] = ['"', '\'', '\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}', '\u{feff}'];

/// What a word processor makes of an empty field.
const DASHES: [char; 3] = ['–', '—', '−'];

/// Where the en passant field is among those after the side to move.
const EN_PASSANT_INDEX: usize = 1;

/// A position that has been parsed, but not validated.
pub(super) struct Draft<const W: usize> {
    pub pos: Position<W>,
    /// The men that get the `Unmoved` flag once every field has been read.
    pub unmoved: Cells<W>,
    pub steps: Vec<StepField>,
}

/// A field that holds a step. It is left unread, since a step can be read only in a valid position.
pub(super) struct StepField {
    pub slot: Slot,
    pub text: String,
}

/// The fields after the side to move. They are told apart by their form, since programs leave different ones out.
#[derive(Default)]
struct Fields<'a> {
    castling: Option<&'a str>,
    en_passant: Option<&'a str>,
    /// The limit of a count, which stands in place of en passant.
    limit: Option<u16>,
    countdowns: Option<&'a str>,
    halfmove_clock: Option<u16>,
    move_number: Option<u16>,
    named: Vec<(&'a str, &'a str)>,
}

impl<'a> Fields<'a> {
    fn parse(words: impl Iterator<Item = &'a str>, game_counts: bool) -> Result<Self, FenError> {
        let mut fields = Self::default();
        let mut words: Vec<&str> = words.collect();
        // Two numbers alone are the usual ones, of a FEN that lacks the en passant field.
        let numbers = words.iter().filter(|word| word.parse::<u16>().is_ok()).count();
        if game_counts && numbers != 2 {
            fields.limit = words.get(EN_PASSANT_INDEX).and_then(|word| word.parse().ok());
        }
        if fields.limit.is_some() {
            words[EN_PASSANT_INDEX] = EMPTY_FIELD;
        }

        for word in words {
            fields.add(word).map_err(|error| FenError::in_field(word, error))?;
        }
        Ok(fields)
    }

    fn add(&mut self, word: &'a str) -> Result<(), FieldError> {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        let is_number = word.trim_start_matches('-').starts_with(is_digit) && !word.contains(char::is_alphabetic);
        let read_counter = || word.parse().map_err(|_| FieldError::Counter);

        if let Some(named) = word.split_once('=') {
            self.named.push(named);
        } else if word.contains('+') {
            self.countdowns = Some(word);
        } else if is_number && self.halfmove_clock.is_none() {
            self.halfmove_clock = Some(read_counter()?);
        } else if is_number && self.move_number.is_none() {
            self.move_number = Some(read_counter()?);
        } else if self.en_passant.is_some() || self.halfmove_clock.is_some() {
            return Err(FieldError::Unexpected);
        } else if self.castling.is_none() && !word.contains(is_digit) {
            self.castling = Some(word);
        } else {
            self.en_passant = Some(word);
        }
        Ok(())
    }
}

impl<const W: usize> Ruleset<W> {
    /// Reads and validates a position. Rights that cannot exist are dropped, and `warnings` says so.
    pub fn read_fen(&self, text: &str, warnings: &mut Vec<String>) -> Result<Position<W>, FenError> {
        let draft = self.parse_fen(text, warnings)?;
        let without_steps = self.validate(draft.pos).map_err(FenError::Illegal)?;
        if draft.steps.is_empty() {
            return Ok(without_steps);
        }

        let mut pos = without_steps;
        for StepField { slot, text } in draft.steps {
            let step =
                self.parse_step(&without_steps, &text).map_err(|error| FenError::in_field(&text, error.into()))?;
            pos.set_slot(slot, step.bits());
        }
        self.resume_rules(&mut pos).map_err(FenError::Illegal)?;
        Ok(pos)
    }

    /// Reads a position that is still being set up. It can be written as a FEN, but need not be fit to play.
    pub fn read_unvalidated(&self, text: &str) -> Result<Position<W>, FenError> {
        Ok(self.parse_fen(text, &mut Vec::new())?.pos)
    }

    /// Reads one side's view of a position. A view lacks the other side, so it is never a valid position.
    pub(crate) fn read_view(&self, text: &str) -> Result<Position<W>, FenError> {
        let pos = self.read_unvalidated(text)?;
        if pos.turn != Turn::of(pos.turn.seat) {
            return Err(FenError::Illegal(PositionError::ViewInMidTurn));
        }
        Ok(pos)
    }

    /// The same while the men are being placed.
    pub(crate) fn read_view_of_set_up(&self, text: &str) -> Result<Position<W>, FenError> {
        let pos = self.parse_fen(text, &mut Vec::new())?.pos;
        if !pos.turn.is_placing || !self.start.turn.is_placing {
            return Err(FenError::Illegal(PositionError::NoPlacing));
        }
        Ok(pos)
    }

    /// Reads a variant file's start, and lets the rules add to it.
    pub(in crate::ruleset) fn read_start(&self, text: &str) -> Result<Position<W>, FenError> {
        let mut warnings = Vec::new();
        let mut pos = self.parse_fen(text, &mut warnings)?.pos;
        // A rule may abolish castling, and then the rights of the inherited start are no error.
        if self.spec.castling.is_some()
            && let Some(warning) = warnings.pop()
        {
            return Err(FenError::Illegal(PositionError::Warning(warning)));
        }

        for rule in &self.rules {
            rule.open(self, &mut pos);
        }
        self.validate(pos).map_err(FenError::Illegal)
    }

    fn parse_fen(&self, text: &str, warnings: &mut Vec<String>) -> Result<Draft<W>, FenError> {
        let is_wrapping = |symbol: char| symbol.is_whitespace() || WRAPPING.contains(&symbol);
        let text = from_address(text.trim_matches(is_wrapping), rows(&self.spec.board).count());
        let mut text = text.replace(" [", "[").replace(DASHES, EMPTY_FIELD);
        if has_sfen(&self.spec) {
            text = from_sfen(text.trim_start_matches("sfen ")).unwrap_or(text);
        }
        let mut words = text.split_whitespace();

        let men = words.next().ok_or(FenError::Board(BoardError::Empty))?;
        let mut pos = self.place_men(men)?;
        let seat = self.read_side_to_move(words.next()).map_err(FenError::Side)?;
        let fields = Fields::parse(words, self.spec.count_slot().is_some())?;

        pos.halfmove_clock = fields.halfmove_clock.unwrap_or(0);
        if let (Some(slot), Some(limit @ 1..)) = (self.spec.count_slot(), fields.limit) {
            Count { limit, plies: std::mem::take(&mut pos.halfmove_clock) }.put_in(&mut pos, slot);
        }
        pos.number = fields.move_number.unwrap_or(1).max(1);
        self.place_start_tokens(&mut pos);
        self.begin_turn(&mut pos, seat, None);
        if let Some(text) = fields.countdowns {
            self.read_countdowns(&mut pos, text).map_err(|error| FenError::in_field(text, error))?;
        }

        let rights = fields.castling.unwrap_or(EMPTY_FIELD);
        let unmoved = self.implied_unmoved(&pos, rights, warnings).map_err(FenError::Castling)?;
        let mut draft = Draft { pos, unmoved, steps: Vec::new() };
        for (name, value) in fields.named {
            self.read_named(&mut draft, &name.to_lowercase(), value)
                .map_err(|error| FenError::in_field(&format!("{name}={value}"), error))?;
        }

        for cell in draft.unmoved {
            draft.pos.set_flag(cell, Flag::Unmoved, true);
        }
        self.forget_lost_rights(&mut draft.pos);
        self.read_ep_targets(&mut draft.pos, fields.en_passant.unwrap_or(EMPTY_FIELD), warnings)?;
        Ok(draft)
    }

    /// A position with the men of the first field, and nothing else.
    fn place_men(&self, text: &str) -> Result<Position<W>, FenError> {
        let spec = &self.spec;
        let placement = read_men(&spec.board, &spec.pieces, text)?;

        let mut pos = Position::empty();
        for (cell, man) in placement.men {
            if let Some(mark) = marks_of(man).find(|mark| !spec.flags.contains(&mark.flag)) {
                let cell = spec.board.name(cell).to_string();
                return Err(FenError::Board(BoardError::UnusedMark { mark: mark.symbol, cell }));
            }
            let is_royal = man.is(Flag::Royal) || spec.piece(man.kind()).royal;
            pos.put(self.move_classes(), cell, man.with(Flag::Royal, is_royal));
        }
        for cell in placement.walls {
            if !spec.has_walls {
                let error = RowError::NoHole { cell: spec.board.name(cell).to_string() };
                return Err(FenError::Board(BoardError::Rank { rank: spec.board.rank(cell) + 1, error }));
            }
            pos.toggle_wall(cell);
        }
        for man in placement.held {
            self.put_in_hand(&mut pos, man).map_err(FenError::Hand)?;
        }
        Ok(pos)
    }

    fn put_in_hand(&self, pos: &mut Position<W>, man: Man) -> Result<(), HandError> {
        if !self.spec.has_hands {
            return Err(HandError::NoHands);
        }

        // A royal man is in hand only while it waits to be placed.
        let piece = self.spec.piece(man.kind());
        let can_be_held = !piece.royal || self.has_hook(Hooks::PLACING) || self.spec.reserve.contains(&man);
        if !can_be_held || pos.hand(man.army())[usize::from(man.kind())] == u8::MAX {
            return Err(HandError::Full { piece: piece.name.clone() });
        }
        pos.add_to_hand(man.army(), man.kind(), 1);
        Ok(())
    }

    /// Lays the tokens as they lie unless a field says otherwise.
    fn place_start_tokens(&self, pos: &mut Position<W>) {
        for (slot, spec) in self.spec.each_slot() {
            if let SlotForm::Tokens { start: Tokens(bits), .. } = spec.form {
                pos.set_slot(slot, bits);
            }
        }
    }

    fn read_side_to_move(&self, word: Option<&str>) -> Result<Army, SideError> {
        let board = &self.spec.board;
        let Some(word) = word else {
            let letters = board.armies().map(|seat| board.army_letter(seat).into()).collect();
            return Err(SideError::Missing { letters });
        };
        board.parse_army(word).map_err(SideError::UnknownArmy)
    }
}
