//! The true record of each game, since XBoard's own has the plies that drew it.

use super::{XBoard, wire};
use crate::files;
use crate::output::say;
use hensoku_core::pgn::Scoresheet;

impl XBoard {
    /// Adds the game to the file, once. `result` is XBoard's word on a game that the rules have not ended.
    pub(super) fn save_game(&mut self, result: &str) {
        let game = &self.session.game;
        let is_new = !game.choices().is_empty() && self.saved.replace(game.fen()) != Some(game.fen());
        let Some(path) = self.extras.game_file.as_ref().filter(|_| is_new) else { return };
        let mut tags = files::tags_for("XBoard game", game);
        if let Some(seat) = self.last_seat {
            tags.set_player(seat.index(), crate::NAME_AND_VERSION);
        }
        let given = Some(result).filter(|result| ["1-0", "0-1", "1/2-1/2"].contains(result)).unwrap_or("*");
        let result = game.outcome().map_or(given.into(), |outcome| outcome.score());
        if let Err(error) =
            files::append_game(&Scoresheet { tags, game: game.clone(), notes: Vec::new(), result }, path)
        {
            say!("tellusererror {}", wire::harmless(&error.to_string()));
        }
    }
}
