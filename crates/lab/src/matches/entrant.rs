//! An engine as the user describes it.

use super::{Settings, TimeControl, read_seconds};
use hensoku_core::words::quoted;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::time::Duration;

const KEYS: [&str; 11] = ["name", "cmd", "proto", "dir", "log", "variant", "option.NAME", "tc", "st", "depth", "nodes"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Extended,
    Uci,
    XBoard,
}

/// How much an engine may think.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    pub control: Option<TimeControl>,
    pub per_turn: Option<Duration>,
    pub depth: Option<NonZeroU32>,
    pub nodes: Option<NonZeroU64>,
}

#[derive(Clone, Debug)]
pub struct Entrant {
    /// The program and its arguments.
    pub command: Vec<String>,
    pub name: Option<String>,
    pub protocol: Option<Protocol>,
    pub folder: Option<PathBuf>,
    /// All that it is sent and says is added to this file.
    pub log: Option<PathBuf>,
    /// What it calls the game.
    pub variant: Option<String>,
    pub options: Vec<(String, String)>,
    pub pace: Pace,
}

impl Entrant {
    /// `words` are a command and its settings. Those in `common` and `usual` are for every engine.
    pub fn read(words: &[String], common: &[String], usual: Pace) -> Result<Self, String> {
        let is_setting = |word: &String| Settings::read([word], &KEYS).is_ok();
        let (command, own) = words
            .split_first()
            .filter(|(first, _)| !is_setting(first))
            .map_or((None, words), |(first, rest)| (Some(first), rest));
        let settings = Settings::read(common.iter().chain(own), &KEYS)?;
        let text = command.map(String::as_str).or(settings.text("cmd")).unwrap_or_default();
        let command = match Path::new(text).is_file() {
            true => vec![text.into()],
            false => shell_words::split(text).map_err(|cause| format!("bad command {}: {cause}", quoted(text)))?,
        };
        if command.is_empty() {
            return Err("an engine needs a command".into());
        }
        let protocol = |text: &str| match text.to_lowercase().as_str() {
            "hensoku" | "extended" => Ok(Protocol::Extended),
            "uci" => Ok(Protocol::Uci),
            "xboard" | "cecp" => Ok(Protocol::XBoard),
            _ => Err("expected uci, xboard or extended"),
        };
        let options =
            settings.0.iter().filter_map(|(key, value)| Some((key.strip_prefix("option.")?.into(), value.to_string())));
        let options: Vec<(String, String)> = options.collect();
        if let Some((name, _)) = options.iter().find(|(name, value)| (name.clone() + value).contains(char::is_control))
        {
            return Err(format!("the option {} must fit on one line", quoted(name)));
        }
        let pace = usual.changed_by(&Settings::read(common, &KEYS)?)?.changed_by(&Settings::read(own, &KEYS)?)?;
        if pace.control.is_none() && pace.per_turn.is_none() && pace.depth.is_none() && pace.nodes.is_none() {
            return Err(format!("{} has no limit; give --tc, --time, --depth or --nodes", quoted(text)));
        }
        Ok(Self {
            command,
            name: settings.text("name").map(String::from),
            protocol: settings.parsed("proto", protocol)?,
            folder: settings.text("dir").map(PathBuf::from),
            log: settings.text("log").map(PathBuf::from),
            variant: settings.text("variant").map(String::from),
            options,
            pace,
        })
    }

    /// It goes into stored fingerprints, so it must never change for the same settings.
    pub(super) fn identity(&self) -> String {
        let (options, Pace { depth, nodes, .. }) =
            (self.options.iter().map(|(name, value)| format!("{name}={value}")), self.pace);
        let limits = [depth.map_or(0, |depth| depth.get().into()), nodes.map_or(0, NonZeroU64::get)]
            .map(|limit| limit.to_string());
        let folder = self.folder.iter().map(|folder| folder.display().to_string());
        let parts = self.command.iter().cloned().chain(folder).chain(self.name.clone()).chain(options).chain(limits);
        parts.chain([self.pace.time_control()]).map(|part| part + "\t").collect()
    }
}

impl Pace {
    /// A clock takes the place of a time for each turn, and the other way round.
    fn changed_by(self, settings: &Settings) -> Result<Self, String> {
        let (control, per_turn) = match (settings.number("tc")?, settings.parsed("st", read_seconds)?) {
            (Some(_), Some(_)) => return Err("an engine has either tc or st".into()),
            (None, None) => (self.control, self.per_turn),
            times => times,
        };
        Ok(Self {
            control,
            per_turn,
            depth: settings.number("depth")?.or(self.depth),
            nodes: settings.number("nodes")?.or(self.nodes),
        })
    }

    /// As PGN's `TimeControl` tag has it.
    pub(super) fn time_control(&self) -> String {
        let per_turn = self.per_turn.map(|time| format!("1/{}", time.as_secs_f64()));
        self.control.map(|control| control.to_string()).or(per_turn).unwrap_or("-".into())
    }
}
