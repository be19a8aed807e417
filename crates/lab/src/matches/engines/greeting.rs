//! The first words to an engine, and what a trial run shows of it.

use super::Environment;
use super::handshake::Features;
use super::process::Process;
use super::xboard_line::XBoardLine;
use crate::matches::config::{EngineConfig, Protocol};
use crate::referee::{ProtocolError, SeatError};
use hensoku_play::protocol::Dialect;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

/// An engine has so long to begin its answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
/// XBoard's time for features that no `done` ends.
const FEATURE_TIMEOUT: Duration = Duration::from_secs(2);
/// For an engine that has asked for time with `done=0`.
const START_UP_TIMEOUT: Duration = Duration::from_secs(60);
/// For the answer in a second protocol.
const SECOND_PROTOCOL_TIMEOUT: Duration = Duration::from_millis(200);
/// GNU Chess stalls on lines that come together while it starts, or drops them. So they come apart, and again.
const LINE_PAUSE: Duration = Duration::from_millis(20);
const REPEAT_INTERVAL: Duration = Duration::from_millis(500);

const XBOARD_GREETING: &[&str] = &["xboard", "protover 2"];
/// An engine of XBoard's first version answers no greeting, and shows itself only by moving.
const TRIAL_GAME: &str = "new\nsd 1\nst 1\ngo";

/// What a trial run of an engine shows.
pub struct Probe {
    /// From the most useful.
    pub protocols: Vec<Protocol>,
    pub name: Option<String>,
    pub has_features: bool,
}

/// Starts an engine, and opens all the handshakes that suit the game at once, unless the user has named the protocol.
pub fn probe(config: &EngineConfig, environment: &Environment) -> Result<Probe, SeatError> {
    let games_dialect = Dialect::made_for(environment.start.variant.spec());
    let probe_in = |protocol| probe_once(config, protocol, games_dialect, environment.stop);
    match probe_in(config.protocol) {
        // Engines of UCCI leave at once if the first command is not their own.
        Err(SeatError::Exited(_) | SeatError::Disconnected) if config.protocol.is_none() && games_dialect.is_some() => {
            probe_in(games_dialect.map(Protocol::of))
        }
        result => result,
    }
}

fn probe_once(
    config: &EngineConfig,
    protocol: Option<Protocol>,
    games_dialect: Option<Dialect>,
    stop: &AtomicBool,
) -> Result<Probe, SeatError> {
    let mut process = Process::start(config, stop)?;
    let mut replies = Replies::default();
    let named_dialect = protocol.and_then(Protocol::dialect);
    if let Some(dialect) = named_dialect {
        process.send(dialect.greeting());
        replies.await_answer(&mut process, ANSWER_TIMEOUT)?;
    } else if protocol == Some(Protocol::Extended) {
        replies.greet(&mut process, XBOARD_GREETING, ANSWER_TIMEOUT)?;
    } else {
        let mut greeting = XBOARD_GREETING.to_vec();
        if protocol.is_none() {
            greeting.extend([Dialect::Uci].into_iter().chain(games_dialect).map(Dialect::greeting));
        }
        replies.greet_any_version(&mut process, &greeting)?;
    }
    if !replies.has_answer() && protocol != Some(Protocol::XBoard) {
        let commands = named_dialect.map_or("xboard or uci", Dialect::greeting);
        return Err(ProtocolError::NoHandshake { commands }.into());
    }

    // An engine may leave when it is greeted in a protocol that is not its own.
    match replies.receive_rest(&mut process, protocol.is_none()) {
        Ok(()) | Err(SeatError::Exited(_) | SeatError::Disconnected) => {}
        Err(error) => return Err(error),
    }

    let protocols = protocol.map_or_else(|| replies.protocols(), |protocol| vec![protocol]);
    let name = replies.uci_name.or_else(|| replies.features.get("myname").map(String::from));
    Ok(Probe { protocols, name, has_features: !replies.features.is_empty() })
}

/// Greets an engine whose trial run has shown features, and waits for them as long as then.
pub fn receive_features(process: &mut Process) -> Result<Features, SeatError> {
    let mut replies = Replies::default();
    replies.greet(process, XBOARD_GREETING, ANSWER_TIMEOUT)?;
    if replies.features.is_empty() {
        return Err(ProtocolError::NoHandshake { commands: "xboard" }.into());
    }
    replies.receive_rest(process, false)?;
    Ok(replies.features)
}

/// An engine's replies to all the handshakes.
#[derive(Default)]
struct Replies {
    features: Features,
    uci_name: Option<String>,
    /// The first that it has confirmed.
    dialect: Option<Dialect>,
    has_moved: bool,
}

impl Replies {
    fn greet_any_version(&mut self, process: &mut Process, greeting: &[&str]) -> Result<(), SeatError> {
        self.greet(process, greeting, FEATURE_TIMEOUT)?;
        if self.has_answer() {
            return Ok(());
        }
        process.send(TRIAL_GAME);
        self.await_answer(process, REPEAT_INTERVAL)?;
        self.greet(process, greeting, ANSWER_TIMEOUT - FEATURE_TIMEOUT)
    }

    /// Repeats a greeting until it is answered, or the time is up.
    fn greet(&mut self, process: &mut Process, greeting: &[&str], time: Duration) -> Result<(), SeatError> {
        let deadline = Instant::now() + time;
        while !self.has_answer() && Instant::now() < deadline {
            process.send(greeting[0]);
            for &line in &greeting[1..] {
                thread::sleep(LINE_PAUSE);
                process.send(line);
            }
            self.await_answer(process, REPEAT_INTERVAL)?;
        }
        Ok(())
    }

    fn await_answer(&mut self, process: &mut Process, time: Duration) -> Result<(), SeatError> {
        let deadline = Instant::now() + time;
        while !self.has_answer() && self.receive_line(process, deadline)? {}
        Ok(())
    }

    /// After XBoard's features UCI may still follow, which matters only if it could be chosen.
    fn receive_rest(&mut self, process: &mut Process, may_choose_uci: bool) -> Result<(), SeatError> {
        let began = Instant::now();
        while self.dialect.is_none() && !self.features.is_empty() && !self.features.is_on("done") {
            let timeout = if self.features.is_off("done") { START_UP_TIMEOUT } else { FEATURE_TIMEOUT };
            if !self.receive_line(process, began + timeout)? {
                return Ok(());
            }
        }
        if may_choose_uci && !self.features.is_on("hensoku") {
            let deadline = Instant::now() + SECOND_PROTOCOL_TIMEOUT;
            while self.dialect.is_none() && self.receive_line(process, deadline)? {}
        }
        Ok(())
    }

    /// Says whether a line has come in time.
    fn receive_line(&mut self, process: &mut Process, deadline: Instant) -> Result<bool, SeatError> {
        let line = match process.receive(deadline) {
            Ok(line) => line,
            Err(SeatError::OutOfTime) => return Ok(false),
            Err(error) => return Err(error),
        };
        self.features.read_line(&line);
        if let Some(name) = line.strip_prefix("id name ") {
            self.uci_name = Some(name.into());
        }
        self.dialect = self.dialect.or(Dialect::ALL.into_iter().find(|dialect| line == dialect.confirmation()));
        self.has_moved |= matches!(XBoardLine::read(&line), XBoardLine::Move { .. });
        Ok(true)
    }

    fn has_answer(&self) -> bool {
        self.dialect.is_some() || self.has_moved || !self.features.is_empty()
    }

    fn protocols(&self) -> Vec<Protocol> {
        let is_extended = self.features.is_on("hensoku");
        let mut protocols = Vec::new();
        if is_extended {
            protocols.push(Protocol::Extended);
        }
        protocols.extend(self.dialect.map(Protocol::of));
        if (self.has_moved || !self.features.is_empty()) && !is_extended {
            protocols.push(Protocol::XBoard);
        }
        protocols
    }
}
