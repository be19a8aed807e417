//! The true PGN of each game, since XBoard's own has the plies that drew it.

use super::{XBoard, tell_error};
use crate::NAME_AND_VERSION;
use crate::files::{self, FileError};
use crate::output;
use etcetera::BaseStrategy;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::Scoresheet;
use hensoku_core::position::Step;
use std::error::Error;
use std::path::PathBuf;

/// Where drawn games are kept if no file is named.
pub fn default_game_file() -> Result<PathBuf, etcetera::HomeDirError> {
    Ok(etcetera::choose_base_strategy()?.data_dir().join("hensoku").join("xboard-games.pgn"))
}

/// What has to be known of a game to save all of it, and only once.
#[derive(Default)]
pub struct Record {
    /// The game before the person went back through it.
    furthest: Option<Game>,
    saved_steps: Vec<Step>,
}

impl Record {
    /// To look at an earlier position takes nothing from the game.
    pub fn before_undo(&mut self, game: &Game) {
        if !self.goes_beyond(game) {
            self.furthest = Some(game.clone());
        }
    }

    /// A move is retracted for good.
    pub fn after_retraction(&mut self) {
        self.furthest = None;
    }

    fn goes_beyond(&self, game: &Game) -> bool {
        self.furthest.as_ref().is_some_and(|furthest| steps_of(furthest).starts_with(&steps_of(game)))
    }

    /// The whole game, unless it has been given before or has no moves.
    fn take_unsaved(&mut self, present: &Game) -> Option<Game> {
        let game = self.furthest.as_ref().filter(|_| self.goes_beyond(present)).unwrap_or(present);
        let steps = steps_of(game);
        if game.choices().is_empty() || self.saved_steps.starts_with(&steps) {
            return None;
        }
        self.saved_steps = steps;
        Some(game.clone())
    }
}

pub fn steps_of(game: &Game) -> Vec<Step> {
    game.steps_in(0..game.played())
}

impl XBoard {
    /// Neither a signal nor a crash of XBoard will end the engine before it has saved the game.
    pub(super) fn live_to_save(&self) {
        self.events.quit_on_signals();
        output::outlive_reader();
    }

    /// Saves a game that is left without a result.
    pub(super) fn abandon_game(&mut self) {
        self.news.clear();
        self.save_game("*");
        self.tell_news();
    }

    /// Adds the game to a file, once. `xboards_result` counts for a game that the rules have not ended.
    pub(super) fn save_game(&mut self, xboards_result: &str) {
        // After a refusal, what the session holds has been saved already.
        if !self.has_position {
            return;
        }
        let Some(game) = self.progress.record.take_unsaved(self.session.game()) else { return };
        let sheet = self.scoresheet(game, xboards_result);

        if let Some(path) = &self.settings.game_file {
            let Err(error) = files::append_game(&sheet, path) else { return };
            tell_error(error);
        } else if !self.is_keeper() {
            return;
        }
        if let Err(error) = self.keep_in_default_file(&sheet) {
            tell_error(format!("The game is not kept: {error}"));
        }
    }

    /// XBoard has the games that it follows. Of two engines that draw a game, White keeps it.
    fn is_keeper(&self) -> bool {
        let is_second_engine = !self.has_person() && self.progress.last_engine_side != Some(Army::WHITE);
        self.settings.keeps_games && self.adapter.is_some() && !is_second_engine
    }

    fn keep_in_default_file(&mut self, sheet: &Scoresheet) -> Result<(), Box<dyn Error>> {
        let path = default_game_file()?;
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(FileError::to("make", folder))?;
        }
        files::append_game(sheet, &path)?;

        if !self.settings.has_named_default_file {
            self.settings.has_named_default_file = true;
            self.news.push(format!("The true games are kept in {}", path.display()));
        }
        Ok(())
    }

    fn scoresheet(&self, game: Game, xboards_result: &str) -> Scoresheet {
        let mut tags = files::tags_for("XBoard game", &game);
        let plays_itself = self.adapter.is_some() && !self.has_person();
        for side in [Army::WHITE, Army::BLACK] {
            if plays_itself || self.progress.last_engine_side == Some(side) {
                tags.set_player(side.index(), NAME_AND_VERSION);
            }
        }
        let result = match game.outcome() {
            Some(outcome) => outcome.score(),
            None if matches!(xboards_result, "1-0" | "0-1" | "1/2-1/2") => xboards_result.into(),
            None => "*".into(),
        };
        let mut sheet = Scoresheet { tags, game, notes: Vec::new(), result };
        if !self.is_extended() {
            sheet.use_xboards_ranks();
        }
        // A game that is left can be taken up again, so its secrets still count.
        if self.has_person() {
            sheet.seal();
        }
        sheet
    }
}
