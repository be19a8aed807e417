//! Writing a FEN. A named field appears only where a plain FEN would imply something else.

use super::marks::{Place, marks_of};
use super::{EMPTY_FIELD, Row, rows};
use crate::board::{Army, Cell, Region};
use crate::piece::{Flag, Kind, Man, PROMOTED_SIGN};
use crate::position::{Position, Slot, Step};
use crate::ruleset::{Count, Ruleset, SlotForm, Spec, Tokens};

impl<const W: usize> Ruleset<W> {
    pub fn fen(&self, pos: &Position<W>) -> String {
        let castling = self.write_castling(pos);
        let unmoved = self.write_unmoved(pos, &castling);
        let side_to_move = self.spec.board.army_letter(pos.turn.seat).to_string();
        let count =
            self.spec.count_slot().and_then(|slot| Count::in_slot(pos, slot)).filter(|_| pos.ep_targets.is_empty());
        let en_passant = count.map_or_else(|| self.write_ep_targets(pos), |count| count.limit.to_string());
        let mut fields = vec![self.write_men(pos), side_to_move, castling, en_passant];
        if let Some(countdowns) = self.write_countdowns(pos) {
            fields.push(countdowns);
        }
        fields.push(count.map_or(pos.halfmove_clock, |count| count.plies).to_string());
        fields.push(pos.number.to_string());

        let mut push_named = |name: &str, value: Option<String>| {
            if let Some(value) = value {
                fields.push(format!("{name}={value}"));
            }
        };
        push_named("unmoved", unmoved);
        push_named(if pos.turn.is_placing { "placing" } else { "turn" }, self.write_progress(pos));
        push_named("out", self.write_out(pos));
        push_named("frozen", self.write_armies(|army| pos.seats().frozen[army]));
        for (slot, spec) in self.spec.each_slot() {
            push_named(spec.name, self.write_slot(pos, slot, spec.form));
        }
        fields.join(" ")
    }

    fn write_men(&self, pos: &Position<W>) -> String {
        let spec = &self.spec;
        let mut text = write_rows(spec, pos.walls().resized(), |cell| pos.men().contains(cell).then(|| pos.at(cell)));
        if !spec.has_hands {
            return text;
        }

        text.push('[');
        for army in spec.board.armies() {
            let held: Vec<_> = pos.held(army).collect();
            for (kind, count) in held.into_iter().rev() {
                text += &man_text(spec, Man::new(army, kind)).repeat(count.into());
            }
        }
        text.push(']');
        text
    }

    fn write_countdowns(&self, pos: &Position<W>) -> Option<String> {
        join(self.countdowns().map(|(slot, from)| (from - pos.slot(slot)).to_string()), "+")
    }

    /// The unmoved men, unless they are those that the `castling` field implies.
    fn write_unmoved(&self, pos: &Position<W>, castling: &str) -> Option<String> {
        let unmoved = pos.flagged(Flag::Unmoved);
        if self.implied_unmoved(pos, castling, &mut Vec::new()).is_ok_and(|implied| implied == unmoved) {
            return None;
        }
        if unmoved.is_empty() {
            return Some(EMPTY_FIELD.into());
        }
        Some(self.spec.board.region_text(unmoved.resized(), ","))
    }

    /// How far the turn has come, unless it is as a plain FEN implies.
    fn write_progress(&self, pos: &Position<W>) -> Option<String> {
        let turn = pos.turn;
        let mut implied = *pos;
        self.begin_turn(&mut implied, turn.seat, None);
        if turn.made == 0 && turn.length == implied.turn.length && turn.is_placing == implied.turn.is_placing {
            return None;
        }
        Some(format!("{}/{}", turn.made, turn.length))
    }

    /// The seats that are out, each with the seat that has its men: `r:w`.
    fn write_out(&self, pos: &Position<W>) -> Option<String> {
        let board = &self.spec.board;
        let seats = pos.seats();
        let item = |seat: Army| format!("{}:{}", board.army_letter(seat), board.army_letter(seats.commander(seat)));
        join(board.armies().filter(|&seat| seats.is_out(seat)).map(item), ",")
    }

    fn write_armies(&self, is_listed: impl Fn(Army) -> bool) -> Option<String> {
        let board = &self.spec.board;
        join(board.armies().filter(|&army| is_listed(army)).map(|army| board.army_letter(army).to_string()), ",")
    }

    /// The value of a slot's field, unless the field is left out.
    fn write_slot(&self, pos: &Position<W>, slot: Slot, form: SlotForm) -> Option<String> {
        let value = pos.slot(slot);
        let default = match form {
            SlotForm::Tokens { start: Tokens(bits), .. } => bits,
            _ => 0,
        };
        if value == default {
            return None;
        }

        let board = &self.spec.board;
        match form {
            SlotForm::Countdown { .. } | SlotForm::Count | SlotForm::Memory => None,
            SlotForm::Number { .. } => Some(value.to_string()),
            SlotForm::Cell => pos.cell_in(slot).map(|cell| board.name(cell).to_string()),
            SlotForm::Kind => Some(self.spec.piece((value - 1) as Kind).symbol.clone()),
            SlotForm::Seats => self.write_armies(|seat| pos.has_seat_in(slot, seat)),
            SlotForm::Tokens { .. } => Some(Tokens(value).text(board)),
            SlotForm::Step => Some(self.step_text(Step::from_bits(value)).to_string()),
        }
    }
}

/// The men on the board, with one slash between ranks and two between levels.
pub fn write_rows(spec: &Spec, walls: Region, man_on: impl Fn(Cell) -> Option<Man>) -> String {
    let board = &spec.board;
    let is_empty = |cell: Cell| board.cells.contains(cell) && !walls.contains(cell) && man_on(cell).is_none();

    let mut text = String::new();
    for Row { level, rank } in rows(board) {
        for run in board.row(level, rank).chunk_by(|&left, &right| is_empty(left) && is_empty(right)) {
            if is_empty(run[0]) {
                text += &run.len().to_string();
            } else if let Some(man) = man_on(run[0]) {
                text += &man_text(spec, man);
            } else {
                text.push('*');
            }
        }
        if rank > 0 {
            text += "/";
        } else if level > 0 {
            text += "//";
        }
    }
    text
}

/// A man's letter, with its army, facing and marks.
pub fn man_text(spec: &Spec, man: Man) -> String {
    let piece = spec.piece(man.kind());
    // A man of a royal kind needs no mark to say so.
    let marked = man.with(Flag::Royal, man.is(Flag::Royal) && !piece.royal);
    let marks = |place: Place| marks_of(marked).filter(move |mark| mark.place == place).map(|mark| mark.symbol);

    let mut text: String = marks(Place::Before).collect();
    if piece.base.is_some() {
        text.push(PROMOTED_SIGN);
    }
    if spec.board.is_multiplayer() {
        text.push(spec.board.army_letter(man.army()));
        text.push(piece.letter);
    } else if man.army() == Army::WHITE {
        text.push(piece.letter);
    } else {
        text.push(piece.letter.to_ascii_lowercase());
    }
    if man.facing() > 0 {
        text += &format!("({})", man.facing());
    }
    text.extend(marks(Place::After));
    text
}

/// `None` if there are no items.
fn join(items: impl Iterator<Item = String>, separator: &str) -> Option<String> {
    items.reduce(|text, item| text + separator + &item)
}
