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
    /// The person has yet to be told to turn legality testing off. XBoard does not let an engine find that out.
    pub needs_legality_reminder: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { game: DEFAULT_GAME.into(), added_rules: String::new(), game_file: None, needs_legality_reminder: true }
    }
}

impl Settings {
    pub fn list_features(games: &[&Listing]) {
        let choice = |name: &str| if name == DEFAULT_GAME { format!("*{name}") } else { name.into() };
        let choices: Vec<String> = games.iter().map(|listing| choice(&listing.name)).collect();
        say!("feature option=\"Game -combo {}\"", choices.join(" /// "));
        say!("feature option=\"Added Rules -string \"");
        say!("feature option=\"GameFile -file \"");
        say!("feature option=\"Legality Reminder -check 1\"");
    }

    /// Returns whether the option is one of these.
    pub fn set(&mut self, name: &str, value: &str) -> bool {
        match name.to_lowercase().as_str() {
            "game" => self.game = value.into(),
            "added rules" => self.added_rules = value.into(),
            "gamefile" if value.is_empty() => self.game_file = None,
            "gamefile" => self.game_file = Some(value.trim_matches('"').into()),
            "legality reminder" => self.needs_legality_reminder = !matches!(value, "0" | "false"),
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
