//! What an engine says of itself: its features and its options.

use super::process::Process;
use crate::matches::config::EngineOption;
use crate::referee::ProtocolError;
use hensoku_core::words::did_you_mean;

struct Feature {
    name: String,
    value: String,
}

/// The features of an XBoard engine, in order.
#[derive(Default)]
pub struct Features(Vec<Feature>);

impl Features {
    /// Accepts the features that are understood, and rejects the others.
    pub fn acknowledge(&self, process: &mut Process, is_understood: impl Fn(&str) -> bool) {
        for Feature { name, .. } in &self.0 {
            let verdict = if is_understood(name) { "accepted" } else { "rejected" };
            process.send(format!("{verdict} {name}"));
        }
    }

    /// The first features may follow a prompt, on its line.
    pub fn read_line(&mut self, line: &str) {
        let Some((_, mut rest)) = line.split_once("feature ") else { return };
        while let Some((name, after_name)) = rest.split_once('=') {
            let (value, after_value) = match after_name.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after_name.split_once(' ').unwrap_or((after_name, "")),
            };
            self.0.push(Feature { name: name.trim().into(), value: value.into() });
            rest = after_value;
        }
    }

    pub fn is_empty(&self) -> bool {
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
