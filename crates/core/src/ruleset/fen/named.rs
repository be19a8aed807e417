//! Reading the fields that FEN itself lacks: the countdowns, and those of the form `name=value`.

use super::read::{Draft, StepField};
use super::{FieldError, items};
use crate::board::{Army, Cell, Cells};
use crate::piece::kind_of_symbol;
use crate::position::{Position, Slot, Turn};
use crate::ruleset::{Ruleset, SlotForm, Tokens};
use crate::words::did_you_mean;

impl<const W: usize> Ruleset<W> {
    /// Reads what is left, as in `3+2`, or what is spent, as Lichess writes it: `+0+1`.
    pub(super) fn read_countdowns(&self, pos: &mut Position<W>, text: &str) -> Result<(), FieldError> {
        let gives_spent = text.starts_with('+');
        let numbers: Vec<&str> = text.strip_prefix('+').unwrap_or(text).split('+').collect();
        if numbers.len() != self.countdowns().count() {
            return Err(FieldError::Countdowns);
        }

        for ((slot, from), number) in self.countdowns().zip(numbers) {
            let number = read_number(number, from)?;
            pos.set_slot(slot, if gives_spent { number } else { from - number });
        }
        Ok(())
    }

    /// Reads a field whose `name` is in lower case.
    pub(super) fn read_named(&self, draft: &mut Draft<W>, name: &str, value: &str) -> Result<(), FieldError> {
        let pos = &mut draft.pos;
        match name {
            "unmoved" => draft.unmoved = self.read_unmoved(pos, value)?,
            "out" if self.is_multiplayer() && !self.spec.has_teams => self.read_out(pos, value)?,
            "frozen" if self.spec.has_teams => self.read_frozen(pos, value)?,
            "turn" => read_progress(&mut pos.turn, value)?,
            "placing" => {
                pos.turn = Turn { is_placing: true, ..Turn::of(pos.turn.seat) };
                read_progress(&mut pos.turn, value)?;
            }
            _ => self.read_slot(draft, name, value)?,
        }
        Ok(())
    }

    fn read_slot(&self, draft: &mut Draft<W>, name: &str, value: &str) -> Result<(), FieldError> {
        let Some((slot, spec)) = self.spec.each_slot().find(|(_, spec)| spec.name == name) else {
            return Err(self.unknown_field(name));
        };

        let pos = &mut draft.pos;
        match spec.form {
            SlotForm::Number { max } => pos.set_slot(slot, read_number(value, max)?),
            SlotForm::Cell => {
                let cell = self.spec.board.cell_named(value).ok_or(FieldError::UnknownCell)?;
                pos.set_cell_in(slot, Some(cell));
            }
            SlotForm::Kind => {
                let kind = kind_of_symbol(&self.spec.pieces, value).ok_or(FieldError::UnknownPiece)?;
                pos.set_slot(slot, u32::from(kind) + 1);
            }
            SlotForm::Tokens { .. } => {
                let Tokens(bits) = Tokens::read(&self.spec.board, value)?;
                pos.set_slot(slot, bits);
            }
            SlotForm::Seats => self.read_seats(pos, slot, value)?,
            SlotForm::Step => draft.steps.push(StepField { slot, text: value.into() }),
            SlotForm::Countdown { .. } | SlotForm::Count | SlotForm::Memory => return Err(self.unknown_field(name)),
        }
        Ok(())
    }

    fn unknown_field(&self, name: &str) -> FieldError {
        let known = self.spec.slots.iter().filter(|spec| spec.form.has_named_field());
        let known = known.map(|spec| spec.name).chain(["unmoved", "turn"]);
        FieldError::UnknownName { hint: did_you_mean(name, known) }
    }

    fn read_unmoved(&self, pos: &Position<W>, text: &str) -> Result<Cells<W>, FieldError> {
        let can_use_flag = |cell: Cell| {
            let man = pos.at(cell);
            let has_other_use =
                self.tables.move_table(man).needs_unmoved || self.spec.rights_by_file.contains(man.kind());
            self.castles.cells.contains(cell) || has_other_use
        };

        let mut unmoved = Cells::NONE;
        for name in items(text) {
            match self.spec.board.cell_named(name) {
                Some(cell) if pos.men().contains(cell) && can_use_flag(cell) => unmoved |= Cells::one(cell),
                _ => return Err(FieldError::NotUnmoved { cell: name.into() }),
            }
        }
        Ok(unmoved)
    }

    /// Reads the seats that are out, each with the seat that has its men: `r:w`.
    fn read_out(&self, pos: &mut Position<W>, text: &str) -> Result<(), FieldError> {
        for item in text.split(',') {
            let (seat, heir) = item.split_once(':').ok_or(FieldError::OutSyntax)?;
            let seat = self.read_army(seat)?;
            let heir = self.read_army(heir)?;
            if seat == heir || pos.seats().is_out(heir) || pos.seats().is_out(seat) {
                return Err(FieldError::WrongHeir);
            }
            pos.change_seats(|seats| seats.bequeath(seat, heir));
        }
        Ok(())
    }

    fn read_frozen(&self, pos: &mut Position<W>, text: &str) -> Result<(), FieldError> {
        for letter in text.split(',') {
            let army = self.read_army(letter)?;
            pos.change_seats(|seats| seats.frozen[army] = true);
        }
        Ok(())
    }

    fn read_seats(&self, pos: &mut Position<W>, slot: Slot, text: &str) -> Result<(), FieldError> {
        for letter in text.split(',') {
            pos.set_seat_in(slot, self.read_army(letter)?, true);
        }
        Ok(())
    }

    fn read_army(&self, letter: &str) -> Result<Army, FieldError> {
        self.spec.board.parse_army(letter).map_err(FieldError::UnknownArmy)
    }
}

/// Reads how far a turn has come: `1/2` for one move made out of two.
fn read_progress(turn: &mut Turn, text: &str) -> Result<(), FieldError> {
    let (made, length) = text.split_once('/').ok_or(FieldError::TurnSyntax)?;
    turn.made = read_number(made, u8::MAX.into())? as u8;
    turn.length = read_number(length, u8::MAX.into())? as u8;
    if turn.made >= turn.length {
        return Err(FieldError::TurnOver);
    }
    Ok(())
}

fn read_number(text: &str, max: u32) -> Result<u32, FieldError> {
    match text.parse() {
        Ok(number) if number <= max => Ok(number),
        _ => Err(FieldError::Number { text: text.into(), max }),
    }
}
