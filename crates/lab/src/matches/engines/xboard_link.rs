//! The part of XBoard's protocol that the extended protocol keeps: features, pings, limits and moves.

use super::greeting::receive_features;
use super::handshake::Features;
use super::process::Process;
use super::xboard_line::{XBoardLine, rejects};
use crate::matches::config::{EngineLimits, EngineOption};
use crate::referee::{Evaluation, ProtocolError, Request, SeatError, TimeControl, TimeLimit};
use std::time::Duration;

/// How long an engine that has no `ping` is given to catch up.
const WAIT_WITHOUT_PING: Duration = Duration::from_millis(100);
/// How long such an engine is given to start, if it has no features either.
const WAIT_WITHOUT_FEATURES: Duration = Duration::from_secs(1);
/// With no word on time, an engine would play to XBoard's default clock.
const UNLIMITED_SECONDS: u32 = 3600;
const UNDERSTOOD_FEATURES: [&str; 18] = [
    "done",
    "ping",
    "setboard",
    "usermove",
    "time",
    "draw",
    "sigint",
    "sigterm",
    "reuse",
    "analyze",
    "myname",
    "variants",
    "colors",
    "debug",
    "memory",
    "smp",
    "option",
    "playother",
];

/// An engine's `move`, in its own notation.
pub struct MoveReply {
    pub text: String,
    pub evaluation: Option<Evaluation>,
}

impl MoveReply {
    pub fn step_count(&self) -> usize {
        self.text.split(',').count()
    }
}

pub struct XBoardLink<'a> {
    process: Process<'a>,
    pub features: Features,
    limits: EngineLimits,
    pings: u64,
    /// `sd`, unless the engine knows only `depth`.
    depth_command: &'static str,
    /// Which form the engine's moves have. It may say each in the other form too.
    numbers_moves: Option<bool>,
}

impl<'a> XBoardLink<'a> {
    /// Accepts the `extra_features` as well as XBoard's own.
    pub fn open(mut process: Process<'a>, limits: EngineLimits, extra_features: &[&str]) -> Result<Self, SeatError> {
        let is_understood = |name: &str| UNDERSTOOD_FEATURES.contains(&name) || extra_features.contains(&name);
        let features = receive_features(&mut process)?;
        features.acknowledge(&mut process, is_understood);
        Ok(Self::new(process, features, limits))
    }

    /// For an engine that has no features.
    pub fn open_first_version(mut process: Process<'a>, limits: EngineLimits) -> Result<Self, SeatError> {
        process.send("xboard");
        process.receive_for(WAIT_WITHOUT_FEATURES)?;
        Ok(Self::new(process, Features::default(), limits))
    }

    fn new(process: Process<'a>, features: Features, limits: EngineLimits) -> Self {
        Self { process, features, limits, pings: 0, depth_command: "sd", numbers_moves: None }
    }

    pub fn send(&mut self, lines: impl Into<String>) {
        self.process.send(lines);
    }

    pub fn set_options(&mut self, options: &[EngineOption]) -> Result<(), ProtocolError> {
        for option in options {
            self.send(self.features.option_command(option)?);
        }
        Ok(())
    }

    /// Waits until the engine has caught up, and returns what it has said.
    pub fn synchronise(&mut self) -> Result<Vec<String>, SeatError> {
        if !self.features.is_on("ping") {
            // Its last words on one game must not be taken for a claim in the next.
            return self.process.receive_for(WAIT_WITHOUT_PING);
        }
        self.pings += 1;
        self.send(format!("ping {}", self.pings));
        self.process.receive_until(&format!("pong {}", self.pings))
    }

    /// Also asks for thinking output, and forbids pondering.
    pub fn send_limits(&mut self) {
        if let Some(depth) = self.limits.depth {
            self.send(format!("{} {depth}", self.depth_command));
        }
        if let Some(nodes) = self.limits.nodes {
            self.send(format!("nodes {nodes}"));
        }
        self.send(match self.limits.time {
            TimeLimit::Clock(control) => level_command(control),
            TimeLimit::PerTurn(time) => format!("st {}", time.as_secs_f64()),
            TimeLimit::None => format!("st {UNLIMITED_SECONDS}"),
        });
        self.send("post");
        self.send("easy");
    }

    /// Waits for the engine to take in a new game and its limits. Fails if it rejects a command that the game needs.
    pub fn confirm_new_game(&mut self) -> Result<(), SeatError> {
        let mut replies = self.synchronise()?;
        // GNU Chess has another word for it.
        if self.depth_command == "sd" && replies.iter().any(|line| rejects(line, "sd")) {
            self.depth_command = "depth";
            self.send_limits();
            replies.extend(self.synchronise()?);
        }
        Ok(replies.iter().try_for_each(|line| self.ensure_no_rejection(line))?)
    }

    fn ensure_no_rejection(&self, line: &str) -> Result<(), ProtocolError> {
        let mut needed = vec!["variant", "setboard", "edit", self.depth_command];
        match self.limits.time {
            TimeLimit::PerTurn(_) => needed.push("st"),
            TimeLimit::Clock(_) if self.features.is_off("time") => needed.push("level"),
            TimeLimit::Clock(_) | TimeLimit::None => {}
        }
        match needed.into_iter().find(|command| rejects(line, command)) {
            Some(command) => Err(ProtocolError::RejectedCommand { command, reply: line.into() }),
            None => Ok(()),
        }
    }

    pub fn receive_move(&mut self, request: &Request) -> Result<MoveReply, SeatError> {
        let mut reply = MoveReply { text: String::new(), evaluation: None };
        loop {
            let line = self.process.receive(request.deadline)?;
            self.ensure_no_rejection(&line)?;
            match XBoardLine::read(&line) {
                XBoardLine::Move { text, is_numbered } => {
                    if *self.numbers_moves.get_or_insert(is_numbered) != is_numbered {
                        continue;
                    }
                    reply.text += text;
                    // A comma says that another leg follows.
                    if !text.ends_with(',') {
                        return Ok(reply);
                    }
                }
                XBoardLine::Resignation => return Err(SeatError::Resigned),
                // The game is not over, so the only result that an engine may claim is its own loss.
                XBoardLine::Claim(Some(shares)) if shares.get(request.game.side_to_act().index()) == Some(&0) => {
                    return Err(SeatError::Resigned);
                }
                XBoardLine::Claim(_) => return Err(ProtocolError::FalseClaim(line).into()),
                XBoardLine::IllegalMove => return Err(ProtocolError::RejectedMove(line).into()),
                XBoardLine::Thinking(evaluation) => reply.evaluation = Some(evaluation),
                XBoardLine::Chatter => {}
            }
        }
    }
}

fn level_command(control: TimeControl) -> String {
    let moves = control.session.unwrap_or(0);
    let seconds = control.base.as_secs_f64().ceil() as u64;
    let mut base = (seconds / 60).to_string();
    // Some engines read only minutes.
    if !seconds.is_multiple_of(60) {
        base += &format!(":{:02}", seconds % 60);
    }
    format!("level {moves} {base} {}", control.increment.as_secs_f64())
}
