//! An engine as the user describes it.

use super::key_values::KeyValues;
use super::{ConfigError, read_seconds};
use crate::referee::TimeLimit;
use hensoku_play::protocol::Dialect;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::str::FromStr;

const KEYS: &[&str] = &["name", "cmd", "proto", "dir", "log", "variant", "option.NAME", "tc", "st", "depth", "nodes"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Extended,
    Uci,
    Usi,
    Ucci,
    XBoard,
}

impl Protocol {
    pub fn of(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Uci => Self::Uci,
            Dialect::Usi => Self::Usi,
            Dialect::Ucci => Self::Ucci,
        }
    }

    pub fn dialect(self) -> Option<Dialect> {
        Dialect::ALL.into_iter().find(|&dialect| Self::of(dialect) == self)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("expected uci, usi, ucci, xboard or extended")]
pub(super) struct ParseProtocolError;

impl FromStr for Protocol {
    type Err = ParseProtocolError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "hensoku" | "extended" => Ok(Self::Extended),
            "uci" => Ok(Self::Uci),
            "usi" => Ok(Self::Usi),
            "ucci" => Ok(Self::Ucci),
            "xboard" | "cecp" => Ok(Self::XBoard),
            _ => Err(ParseProtocolError),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct EngineOption {
    pub name: String,
    /// Empty for a button.
    pub value: String,
}

#[derive(Clone, Debug)]
pub struct EngineConfig {
    /// The program and its arguments.
    pub(super) command: Vec<String>,
    pub(super) name: Option<String>,
    pub(super) protocol: Option<Protocol>,
    /// Its working directory.
    pub(super) folder: Option<PathBuf>,
    /// All that the engine is sent and says is added to this file.
    pub log: Option<PathBuf>,
    /// What the engine calls the game.
    pub(super) variant: Option<String>,
    pub(super) options: Vec<EngineOption>,
    pub(super) limits: EngineLimits,
}

impl EngineConfig {
    /// `words` are a command and its settings. They override `each`, which overrides `default_limits`.
    pub fn read(words: &[String], each: &[String], default_limits: EngineLimits) -> Result<Self, ConfigError> {
        let (leading_command, own) = match words.split_first() {
            Some((first, rest)) if KeyValues::read([first], KEYS).is_err() => (Some(first.as_str()), rest),
            _ => (None, words),
        };
        let settings = KeyValues::read(each.iter().chain(own), KEYS)?;
        let command_line = leading_command.or(settings.get("cmd")).unwrap_or_default();
        let command = split_command(command_line)?;
        let options = read_options(&settings)?;

        let mut limits = default_limits;
        limits.update(&KeyValues::read(each, KEYS)?)?;
        limits.update(&KeyValues::read(own, KEYS)?)?;
        if limits.is_unlimited() {
            return Err(ConfigError::NoLimit { command: command_line.into() });
        }

        Ok(Self {
            command,
            name: settings.get("name").map(String::from),
            protocol: settings.parse("proto")?,
            folder: settings.get("dir").map(PathBuf::from),
            log: settings.get("log").map(PathBuf::from),
            variant: settings.get("variant").map(String::from),
            options,
            limits,
        })
    }
}

/// The path of a file is taken whole, even with spaces in it. Anything else is split as a shell would.
fn split_command(line: &str) -> Result<Vec<String>, ConfigError> {
    if Path::new(line).is_file() || which::which(line).is_ok() {
        return Ok(vec![line.into()]);
    }
    // On Windows a backslash separates folders, and escapes nothing.
    let escaped = if cfg!(windows) { line.replace('\\', r"\\") } else { line.into() };
    let words =
        shell_words::split(&escaped).map_err(|cause| ConfigError::BadCommand { command: line.into(), cause })?;
    if words.is_empty() {
        return Err(ConfigError::NoCommand);
    }
    Ok(words)
}

fn read_options(settings: &KeyValues) -> Result<Vec<EngineOption>, ConfigError> {
    let mut options = Vec::new();
    for (name, value) in settings.with_prefix("option.") {
        if name.contains(char::is_control) || value.contains(char::is_control) {
            return Err(ConfigError::MultilineOption { name: name.into() });
        }
        options.push(EngineOption { name: name.into(), value: value.into() });
    }
    Ok(options)
}

/// How much an engine may think.
#[derive(Clone, Copy, Debug)]
pub struct EngineLimits {
    pub time: TimeLimit,
    pub depth: Option<NonZeroU32>,
    pub nodes: Option<NonZeroU64>,
}

impl EngineLimits {
    fn update(&mut self, settings: &KeyValues) -> Result<(), ConfigError> {
        let control = settings.parse("tc")?;
        let per_turn = settings.parse_with("st", read_seconds)?;
        self.time = match (control, per_turn) {
            (Some(_), Some(_)) => return Err(ConfigError::TwoTimeLimits),
            (Some(control), None) => TimeLimit::Clock(control),
            (None, Some(time)) => TimeLimit::PerTurn(time),
            (None, None) => self.time,
        };
        self.depth = settings.parse("depth")?.or(self.depth);
        self.nodes = settings.parse("nodes")?.or(self.nodes);
        Ok(())
    }

    fn is_unlimited(&self) -> bool {
        matches!(self.time, TimeLimit::None) && self.depth.is_none() && self.nodes.is_none()
    }

    /// Their part of the tournament's fingerprint.
    pub(super) fn identity(&self) -> String {
        let depth = self.depth.map_or(0, NonZeroU32::get);
        let nodes = self.nodes.map_or(0, NonZeroU64::get);
        format!("{depth} {nodes} {}", self.time_control_tag())
    }

    /// As PGN's `TimeControl` tag has it.
    pub(super) fn time_control_tag(&self) -> String {
        match self.time {
            TimeLimit::Clock(control) => control.to_string(),
            TimeLimit::PerTurn(time) => format!("1/{}", time.as_secs_f64()),
            TimeLimit::None => "-".into(),
        }
    }
}
