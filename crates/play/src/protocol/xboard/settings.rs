//! The options that only XBoard has.

use crate::output::say;
use hensoku_core::variant::{DEFAULT_GAME, Listing};
use std::path::PathBuf;

pub struct Settings {
    /// What `variant custom` plays.
    game: String,
    /// The names that are joined to that game.
    added_rules: String,
    /// The PGN file that each game is added to.
    pub game_file: Option<PathBuf>,
    /// Without such a file, drawn games are added to one in the user's data folder.
    pub keeps_games: bool,
    /// The person has been told where that is.
    pub has_named_default_file: bool,
    /// The person has yet to be told to turn legality testing off. XBoard does not let an engine find that out.
    pub needs_legality_reminder: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: DEFAULT_GAME.into(),
            added_rules: String::new(),
            game_file: None,
            keeps_games: true,
            has_named_default_file: false,
            needs_legality_reminder: true,
        }
    }
}

impl Settings {
    pub fn list_features(games: &[&Listing]) {
        let choice = |name: &str| if name == DEFAULT_GAME { format!("*{name}") } else { name.into() };
        let choices: Vec<String> = games.iter().map(|listing| choice(&listing.name)).collect();
        say!("feature option=\"Game -combo {}\"", choices.join(" /// "));
        say!("feature option=\"Added Rules -string \"");
        say!("feature option=\"GameFile -file \"");
        say!("feature option=\"Keep Games -check 1\"");
        say!("feature option=\"Legality Reminder -check 1\"");
    }

    /// Returns whether the option is one of these.
    pub fn set(&mut self, name: &str, value: &str) -> bool {
        let is_on = !matches!(value, "0" | "false");
        match name.to_lowercase().as_str() {
            "game" => self.game = value.into(),
            "added rules" => self.added_rules = value.into(),
            "gamefile" if value.is_empty() => self.game_file = None,
            "gamefile" => self.game_file = Some(value.trim_matches('"').into()),
            "keep games" => self.keeps_games = is_on,
            "legality reminder" => self.needs_legality_reminder = is_on,
            _ => return false,
        }
        true
    }

    /// The name of the game with its added rules, such as `circe+grid`.
    pub fn chosen_game(&self) -> String {
        let mut names = vec![self.game.as_str()];
        names.extend(self.added_rules.split(['+', ',', ' ']).filter(|name| !name.is_empty()));
        names.join("+")
    }
}
