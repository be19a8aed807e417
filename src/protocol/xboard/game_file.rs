//! The true record of each game, since XBoard's own has the plies that drew it.

use super::{XBoard, wire};
use crate::output::say;
use crate::pgn::{Scoresheet, Tags};

impl XBoard {
    /// Adds the game to the file, once. `result` is XBoard's word on a game that the rules have not ended.
    pub(super) fn save_game(&mut self, result: &str) {
        let record = &self.session.record;
        let is_new = !record.choices().is_empty() && self.saved.replace(record.fen()) != Some(record.fen());
        let Some(path) = self.extras.game_file.as_ref().filter(|_| is_new) else { return };
        let mut tags = Tags::for_game("XBoard game", record);
        if let Some(seat) = self.last_seat {
            tags.set_player(seat.index(), crate::NAME_AND_VERSION);
        }
        let given = Some(result).filter(|result| ["1-0", "0-1", "1/2-1/2"].contains(result)).unwrap_or("*");
        let result = record.outcome().map_or(given.into(), |outcome| outcome.score());
        if let Err(error) = (Scoresheet { tags, record: record.clone(), notes: Vec::new(), result }).append_to(path) {
            say!("tellusererror {}", wire::harmless(&error.to_string()));
        }
    }
}
