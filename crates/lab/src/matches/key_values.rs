//! Lists of `key=value`, as `--engine`, `--each`, `--resign`, `--draw` and `--sprt` take them.

use crate::referee::Streak;
use crate::statistics::Sprt;
use hensoku_core::words::{did_you_mean, list, quoted};
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

const DEFAULT_STREAK_TURNS: usize = 5;
const DEFAULT_SPRT: Sprt = Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05 };
const MAX_SPRT_ELO: f64 = 1000.0;

/// What is wrong with a list of settings.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("{} is not key=value, with a key such as {example}", quoted(word))]
    NotKeyValue { word: String, example: &'static str },
    #[error("unknown setting {}{}", quoted(key), suggestion(key, known))]
    UnknownKey { key: String, known: &'static [&'static str] },
    #[error("{key} cannot be {}: {reason}", quoted(value))]
    BadValue { key: &'static str, value: String, reason: String },
    #[error("an engine needs a command")]
    NoCommand,
    #[error("bad command {}: {cause}", quoted(command))]
    BadCommand { command: String, cause: shell_words::ParseError },
    #[error("the option {} must fit on one line", quoted(name))]
    MultilineOption { name: String },
    #[error("an engine has either tc or st")]
    TwoTimeLimits,
    #[error("{} has no limit; give --tc, --time, --depth or --nodes", quoted(command))]
    NoLimit { command: String },
    #[error("an SPRT needs elo0 below elo1, both within 1000, and alpha and beta between 0 and 0.5")]
    BadSprt,
}

fn suggestion(key: &str, known: &[&str]) -> String {
    let nearest = did_you_mean(key, known.iter().copied());
    if nearest.is_empty() { format!("; there are {}", list(known, "and")) } else { nearest }
}

pub(super) struct KeyValues<'a>(Vec<(&'a str, &'a str)>);

impl<'a> KeyValues<'a> {
    /// A known key that ends in `.NAME` stands for every key that begins as it does.
    pub fn read(
        words: impl IntoIterator<Item = &'a String>,
        known: &'static [&'static str],
    ) -> Result<Self, ConfigError> {
        let mut pairs = Vec::new();
        for word in words {
            let Some((key, value)) = word.split_once('=') else {
                return Err(ConfigError::NotKeyValue { word: word.clone(), example: known[0] });
            };
            if !known.iter().any(|pattern| fits(key, pattern)) {
                return Err(ConfigError::UnknownKey { key: key.into(), known });
            }
            pairs.push((key, value));
        }
        Ok(Self(pairs))
    }

    /// Of several values, the last counts.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().rev().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// The rest of each key that has a prefix, and its value.
    pub fn with_prefix(&self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.iter().filter_map(move |&(key, value)| Some((key.strip_prefix(prefix)?, value)))
    }

    pub fn parse<T: FromStr<Err: Display>>(&self, key: &'static str) -> Result<Option<T>, ConfigError> {
        self.parse_with(key, str::parse)
    }

    pub fn parse_with<T, E: Display>(
        &self,
        key: &'static str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, ConfigError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        match parse(value) {
            Ok(parsed) => Ok(Some(parsed)),
            Err(error) => Err(ConfigError::BadValue { key, value: value.into(), reason: error.to_string() }),
        }
    }
}

fn fits(key: &str, pattern: &str) -> bool {
    match pattern.strip_suffix("NAME") {
        Some(prefix) => key.starts_with(prefix),
        None => key == pattern,
    }
}

impl Streak {
    /// From the words after `--resign` or `--draw`.
    pub fn read(words: &[String], default_score: u16) -> Result<Self, ConfigError> {
        let settings = KeyValues::read(words, &["score", "movecount", "movenumber"])?;
        Ok(Self {
            from_move: settings.parse("movenumber")?.unwrap_or(0),
            turns: settings.parse("movecount")?.map_or(DEFAULT_STREAK_TURNS, NonZeroUsize::get),
            centipawns: settings.parse("score")?.unwrap_or(default_score).into(),
        })
    }
}

impl Sprt {
    /// From the words after `--sprt`.
    pub fn read(words: &[String]) -> Result<Self, ConfigError> {
        let settings = KeyValues::read(words, &["elo0", "elo1", "alpha", "beta"])?;
        let sprt = Self {
            elo0: settings.parse("elo0")?.unwrap_or(DEFAULT_SPRT.elo0),
            elo1: settings.parse("elo1")?.unwrap_or(DEFAULT_SPRT.elo1),
            alpha: settings.parse("alpha")?.unwrap_or(DEFAULT_SPRT.alpha),
            beta: settings.parse("beta")?.unwrap_or(DEFAULT_SPRT.beta),
        };

        let are_bounds_sound = -MAX_SPRT_ELO <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= MAX_SPRT_ELO;
        let is_error_rate = |rate: f64| 0.0 < rate && rate < 0.5;
        if are_bounds_sound && is_error_rate(sprt.alpha) && is_error_rate(sprt.beta) {
            Ok(sprt)
        } else {
            Err(ConfigError::BadSprt)
        }
    }
}
