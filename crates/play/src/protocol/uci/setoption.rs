//! Listing and setting options.

use super::{Dialect, Uci, report, split_at_keyword, split_before_any};
use crate::NAME_AND_VERSION;
use crate::output::say;
use crate::protocol::error::UciError;
use crate::protocol::options::{self, OPTIONS, OptionType};
use hensoku_core::words::split_word;
use std::sync::Arc;

/// UCCI's option for the unit of its times, which is otherwise the second.
const USE_MILLISECONDS: &str = "usemillisec";

/// UCCI's GUIs set these whether or not an engine lists them.
const IGNORED_UCCI_OPTIONS: [&str; 14] = [
    "batch",
    "debug",
    "usebook",
    "useegtb",
    "bookfiles",
    "egtbpaths",
    "evalapi",
    "idle",
    "promotion",
    "pruning",
    "knowledge",
    "randomness",
    "style",
    "loadbook",
];

impl Uci {
    pub(super) fn identify(&self) {
        let dialect = self.dialect;
        say!("id name {NAME_AND_VERSION}\nid author the Hensoku developers");
        for option in OPTIONS {
            let description = match option.option_type {
                OptionType::Spin { default, min, max, .. } => format!("spin default {default} min {min} max {max}"),
                OptionType::Check(_) => "check default false".into(),
                OptionType::Path(_) => "string default <empty>".into(),
                OptionType::Button(_) => "button".into(),
                OptionType::Variant => {
                    let games = self.session.catalogue.listings().map(|listing| format!(" var {}", listing.name));
                    format!("combo default {}{}", dialect.default_game(), games.collect::<String>())
                }
            };
            let keyword = if dialect == Dialect::Ucci { "" } else { "name " };
            say!("option {keyword}{} type {description}", dialect.option_name(option.name));
        }
        if dialect == Dialect::Ucci {
            say!("option {USE_MILLISECONDS} type check default true");
        }
        say!("{}", dialect.confirmation());
    }

    pub(super) fn set_option(&mut self, arguments: &str) -> Result<(), UciError> {
        let (first_word, rest) = split_word(arguments);
        if self.dialect == Dialect::Ucci && first_word != "name" {
            return self.set_ucci_option(&first_word, rest);
        }

        let (unknown, arguments) = split_before_any(arguments, &["name"]);
        let (keyword, rest) = split_word(arguments);
        if keyword != "name" {
            return Err(UciError::BadSetOption);
        }
        if !unknown.is_empty() {
            report(UciError::UnknownArgument { command: "setoption", text: unknown.into() });
        }
        let (name, value) = split_at_keyword(rest, "value");
        self.apply_option(&name.split_whitespace().collect::<Vec<_>>().join(" "), value)
    }

    /// `name` is in lower case.
    fn set_ucci_option(&mut self, name: &str, value: &str) -> Result<(), UciError> {
        let value = match value {
            "on" => "true",
            "off" => "false",
            _ => value,
        };
        let is_left_to_engine = matches!(name, "hashsize" | "threads") && value == "0";
        if is_left_to_engine || IGNORED_UCCI_OPTIONS.contains(&name) {
            return Ok(());
        }
        if name == USE_MILLISECONDS {
            self.counts_seconds = matches!(value, "false" | "0");
            return Ok(());
        }
        self.apply_option(name, value)
    }

    fn apply_option(&mut self, name: &str, value: &str) -> Result<(), UciError> {
        let old_variant = self.session.game().variant.clone();
        let name = self.uci_name(name);
        options::set(&mut self.session, name, value)?;
        let new_variant = &self.session.game().variant;

        if new_variant.name() != old_variant.name() {
            return self.set_position("startpos");
        }
        let is_recompiled = !Arc::ptr_eq(new_variant, &old_variant);
        if is_recompiled && self.has_position {
            return self.set_position(&self.position_arguments.clone());
        }
        Ok(())
    }

    /// UCI's name for an option. USI's GUIs do not agree on which names have the prefix.
    fn uci_name<'a>(&self, name: &'a str) -> &'a str {
        let bare = |name: &str| name.to_lowercase().trim_start_matches("usi_").to_string();
        let is_meant = |uci_name: &&str| bare(&self.dialect.option_name(uci_name)) == bare(name);
        OPTIONS.iter().map(|option| option.name).find(is_meant).unwrap_or(name)
    }
}
