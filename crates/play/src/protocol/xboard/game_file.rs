//! The true PGN of each game, since XBoard's own has the plies that drew it.

use super::{XBoard, tell_error};
use crate::{NAME_AND_VERSION, files};
use hensoku_core::pgn::Scoresheet;

impl XBoard {
    /// Adds the game to the file, once. `xboards_result` counts for a game that the rules have not ended.
    pub(super) fn save_game(&mut self, xboards_result: &str) {
        let game = self.session.game();
        if game.choices().is_empty() || self.progress.saved_fen == Some(game.fen()) {
            return;
        }
        self.progress.saved_fen = Some(game.fen());
        let Some(path) = &self.settings.game_file else { return };

        let mut tags = files::tags_for("XBoard game", game);
        if let Some(side) = self.progress.last_engine_side {
            tags.set_player(side.index(), NAME_AND_VERSION);
        }
        let result = match game.outcome() {
            Some(outcome) => outcome.score(),
            None if matches!(xboards_result, "1-0" | "0-1" | "1/2-1/2") => xboards_result.into(),
            None => "*".into(),
        };
        let sheet = Scoresheet { tags, game: game.clone(), notes: Vec::new(), result };
        if let Err(error) = files::append_game(&sheet, path) {
            tell_error(error);
        }
    }
}
