//! Writing a FEN. A named field appears only where a plain FEN would imply something else.

use super::men::write_men;
use crate::piece::Flag;
use crate::position::{Position, Step};
use crate::ruleset::{Ruleset, SlotForm, Tokens};

impl<const W: usize> Ruleset<W> {
    pub fn fen(&self, pos: &Position<W>) -> String {
        let castling = self.write_castling(pos);
        let unmoved = pos.flagged(Flag::Unmoved);
        let is_implied = self.implied_unmoved(pos, &castling, &mut Vec::new()).is_ok_and(|implied| implied == unmoved);
        let mut fields = vec![
            write_men(&self.spec, pos),
            self.spec.board.army_letter(pos.turn.seat).into(),
            castling,
            self.write_passings(pos),
        ];
        let countdowns: Vec<String> =
            self.countdowns().map(|(slot, from)| (from - pos.slot(slot)).to_string()).collect();
        fields.extend((!countdowns.is_empty()).then(|| countdowns.join("+")));
        fields.extend([pos.halfmove_clock, pos.number].map(|counter| counter.to_string()));
        if !is_implied {
            let cells = if unmoved.any() { self.spec.board.region_text(unmoved.resized(), ",") } else { "-".into() };
            fields.push(format!("unmoved={cells}"));
        }
        let mut plain = *pos;
        self.begin_turn(&mut plain, pos.turn.seat, None);
        if pos.turn.is_placing != plain.turn.is_placing || (pos.turn.made, pos.turn.length) != (0, plain.turn.length) {
            let name = if pos.turn.is_placing { "placing" } else { "turn" };
            fields.push(format!("{name}={}/{}", pos.turn.made, pos.turn.length));
        }
        fields.extend(self.write_seats(pos));
        for (slot, spec) in self.spec.each_slot() {
            let value = match (spec.form, pos.slot(slot)) {
                (SlotForm::Tokens { start, .. }, bits) if bits == start.0 => continue,
                (SlotForm::Tokens { .. }, bits) => Tokens(bits).text(&self.spec.board),
                (SlotForm::Countdown { .. }, _) | (_, 0) => continue,
                (SlotForm::Number { .. }, number) => number.to_string(),
                (SlotForm::Cell, number) => self.spec.board.name((number - 1) as u8).into(),
                (SlotForm::Kind, number) => self.spec.piece((number - 1) as u8).letter.into(),
                (SlotForm::Seats, _) => {
                    let seats = self.spec.board.armies().filter(|&seat| pos.has_seat_in(slot, seat));
                    seats.map(|seat| self.spec.board.army_letter(seat).to_string()).collect::<Vec<_>>().join(",")
                }
                (SlotForm::Step, bits) => self.step_text(Step::from_bits(bits)).to_string(),
            };
            fields.push(format!("{}={value}", spec.name));
        }
        fields.join(" ")
    }
}
