//! What a link has to say to open the position that is shown.

use crate::browser::Room;
use hensoku_core::variant::OwnFile;
use serde::Serialize;

/// The fields of a [`Setup`](crate::browser::Setup).
#[derive(Serialize)]
pub struct Link {
    game: String,
    /// Those of a user's own game, which whoever follows the link lacks.
    files: Vec<OwnFile>,
    /// Of the start, unless the game's name says it all.
    fen: Option<String>,
    moves: Option<String>,
}

impl Room {
    /// After so many steps of the present line, or all. While men are hidden, a link names only the game.
    pub fn link(&self, at: Option<usize>) -> Link {
        let truth = self.sitting().truth();
        let game = truth.variant.name();
        let files = truth.variant.own_files.clone();
        if self.main.viewer().is_some() {
            return Link { game, files, fen: None, moves: None };
        }
        let played = at.map_or(truth.played(), |at| at.min(truth.played()));
        let steps: Vec<String> = truth.steps_in(0..played).into_iter().map(|step| truth.step_text(step)).collect();
        Link { game, files, fen: truth.start_fen(), moves: (played > 0).then(|| steps.join(",")) }
    }
}
