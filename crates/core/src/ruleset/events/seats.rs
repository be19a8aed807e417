//! What a move does to the other seats: checks, lost turns, and who commands whose men.

use super::{EventKind, Teller};
use crate::board::Army;
use crate::position::Position;
use crate::words::list;

impl<const W: usize> Teller<'_, W> {
    pub(super) fn tell_checks(&mut self, before: &Position<W>, after: &Position<W>) {
        let rules = self.rules;
        let side = rules.spec.side_of(before.turn.seat);
        let foes = rules.survivors(after).filter(|&seat| rules.spec.side_of(seat) != side);
        let checked = foes.filter(|&seat| rules.in_check(after, seat) && !rules.in_check(before, seat));
        let names: Vec<&str> = checked.map(|seat| self.name(seat)).collect();
        if !names.is_empty() {
            self.say(EventKind::Check, format!("That put {} in check.", list(&names, "and")));
        }
    }

    /// `judged` is the position after the move, before the turn is passed on to a seat that can move.
    pub(super) fn tell_seats(&mut self, before: &Position<W>, judged: &Position<W>, after: &Position<W>) {
        let seats = self.rules.spec.board.armies().len() as u8;
        let mover = before.turn.seat;
        let place = |seat: Army| (seat.0 + seats - judged.turn.seat.0) % seats;
        for seat in (1..=seats).map(|later| Army((mover.0 + later) % seats)) {
            if before.seats().is_out(seat) {
                continue;
            }
            let name = self.name(seat);
            let is_frozen = after.seats().frozen[seat];
            let was_frozen = before.seats().frozen[seat];
            if after.seats().is_out(seat) {
                let cause = if judged.seats().is_out(seat) { "" } else { " had no legal move and" };
                let heir = self.name(after.seats().commander(seat));
                self.say(EventKind::Seat, format!("{name}{cause} is out, and {heir} took over {name}'s men."));
            } else if is_frozen && !was_frozen {
                self.say(EventKind::Seat, format!("{name} was mated, and is frozen until the mate is lifted."));
            } else if was_frozen && !is_frozen {
                self.say(EventKind::Seat, format!("{name} is no longer frozen."));
            } else if place(seat) < place(after.turn.seat) {
                self.say(EventKind::Forfeit, format!("{name} had no legal move, and lost the turn."));
            }
        }
    }
}
