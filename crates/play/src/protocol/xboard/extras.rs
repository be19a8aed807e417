//! The options that only XBoard has.

use crate::output::say;
use hensoku_core::variant::DEFAULT_GAME;
use std::path::PathBuf;

pub struct Extras {
    /// What `variant custom` plays, and the names that are joined to it.
    game: String,
    added_rules: String,
    pub game_file: Option<PathBuf>,
    /// The person has yet to be told to turn legality testing off. XBoard does not let an engine find that out.
    pub reminds: bool,
}

impl Extras {
    pub fn new() -> Self {
        Self { game: DEFAULT_GAME.into(), added_rules: String::new(), game_file: None, reminds: true }
    }

    pub fn list(games: &[String]) {
        let choices: Vec<String> =
            games.iter().map(|name| format!("{}{name}", if name == DEFAULT_GAME { "*" } else { "" })).collect();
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
            "gamefile" => self.game_file = Some(value.trim_matches('"').into()).filter(|_| !value.is_empty()),
            "legality reminder" => self.reminds = !["0", "false"].contains(&value),
            _ => return false,
        }
        true
    }

    pub fn chosen_game(&self) -> String {
        let added = self.added_rules.split(['+', ',', ' ']).filter(|name| !name.is_empty());
        [self.game.as_str()].into_iter().chain(added).collect::<Vec<_>>().join("+")
    }
}
