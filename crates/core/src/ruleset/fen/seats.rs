//! The fields `out=` and `frozen=`, for games of three and four.

use crate::position::Position;
use crate::ruleset::Ruleset;

impl<const W: usize> Ruleset<W> {
    /// Reads seats joined by commas, each with the seat that has its men: `r:w`.
    pub(super) fn read_out(&self, pos: &mut Position<W>, text: &str) -> Result<(), String> {
        let board = &self.spec.board;
        for item in text.split(',') {
            let (seat, heir) = item.split_once(':').ok_or("write the seat, a colon and the seat that has its men")?;
            let (seat, heir) = (board.army_lettered(seat)?, board.army_lettered(heir)?);
            if seat == heir || pos.seats().is_out(heir) || pos.seats().is_out(seat) {
                return Err("a seat goes out once, and its men pass to another that is still in the game".into());
            }
            pos.change_seats(|seats| seats.bequeath(seat, heir));
        }
        Ok(())
    }

    pub(super) fn read_frozen(&self, pos: &mut Position<W>, text: &str) -> Result<(), String> {
        for letter in text.split(',') {
            let seat = self.spec.board.army_lettered(letter)?;
            pos.change_seats(|seats| seats.frozen[seat] = true);
        }
        Ok(())
    }

    pub(super) fn write_seats(&self, pos: &Position<W>) -> impl Iterator<Item = String> {
        let (board, seats) = (&self.spec.board, pos.seats());
        let out = board.armies().filter(|&seat| seats.is_out(seat));
        let out = out.map(|seat| format!("{}:{}", board.army_letter(seat), board.army_letter(seats.commander(seat))));
        let frozen = board.armies().filter(|&seat| seats.frozen[seat]).map(|seat| board.army_letter(seat).to_string());
        let fields: [(&str, Vec<String>); 2] = [("out", out.collect()), ("frozen", frozen.collect())];
        fields
            .into_iter()
            .filter(|(_, items)| !items.is_empty())
            .map(|(name, items)| format!("{name}={}", items.join(",")))
    }
}
