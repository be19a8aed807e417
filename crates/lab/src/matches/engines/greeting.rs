//! What an engine says of itself.

use super::process::Process;
use super::{Fault, Venue};
use crate::matches::entrant::{Entrant, Protocol};
use hensoku_core::words::{did_you_mean, quoted};
use std::time::{Duration, Instant};

/// An engine has so long to begin its answer, or to finish one that it has said will take long.
const LONG: Duration = Duration::from_secs(10);
/// XBoard's time for features that no `done` ends.
const SHORT: Duration = Duration::from_secs(2);
/// For the answer in a second protocol.
const AFTERTHOUGHT: Duration = Duration::from_millis(200);

/// The features of an XBoard engine, in order.
#[derive(Default)]
pub struct Features(Vec<(String, String)>);

impl Features {
    /// Greets an engine, and accepts those features that are `understood`.
    pub fn negotiate(process: &mut Process, understood: impl Fn(&str) -> bool) -> Result<Self, Fault> {
        let (mut features, began) = (Self::default(), Instant::now());
        process.send("xboard\nprotover 2");
        while !features.contains("done") {
            match process.receive(began + if features.get("done").is_some() { LONG } else { SHORT }) {
                Ok(line) => features.add(&line),
                Err(Fault::Late) => break,
                Err(fault) => return Err(fault),
            }
        }
        for (name, _) in &features.0 {
            process.send(format!("{} {name}", if understood(name) { "accepted" } else { "rejected" }));
        }
        Ok(features)
    }

    fn add(&mut self, line: &str) {
        let mut rest = line.strip_prefix("feature ").unwrap_or_default();
        while let Some((name, after)) = rest.split_once('=') {
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(text) => text.split_once('"').unwrap_or((text, "")),
                None => after.split_once(' ').unwrap_or((after, "")),
            };
            self.0.push((name.trim().into(), value.into()));
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn contains(&self, name: &str) -> bool {
        self.get(name) == Some("1")
    }

    /// The command that sets an option. UCI's names serve for the two that have commands of their own.
    pub fn option_command(&self, name: &str, value: &str) -> Result<String, Fault> {
        let declared =
            self.0.iter().filter(|(feature, _)| feature == "option").filter_map(|(_, text)| text.split(" -").next());
        let standard =
            [("Hash", "memory"), ("Threads", "smp")].into_iter().filter(|(_, feature)| self.contains(feature));
        Ok(match option_named(name, &standard.map(|(name, _)| name).chain(declared).collect::<Vec<_>>())? {
            "Hash" if self.contains("memory") => format!("memory {value}"),
            "Threads" if self.contains("smp") => format!("cores {value}"),
            name if value.is_empty() => format!("option {name}"),
            name => format!("option {name}={value}"),
        })
    }
}

/// An option's name as the engine spells it.
pub fn option_named<'a>(name: &str, known: &[&'a str]) -> Result<&'a str, Fault> {
    let found = known.iter().copied().find(|known| known.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        Fault::Objects(format!("has no option {}{}", quoted(name), did_you_mean(name, known.iter().copied())))
    })
}

/// The protocols that an engine speaks, from the most useful, and its name. It is greeted in two at once.
pub fn survey(entrant: &Entrant, venue: &Venue) -> Result<(Vec<Protocol>, Option<String>), Fault> {
    let (mut process, mut features, mut uci_name, mut speaks_uci) =
        (Process::start(entrant, venue.stop)?, Features::default(), None, false);
    let is_uci = entrant.protocol == Some(Protocol::Uci);
    process.send(match entrant.protocol {
        Some(Protocol::Uci) => "uci",
        Some(_) => "xboard\nprotover 2",
        None => "xboard\nprotover 2\nuci",
    });
    let mut deadline = Instant::now() + if entrant.protocol == Some(Protocol::XBoard) { SHORT } else { LONG };
    while !(speaks_uci || features.contains("done") && (features.contains("hensoku") || entrant.protocol.is_some())) {
        let line = match process.receive(deadline) {
            Ok(line) => line,
            Err(Fault::Late | Fault::Crash(_)) if !features.0.is_empty() => break,
            Err(Fault::Late) if entrant.protocol == Some(Protocol::XBoard) => break,
            Err(Fault::Late) => {
                return Err(Fault::Objects(format!(
                    "does not answer {}",
                    if is_uci { "uci" } else { "xboard or uci" }
                )));
            }
            Err(fault) => return Err(fault),
        };
        features.add(&line);
        (uci_name, speaks_uci) = (line.strip_prefix("id name ").map(String::from).or(uci_name), line == "uciok");
        if line.starts_with("feature ") && features.get("done") != Some("0") {
            deadline = deadline.min(Instant::now() + if features.contains("done") { AFTERTHOUGHT } else { SHORT });
        }
    }
    let evidence = [
        (Protocol::Extended, features.contains("hensoku")),
        (Protocol::Uci, speaks_uci),
        (Protocol::XBoard, !features.0.is_empty() && !features.contains("hensoku")),
    ];
    let spoken = evidence.into_iter().filter(|&(_, is_spoken)| is_spoken).map(|(protocol, _)| protocol).collect();
    Ok((
        entrant.protocol.map_or(spoken, |protocol| vec![protocol]),
        uci_name.or(features.get("myname").map(String::from)),
    ))
}
