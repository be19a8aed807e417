//! Reading a FEN.

use super::men::foreign_mark;
use super::{FenError, read_men};
use crate::board::{Army, Cells};
use crate::piece::{Flag, kind_lettered};
use crate::position::{Position, Slot, Turn};
use crate::ruleset::{Hooks, Ruleset, SlotForm, Tokens};
use crate::words::{did_you_mean, list, quoted};

/// The fields after the side to move, told apart by their form, since programs leave different ones out.
#[derive(Default)]
struct Fields<'a> {
    castling: Option<&'a str>,
    ep_targets: Option<&'a str>,
    countdown: Option<&'a str>,
    counters: Vec<u16>,
    named: Vec<(&'a str, &'a str)>,
}

impl<'a> Fields<'a> {
    fn sort(words: impl Iterator<Item = &'a str>) -> Result<Self, FenError> {
        let mut fields = Self::default();
        for word in words {
            let bad = |cause: &str| FenError::Field(quoted(word), cause.into());
            let is_number = word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
                && !word.contains(char::is_alphabetic);
            let has_cell = word.contains(|c: char| c.is_ascii_digit());
            if let Some(named) = word.split_once('=') {
                fields.named.push(named);
            } else if word.contains('+') {
                fields.countdown = Some(word);
            } else if is_number && fields.counters.len() < 2 {
                fields.counters.push(word.parse().map_err(|_| bad("a move counter is a number from 0 to 65535"))?);
            } else if fields.ep_targets.is_some() || !fields.counters.is_empty() {
                return Err(bad("it is neither a move counter nor name=value"));
            } else if fields.castling.is_none() && !has_cell {
                fields.castling = Some(word);
            } else {
                fields.ep_targets = Some(word);
            }
        }
        Ok(fields)
    }
}

impl<const W: usize> Ruleset<W> {
    /// Reads and validates a position. Rights that cannot exist are dropped, and `warnings` says so.
    pub fn read_fen(&self, text: &str, warnings: &mut Vec<String>) -> Result<Position<W>, FenError> {
        let (pos, steps) = self.parse_fen(text, warnings)?;
        let mut pos = self.validate(pos)?;
        if steps.is_empty() {
            return Ok(pos);
        }
        let plain = pos;
        for (slot, text) in steps {
            let step = self.read_step(&plain, &text).map_err(|error| FenError::Field(quoted(&text), error.reason))?;
            pos.set_slot(slot, step.bits());
        }
        self.resume(&mut pos).map_err(FenError::Illegal)?;
        Ok(pos)
    }

    /// Reads one side's view of a position. It lacks the other side, so it is never a valid position.
    pub fn read_view(&self, text: &str) -> Result<Position<W>, FenError> {
        let (pos, _) = self.parse_fen(text, &mut Vec::new())?;
        let is_plain = pos.turn == Turn::of(pos.turn.seat);
        if is_plain { Ok(pos) } else { Err(FenError::Illegal("a view stands between two turns".into())) }
    }

    /// Reads a variant file's start, and lets the rules add to it.
    pub(in crate::ruleset) fn read_start(&self, text: &str) -> Result<Position<W>, FenError> {
        let mut warnings = Vec::new();
        let (mut pos, _) = self.parse_fen(text, &mut warnings)?;
        // A rule may abolish castling, and then the rights of the inherited start are no fault.
        if let Some(warning) = warnings.pop().filter(|_| self.spec.castling.is_some()) {
            return Err(FenError::Illegal(warning));
        }
        self.rules.iter().for_each(|rule| rule.open(self, &mut pos));
        self.validate(pos)
    }

    /// Fields that hold steps are returned unread, since a step can be read only in a valid position.
    fn parse_fen(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(Position<W>, Vec<(Slot, String)>), FenError> {
        let is_wrapping = |c: char| c.is_whitespace() || "\"'\u{201c}\u{201d}\u{2018}\u{2019}\u{feff}".contains(c);
        let text = text.trim_matches(is_wrapping).replace(" [", "[");
        let mut words = text.split_whitespace();
        let mut pos = self.place_men(words.next().ok_or(FenError::Board("the FEN is empty".into()))?)?;
        let seat = self.read_seat(words.next())?;
        let fields = Fields::sort(words)?;
        pos.halfmove_clock = fields.counters.first().copied().unwrap_or(0);
        pos.number = fields.counters.get(1).copied().unwrap_or(1).max(1);
        for (slot, spec) in self.spec.each_slot() {
            if let SlotForm::Tokens { start, .. } = spec.form {
                pos.set_slot(slot, start.0);
            }
        }
        self.begin_turn(&mut pos, seat, None);
        if let Some(countdown) = fields.countdown {
            self.read_countdown(&mut pos, countdown).map_err(|cause| FenError::Field(quoted(countdown), cause))?;
        }
        let mut unmoved = self.implied_unmoved(&pos, fields.castling.unwrap_or("-"), warnings)?;
        let mut steps = Vec::new();
        for (name, value) in fields.named {
            self.read_named(&mut pos, &mut unmoved, &mut steps, &name.to_lowercase(), value)
                .map_err(|cause| FenError::Field(quoted(&format!("{name}={value}")), cause))?;
        }
        unmoved.iter().for_each(|cell| pos.set_flag(cell, Flag::Unmoved, true));
        self.forget_lost_rights(&mut pos);
        self.read_passings(&mut pos, fields.ep_targets.unwrap_or("-"), warnings)?;
        Ok((pos, steps))
    }

    fn place_men(&self, text: &str) -> Result<Position<W>, FenError> {
        let (spec, mut pos) = (&self.spec, Position::empty());
        let placement = read_men(&spec.board, &spec.pieces, text)?;
        for (cell, man) in placement.men {
            if let Some(mark) = foreign_mark(spec, man) {
                let cell = spec.board.name(cell);
                return Err(FenError::Board(format!("the mark '{mark}' on {cell} means nothing in this game")));
            }
            pos.put(
                self.move_classes(),
                cell,
                man.with(Flag::Royal, man.is(Flag::Royal) || spec.piece(man.kind()).royal),
            );
        }
        for man in placement.held {
            let piece = spec.piece(man.kind());
            if !spec.has_hands {
                return Err(FenError::Hand("this game has no hands".into()));
            } else if piece.royal && !self.has_hook(Hooks::PLACING)
                || pos.hand(man.army())[usize::from(man.kind())] == u8::MAX
            {
                return Err(FenError::Hand(format!("it cannot hold another {}", piece.name)));
            }
            pos.add_to_hand(man.army(), man.kind(), 1);
        }
        Ok(pos)
    }

    fn read_seat(&self, word: Option<&str>) -> Result<Army, FenError> {
        let board = &self.spec.board;
        let letters: Vec<String> = board.armies().map(|seat| board.army_letter(seat).into()).collect();
        let word = word.ok_or_else(|| FenError::Side(format!("it is missing; add {}", list(&letters, "or"))))?;
        board.army_lettered(word).map_err(FenError::Side)
    }

    /// Each army's countdown, and what it counts from.
    pub(super) fn countdowns(&self) -> impl Iterator<Item = (Slot, u32)> {
        self.spec.each_slot().filter_map(|(slot, spec)| match spec.form {
            SlotForm::Countdown { from } => Some((slot, from)),
            _ => None,
        })
    }

    /// Reads what is left, as in `3+2`, or what is spent, as Lichess writes it: `+0+1`.
    fn read_countdown(&self, pos: &mut Position<W>, text: &str) -> Result<(), String> {
        let numbers: Vec<&str> = text.strip_prefix('+').unwrap_or(text).split('+').collect();
        if numbers.len() != self.countdowns().count() {
            return Err("this game does not count checks in this way".into());
        }
        for ((slot, from), number) in self.countdowns().zip(numbers) {
            let number = read_number(number, from)?;
            pos.set_slot(slot, if text.starts_with('+') { number } else { from - number });
        }
        Ok(())
    }

    fn read_named(
        &self,
        pos: &mut Position<W>,
        unmoved: &mut Cells<W>,
        steps: &mut Vec<(Slot, String)>,
        name: &str,
        value: &str,
    ) -> Result<(), String> {
        let slot = self.spec.each_slot().find(|(_, spec)| spec.name == name);
        match (name, slot.map(|(slot, spec)| (slot, spec.form))) {
            ("unmoved", _) => *unmoved = self.read_unmoved(pos, value)?,
            ("out", _) if self.is_crowded() && !self.spec.has_teams => self.read_out(pos, value)?,
            ("frozen", _) if self.spec.has_teams => self.read_frozen(pos, value)?,
            ("turn" | "placing", _) => {
                let (made, length) =
                    value.split_once('/').ok_or("write moves made, a slash and moves in all: turn=1/2")?;
                let [made, length] = [read_number(made, 255)? as u8, read_number(length, 255)? as u8];
                if made >= length {
                    return Err("the turn must have a move left".into());
                }
                if name == "placing" {
                    pos.turn = Turn { is_placing: true, ..Turn::of(pos.turn.seat) };
                }
                (pos.turn.made, pos.turn.length) = (made, length);
            }
            (_, Some((slot, SlotForm::Number { max }))) => pos.set_slot(slot, read_number(value, max)?),
            (_, Some((slot, SlotForm::Cell))) => {
                pos.set_cell_in(slot, Some(self.spec.board.cell_named(value).ok_or("it is no cell of this board")?));
            }
            (_, Some((slot, SlotForm::Kind))) => {
                let kind = value.parse().ok().and_then(|letter| kind_lettered(&self.spec.pieces, letter));
                pos.set_slot(slot, u32::from(kind.ok_or("it is no piece's letter")?) + 1);
            }
            (_, Some((slot, SlotForm::Tokens { .. }))) => pos.set_slot(slot, Tokens::read(&self.spec.board, value)?.0),
            (_, Some((slot, SlotForm::Seats))) => {
                value.split(',').try_for_each(|letter| {
                    self.spec.board.army_lettered(letter).map(|seat| pos.set_seat_in(slot, seat, true))
                })?;
            }
            (_, Some((slot, SlotForm::Step))) => steps.push((slot, value.into())),
            _ => {
                let known = self.spec.slots.iter().map(|spec| spec.name).chain(["unmoved", "turn"]);
                return Err(format!("this game has no such field{}", did_you_mean(name, known)));
            }
        }
        Ok(())
    }

    fn read_unmoved(&self, pos: &Position<W>, text: &str) -> Result<Cells<W>, String> {
        let can_tell = |cell| {
            pos.occupied().contains(cell)
                && (self.castles.cells.contains(cell) || self.tables.move_table(pos.at(cell)).needs_unmoved)
        };
        let read = |name: &str| {
            let cell = self.spec.board.cell_named(name).filter(|&cell| can_tell(cell));
            cell.ok_or_else(|| format!("no man on {} can count as unmoved", quoted(name)))
        };
        text.split(',').filter(|&name| name != "-").map(read).collect()
    }
}

fn read_number(text: &str, max: u32) -> Result<u32, String> {
    text.parse()
        .ok()
        .filter(|&number| number <= max)
        .ok_or_else(|| format!("{} is not a number from 0 to {max}", quoted(text)))
}
