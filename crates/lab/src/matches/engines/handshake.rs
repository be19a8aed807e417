//! What an engine says of itself: its protocols, its name, its features and its options.

use super::process::Process;
use crate::matches::config::{EngineConfig, EngineOption, Protocol};
use crate::referee::{ProtocolError, SeatError};
use hensoku_core::words::did_you_mean;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// An engine has so long to begin its answer, or to finish one that it has said will take long.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// XBoard's time for features that no `done` ends.
const FEATURE_TIMEOUT: Duration = Duration::from_secs(2);
/// For the answer in a second protocol.
const SECOND_PROTOCOL_TIMEOUT: Duration = Duration::from_millis(200);

struct Feature {
    name: String,
    value: String,
}

/// The features of an XBoard engine, in order.
#[derive(Default)]
pub struct Features(Vec<Feature>);

impl Features {
    /// XBoard's handshake. It accepts the features that are understood, and rejects the others.
    pub fn negotiate(process: &mut Process, is_understood: impl Fn(&str) -> bool) -> Result<Self, SeatError> {
        let mut features = Self::default();
        let began = Instant::now();
        process.send("xboard\nprotover 2");
        while !features.is_on("done") {
            let timeout = if features.get("done").is_some() { HANDSHAKE_TIMEOUT } else { FEATURE_TIMEOUT };
            match process.receive(began + timeout) {
                Ok(line) => features.read_line(&line),
                Err(SeatError::OutOfTime) => break,
                Err(error) => return Err(error),
            }
        }

        for Feature { name, .. } in &features.0 {
            let verdict = if is_understood(name) { "accepted" } else { "rejected" };
            process.send(format!("{verdict} {name}"));
        }
        Ok(features)
    }

    fn read_line(&mut self, line: &str) {
        let Some(mut rest) = line.strip_prefix("feature ") else { return };
        while let Some((name, after_name)) = rest.split_once('=') {
            let (value, after_value) = match after_name.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after_name.split_once(' ').unwrap_or((after_name, "")),
            };
            self.0.push(Feature { name: name.trim().into(), value: value.into() });
            rest = after_value;
        }
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Of several values, the last counts.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|feature| feature.name == name).map(|feature| feature.value.as_str())
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == Some("1")
    }

    /// A feature that the engine has not named is neither on nor off.
    pub fn is_off(&self, name: &str) -> bool {
        self.get(name) == Some("0")
    }

    /// The command that sets an option. UCI's names serve for the two that have commands of their own.
    pub fn option_command(&self, option: &EngineOption) -> Result<String, ProtocolError> {
        let mut known = Vec::new();
        if self.is_on("memory") {
            known.push("Hash");
        }
        if self.is_on("smp") {
            known.push("Threads");
        }
        let declarations = self.0.iter().filter(|feature| feature.name == "option");
        known.extend(declarations.filter_map(|feature| feature.value.split(" -").next()));

        let value = &option.value;
        Ok(match option_named(&option.name, &known)? {
            "Hash" if self.is_on("memory") => format!("memory {value}"),
            "Threads" if self.is_on("smp") => format!("cores {value}"),
            name if value.is_empty() => format!("option {name}"),
            name => format!("option {name}={value}"),
        })
    }
}

/// An option's name as the engine spells it.
pub fn option_named<'a>(name: &str, known: &[&'a str]) -> Result<&'a str, ProtocolError> {
    match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(spelling) => Ok(spelling),
        None => {
            let suggestion = did_you_mean(name, known.iter().copied());
            Err(ProtocolError::UnknownOption { name: name.into(), suggestion })
        }
    }
}

/// What a trial run of an engine shows.
pub struct Probe {
    /// From the most useful.
    pub protocols: Vec<Protocol>,
    pub name: Option<String>,
}

/// Starts an engine, and opens the handshakes of XBoard and UCI at once, unless the user has named the protocol.
pub fn probe(config: &EngineConfig, stop: &AtomicBool) -> Result<Probe, SeatError> {
    let mut process = Process::start(config, stop)?;
    process.send(match config.protocol {
        Some(Protocol::Uci) => "uci",
        Some(Protocol::XBoard | Protocol::Extended) => "xboard\nprotover 2",
        None => "xboard\nprotover 2\nuci",
    });
    let replies = Replies::receive(&mut process, config.protocol)?;

    let protocols = match config.protocol {
        Some(protocol) => vec![protocol],
        None => replies.protocols(),
    };
    let name = replies.uci_name.or_else(|| replies.features.get("myname").map(String::from));
    Ok(Probe { protocols, name })
}

/// An engine's replies to both handshakes.
#[derive(Default)]
struct Replies {
    features: Features,
    uci_name: Option<String>,
    has_uciok: bool,
}

impl Replies {
    fn receive(process: &mut Process, expected: Option<Protocol>) -> Result<Self, SeatError> {
        // An engine of XBoard's first version says nothing at all.
        let may_be_silent = expected == Some(Protocol::XBoard);
        let mut deadline = Instant::now() + if may_be_silent { FEATURE_TIMEOUT } else { HANDSHAKE_TIMEOUT };
        let mut replies = Self::default();

        while !replies.are_complete(expected) {
            let has_features = !replies.features.is_empty();
            let line = match process.receive(deadline) {
                Ok(line) => line,
                Err(SeatError::Exited(_) | SeatError::Disconnected) if has_features => break,
                Err(SeatError::OutOfTime) if has_features || may_be_silent => break,
                Err(SeatError::OutOfTime) => {
                    let commands = if expected == Some(Protocol::Uci) { "uci" } else { "xboard or uci" };
                    return Err(ProtocolError::NoHandshake { commands }.into());
                }
                Err(error) => return Err(error),
            };
            replies.read_line(&line);

            if line.starts_with("feature ") && !replies.features.is_off("done") {
                let timeout = if replies.features.is_on("done") { SECOND_PROTOCOL_TIMEOUT } else { FEATURE_TIMEOUT };
                deadline = deadline.min(Instant::now() + timeout);
            }
        }
        Ok(replies)
    }

    fn read_line(&mut self, line: &str) {
        self.features.read_line(line);
        if let Some(name) = line.strip_prefix("id name ") {
            self.uci_name = Some(name.into());
        }
        if line == "uciok" {
            self.has_uciok = true;
        }
    }

    /// After XBoard's features UCI may still follow, which matters only if it could be chosen.
    fn are_complete(&self, expected: Option<Protocol>) -> bool {
        let is_choice_made = expected.is_some() || self.features.is_on("hensoku");
        self.has_uciok || (self.features.is_on("done") && is_choice_made)
    }

    fn protocols(&self) -> Vec<Protocol> {
        let is_extended = self.features.is_on("hensoku");
        let mut protocols = Vec::new();
        if is_extended {
            protocols.push(Protocol::Extended);
        }
        if self.has_uciok {
            protocols.push(Protocol::Uci);
        }
        if !self.features.is_empty() && !is_extended {
            protocols.push(Protocol::XBoard);
        }
        protocols
    }
}
